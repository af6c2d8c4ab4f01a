/** @import {Message} from "protocol" */
import { button, fill, h, icon, webLink } from "./dom.js";
import { on, read } from "./link.js";
import { MarkdownView } from "./markdown.js";
import { badge } from "./words.js";

const pageSize = 40;

/** One message, which follows its events. */
class Entry {
  element = h("div");
  #markdown = new MarkdownView();
  #folded = h("details");

  /** @param {Message} message */
  constructor(message) {
    this.message = message;
    this.element.className = `message ${message.role}`;
  }

  /** Resolves once it has its height. */
  async show() {
    const { role, text, state, detail, attachments } = this.message;
    if (role === "assistant") {
      const cutShort = state !== "completed" && state !== "working";
      if (cutShort || !this.element.hasChildNodes())
        fill(this.element, this.#markdown.element, cutShort && h("p", "outcome", badge(state), detail));
      await this.#markdown.show(text);
    } else if (role === "user") {
      fill(
        this.element,
        text && h("p", { dir: "auto" }, text),
        ...attachments.map((each) => h("p", "caption", icon("attach"), each.name)),
      );
    } else if (role === "notice") {
      fill(this.element, h("p", "caption", text));
    } else if (role === "sources") {
      fill(
        this.element,
        ...text
          .split("\n")
          .map((line) => h("p", {}, webLink(line.split(" ", 1)[0] ?? "", line.slice(line.indexOf(" ") + 1)))),
      );
    } else {
      const thinks = role === "reasoning";
      const heading = h(
        "summary",
        {},
        icon(thinks ? "spark" : "terminal"),
        h("span", "", thinks ? "Reasoning" : text),
        state !== "completed" && badge(state),
      );
      fill(this.#folded, heading, h("pre", {}, thinks ? text : `${text}\n\n${detail}`.trim()));
      fill(this.element, this.#folded);
    }
  }
}

/** A conversation's messages. It follows the end only while the reader is there.
 * @param {string} conversation @param {HTMLElement} footer @param {AbortSignal} signal */
export function transcript(conversation, footer, signal) {
  /** @type {Map<number, Entry>} */
  let entries = new Map();
  const list = h("div", "messages");
  const earlier = Object.assign(button("Show earlier messages", showEarlier), { hidden: true });
  const content = h("div", "stack", earlier, list, footer);
  const element = h("main", {}, content);

  let following = true;
  let lastTop = 0;
  element.onscroll = () => {
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 24;
    following = atEnd || (following && element.scrollTop >= lastTop);
    lastTop = element.scrollTop;
  };
  const growth = new ResizeObserver(() => following && element.scrollTo(0, element.scrollHeight));
  growth.observe(content);
  growth.observe(element);
  signal.addEventListener("abort", () => growth.disconnect());

  async function showEarlier() {
    const page = await read("conversation.messages", {
      conversation,
      before: Math.min(...entries.keys()),
      limit: pageSize,
    });
    const added = page.messages.map((each) => new Entry(each));
    entries = new Map([...added.map((each) => /** @type {const} */ ([each.message.id, each])), ...entries]);
    await Promise.all(added.map((each) => each.show()));
    const fromEnd = element.scrollHeight - element.scrollTop;
    list.prepend(...added.map((each) => each.element));
    earlier.hidden = !page.more;
    element.scrollTop = element.scrollHeight - fromEnd;
  }

  /** Reads again as many as are shown, so that the reader keeps their place after sleep. */
  async function load() {
    const page = await read("conversation.messages", { conversation, limit: Math.min(entries.size + pageSize, 1000) });
    entries = new Map(
      page.messages.map((message) => [
        message.id,
        Object.assign(entries.get(message.id) ?? new Entry(message), { message }),
      ]),
    );
    await Promise.all([...entries.values()].map((each) => each.show()));
    const top = element.scrollTop;
    fill(list, ...[...entries.values()].map((each) => each.element));
    earlier.hidden = !page.more;
    element.scrollTop = following ? element.scrollHeight : top;
  }

  /** @param {number} id @param {(message: Message) => Partial<Message>} change */
  function update(id, change) {
    const entry = entries.get(id);
    if (!entry) return;
    entry.message = { ...entry.message, ...change(entry.message) };
    void entry.show();
  }

  on(
    "message.added",
    (message) => {
      if (message.conversation !== conversation || entries.has(message.id)) return;
      const entry = new Entry(message);
      entries.set(message.id, entry);
      list.append(entry.element);
      void entry.show();
    },
    signal,
  );
  on("message.appended", ({ message, text }) => update(message, (old) => ({ text: old.text + text })), signal);
  on("message.progress", ({ message, detail }) => update(message, () => ({ detail })), signal);
  on("message.ended", ({ message, state, detail }) => update(message, () => ({ state, detail })), signal);
  return { element, load };
}
