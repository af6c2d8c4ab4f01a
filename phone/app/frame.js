// The header and the tabs that stand around every view.

/** @import {Child} from "./dom.js" */
import { byId, h, icon, iconButton } from "./dom.js";
import { followApprovals, projectsWith, session, whenFresh } from "./session.js";

let portraitAddress = "/portrait.png";

/** @param {string} className */
export const portrait = (className = "") =>
  h("img", { src: portraitAddress, alt: "", className: `portrait ${className}` });

whenFresh(() => {
  const query = `?${encodeURIComponent(session.about?.avatar ?? "")}`;
  if (portraitAddress.endsWith(query)) return;
  portraitAddress = `/portrait.png${query}`;
  for (const image of document.querySelectorAll("img.portrait")) image.setAttribute("src", portraitAddress);
  // The old sheet stays until the new one has come, so that the page is never without colours.
  const old = byId("theme");
  const sheet = h("link", { rel: "stylesheet", href: `/theme.css${query}`, id: "theme" });
  sheet.onload = () => {
    old.remove();
    document
      .querySelector("meta[name=theme-color]")
      ?.setAttribute("content", getComputedStyle(document.body).backgroundColor);
  };
  old.after(sheet);
});

/** @param {AbortSignal} signal */
function tabs(signal) {
  /** @param {string} path @param {string} name @param {string} label */
  const tab = (path, name, label) =>
    h("a", { href: `#${path}`, ariaCurrent: location.hash.slice(1) === path ? "page" : null }, icon(name), label);
  const count = h("span", "count");
  const overview = tab("", "grid", "Overview");
  const desk = tab("desktop", "monitor", "Desktop");
  overview.append(count);
  followApprovals(() => (count.textContent = String(session.approvals.length || "")), signal);
  desk.hidden = true;
  whenFresh(() => (desk.hidden = projectsWith("desktop.control").length === 0), signal);
  return h("nav", {}, overview, tab("chats", "chat", "Chats"), desk, tab("access", "shield", "Access"));
}

/** @param {Child} title @param {Child} action @param {Child[]} content @param {AbortSignal} signal */
export const tabbed = (title, action, content, signal) => [
  h("header", {}, portrait(), h("h1", "words", title), action),
  h("main", "stack", ...content),
  tabs(signal),
];

/** @param {Child[]} content */
export const backHeader = (...content) =>
  h(
    "header",
    {},
    iconButton("left", "Back", () => (history.state?.inner ? history.back() : location.replace("#"))),
    ...content,
  );

/** @param {AbortSignal} signal */
export function newChatButton(signal) {
  const element = iconButton("plus", "New conversation", () => (location.hash = "new"), "primary");
  element.hidden = true;
  whenFresh(() => (element.hidden = projectsWith("send").length === 0), signal);
  return element;
}
