// Builds the page. Text always goes in as text: no string is ever assigned as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>} properties Or its classes.
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "use")).setAttribute("href", `/icons.svg#${name}`);
  return svg;
}

let toastTimer = 0;

/** @param {unknown} error */
export function report(error) {
  const toast = byId("toast");
  toast.textContent = error instanceof Error ? error.message : String(error);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 6000);
}

/**
 * A button that rests while its action runs, and reports a failure.
 * @param {Child} label @param {() => unknown} action @param {string} className
 */
export function button(label, action, className = "") {
  const element = h("button", { type: "button", className }, label);
  element.onclick = async () => {
    element.inert = true;
    try {
      await action();
    } catch (error) {
      report(error);
    }
    element.inert = false;
  };
  return element;
}

/** @param {string} name @param {string} label @param {() => unknown} action @param {string} className */
export function iconButton(name, label, action, className = "") {
  return Object.assign(button(icon(name), action, `round ${className}`), { ariaLabel: label });
}

/** @param {string} label @param {[string, string][]} options Values and their labels. @param {string} [value] */
export function picker(label, options, value) {
  const element = h("select", { ariaLabel: label });
  element.append(...options.map(([each, text]) => h("option", { value: each, selected: each === value }, text)));
  return element;
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", "field", h("span", "caption", label), control);

/** @param {string} name @param {string} title @param {Child[]} rows */
export const card = (name, title, ...rows) => h("section", "card", h("h2", {}, icon(name), title), ...rows);

/** @param {Child} text @param {Child} note @param {Child[]} controls */
export const row = (text, note, ...controls) =>
  h("div", "row", h("div", "words", h("span", { dir: "auto" }, text), note && h("span", "caption", note)), ...controls);

/** @param {string} name @param {string} sentence @param {Child} [action] */
export const empty = (name, sentence, action) => h("div", "empty", icon(name), h("p", {}, sentence), action);

/** A link that shows where it leads and opens apart, or its plain text if it is not to the web.
 * @param {string} address @param {Child[]} children */
export function webLink(address, ...children) {
  if (!/^(https?:\/\/|mailto:)/i.test(address)) return h("span", {}, ...children);
  const anchor = h("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, ...children);
  const hides =
    anchor.host !== "" &&
    !(anchor.textContent ?? "").startsWith(`${anchor.origin}/`) &&
    anchor.textContent !== anchor.origin;
  return h("span", {}, anchor, hides && h("span", "caption", ` (${anchor.host})`));
}
