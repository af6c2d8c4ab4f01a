/** @import {Methods} from "protocol" */
import { approvalList } from "./approvals.js";
import { empty, fill, h, icon, row } from "./dom.js";
import { newChatButton, tabbed } from "./frame.js";
import { on, read } from "./link.js";
import { projectsWith, providerName, reportRefusal, session, whenFresh } from "./session.js";
import { age, badge, projectName } from "./words.js";

/** @typedef {Methods["overview.get"]["result"]} Overview */

/** @param {Overview["entries"][number]} entry */
function entryRow(entry) {
  const note = [providerName(entry.provider), entry.terminal && "in a terminal", entry.branch, age(entry.since)];
  const content = row(entry.title || "Untitled", note.filter(Boolean).join(" · "), badge(entry.state));
  return entry.terminal
    ? content
    : h("a", { href: `#chat/${entry.id}`, className: entry.unread ? "unread" : "" }, content);
}

/** @param {Overview["tally"]} tally */
function tallyText({ waiting, failed, done, working }) {
  const counts = Object.entries({ waiting, failed, done, working }).filter(([, count]) => count > 0);
  return counts.map(([word, count]) => `${count} ${word}`).join(" · ") || "All is quiet";
}

/** @param {AbortSignal} signal */
export function overviewView(signal) {
  const name = h("span", {}, "Cere");
  const tally = h("span", "caption");
  const projects = h("div", "stack grow");
  const load = async () => {
    const overview = await read("overview.get", {});
    name.textContent = session.about?.assistant ?? "";
    tally.textContent = tallyText(overview.tally);
    const cards = [...new Set(overview.entries.map((each) => each.project))].map((project) =>
      h(
        "section",
        "card list",
        h("h2", {}, icon("folder"), projectName(project)),
        ...overview.entries.filter((each) => each.project === project).map(entryRow),
      ),
    );
    if (projectsWith("read").length === 0)
      fill(
        projects,
        empty(
          "lock",
          "Nothing is shared with this phone yet. Share a project on the desktop, in Settings > Cere Mobile.",
        ),
      );
    else if (cards.length === 0) fill(projects, empty("inbox", "Nothing has happened in the last day."));
    else fill(projects, ...cards);
  };
  whenFresh(load, signal);
  on("phone.overviewMoved", () => load().catch(reportRefusal), signal);
  return tabbed(
    h("span", "words", name, tally),
    newChatButton(signal),
    [approvalList(() => true, signal), projects],
    signal,
  );
}
