// The desktop parses Markdown. Its HTML is read in an inert document, and only these elements are made from it.

import { fill, h, iconButton, webLink } from "./dom.js";
import { read } from "./link.js";

const plainTags = new Set("p h1 h2 h3 h4 h5 h6 ul li blockquote hr br em strong del code thead tbody tr".split(" "));

/** @param {Node} node @returns {Node | string} */
function rebuilt(node) {
  if (!(node instanceof Element)) return node.textContent?.replace(/^\n$/, " ") ?? "";
  const children = [...node.childNodes].map(rebuilt);
  const text = node.textContent ?? "";
  switch (node.localName) {
    case "a":
      return webLink(node.getAttribute("href") ?? "", ...children);
    case "img":
      return webLink(node.getAttribute("src") ?? "", `Image: ${node.getAttribute("alt") || "untitled"}`);
    case "pre":
      return h(
        "div",
        "code",
        h("pre", {}, text),
        iconButton("copy", "Copy code", () => navigator.clipboard.writeText(text)),
      );
    case "table":
      return h("div", "wide", h("table", {}, ...children));
    case "th":
    case "td":
      return h(node.localName, node.getAttribute("align") ?? "", ...children);
    case "ol":
      return h("ol", { start: Number(node.getAttribute("start") ?? 1) }, ...children);
    case "input":
      return h("input", { type: "checkbox", disabled: true, checked: node.hasAttribute("checked") });
    default:
      return h(
        plainTags.has(node.localName) ? /** @type {"p"} */ (node.localName) : "span",
        { dir: node.localName === "p" ? "auto" : "" },
        ...children,
      );
  }
}

/** A reply that may still be growing. Blocks that have not changed stay, with any selection in them. */
export class MarkdownView {
  element = h("div", "markdown");
  #text = "";
  /** @type {string[]} */
  #blocks = [];
  #rendering = false;

  /** Resolves once it shows. @param {string} text */
  async show(text) {
    this.#text = text;
    if (this.#rendering) return;
    this.#rendering = true;
    try {
      for (let shown; shown !== this.#text; ) {
        // A longer reply is parsed less often, so the traffic stays level.
        if (shown) await new Promise((resolve) => setTimeout(resolve, 30 + this.#text.length / 200));
        shown = this.#text;
        this.#patch((await read("phone.markdown", { text: shown })).html);
      }
    } catch {
      this.#blocks = [];
      fill(this.element, h("p", {}, this.#text));
    }
    this.#rendering = false;
  }

  /** @param {string} html */
  #patch(html) {
    const parsed = [...new DOMParser().parseFromString(html, "text/html").body.children];
    const blocks = parsed.map((each) => each.outerHTML);
    let same = 0;
    while (same < blocks.length && blocks[same] === this.#blocks[same]) ++same;
    for (const old of [...this.element.children].slice(same)) old.remove();
    this.element.append(...parsed.slice(same).map(rebuilt));
    this.#blocks = blocks;
  }
}
