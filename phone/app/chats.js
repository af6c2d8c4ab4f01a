/** @import {Conversation} from "protocol" */
import { button, empty, fill, h, picker, row } from "./dom.js";
import { newChatButton, tabbed } from "./frame.js";
import { read } from "./link.js";
import { projectsWith, providerName, reportRefusal, whenFresh } from "./session.js";
import { age, badge, isBusy, projectOptions } from "./words.js";

/** @param {Conversation} each */
const chatRow = (each) =>
  h(
    "a",
    { href: `#chat/${each.id}`, className: each.unread ? "unread" : "" },
    row(
      each.title || "Untitled",
      `${providerName(each.provider)} · ${age(each.updatedAt)}`,
      isBusy(each.state) && badge(each.state),
    ),
  );

/** @param {string} project @param {number} [before] @returns {Promise<HTMLElement[]>} */
async function pageOf(project, before) {
  const { conversations, more } = await read("conversation.list", { project, before, archived: false, limit: 50 });
  const older = button("Show older ones", async () =>
    older.replaceWith(...(await pageOf(project, conversations.at(-1)?.updatedAt))),
  );
  return [...conversations.map(chatRow), ...(more ? [older] : [])];
}

/** @param {string} project @param {string} text */
async function matchesOf(project, text) {
  const matches = await read("conversation.search", { project, text });
  return matches.map((each) =>
    h("a", { href: `#chat/${each.conversation}` }, row(each.title, each.excerpt || age(each.time))),
  );
}

/** @param {AbortSignal} signal */
export function chatsView(signal) {
  const filters = h("div", "filters");
  const search = h("input", { type: "search", placeholder: "Search", ariaLabel: "Search" });
  const results = h("div", "stack grow");
  let project = picker("Project", []);
  let asked = 0;
  const load = async () => {
    const turn = ++asked;
    const text = search.value.trim();
    const rows = await (text ? matchesOf(project.value, text) : pageOf(project.value));
    if (turn !== asked) return;
    fill(
      results,
      rows.length > 0
        ? h("section", "card list", ...rows)
        : text
          ? empty("search", "Nothing matches.")
          : empty("chat", "No conversations yet."),
    );
  };
  search.oninput = () => load().catch(reportRefusal);
  whenFresh(() => {
    const projects = projectsWith("read");
    project = picker("Project", projectOptions(projects), localStorage.getItem("project") ?? "");
    project.onchange = () => {
      localStorage.setItem("project", project.value);
      load().catch(reportRefusal);
    };
    fill(filters, ...(projects.length > 0 ? [project, search] : []));
    return projects.length > 0 ? load() : fill(results, empty("lock", "No project is shared with this phone."));
  }, signal);
  return tabbed("Chats", newChatButton(signal), [filters, results], signal);
}
