/** @import {Approval} from "protocol" */
import { button, h, icon, webLink } from "./dom.js";
import { command } from "./link.js";
import { questionField } from "./questions.js";
import { followApprovals, projectsWith, providerName, session } from "./session.js";
import { projectName } from "./words.js";

/** A card that has just appeared, or moved, must not take a tap that was meant for something else. */
const armingTime = 700;

/** @type {Record<Approval["kind"], string>} */
const wishes = {
  command: "wants to run a command",
  fileChange: "wants to change files",
  tool: "wants to use a tool",
  network: "wants to use the network",
  input: "wants to type into a running command",
  question: "has a question",
  link: "asks you to open a link",
};

/** @type {Record<string, string>} */
const lineClasses = { "+": "success", "-": "danger", "@": "muted" };

/** Kept across views, with whatever has been filled in. @type {Map<string, {element: HTMLElement, arm(): void}>} */
const cards = new Map();

/** @param {Approval} approval */
function detailOf({ kind, detail }) {
  if (kind !== "fileChange") return h("pre", {}, detail);
  return h(
    "pre",
    "diff",
    ...detail
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => h("span", lineClasses[line.charAt(0)] ?? "", `${line}\n`)),
  );
}

/** @param {Approval} approval */
function approvalCard(approval) {
  const { id, kind, summary, questions } = approval;
  const fields = questions.map(questionField);
  const isQuestion = kind === "question";
  const allow = () =>
    command("approval.answer", {
      approval: id,
      allow: true,
      answers: isQuestion ? fields.map((each) => each.answer()) : undefined,
    });
  const buttons = h(
    "fieldset",
    "buttons",
    button(isQuestion ? "Decline" : "Deny", () => command("approval.answer", { approval: id, allow: false })),
    !approval.image && button(isQuestion ? "Answer" : kind === "link" ? "Done" : "Allow once", allow, "primary"),
  );
  const lacking = h("p", "caption", "This phone may not answer here. The desktop can grant that.");
  const element = h(
    "section",
    "card approval",
    h("h2", {}, icon(isQuestion ? "chat" : "shield"), `${providerName(approval.provider)} ${wishes[kind]}`),
    h("p", "caption", `${approval.title} · ${projectName(approval.project)}`),
    isQuestion
      ? summary !== questions[0]?.text && h("p", {}, summary)
      : h("pre", {}, kind === "link" ? webLink(summary, summary) : summary),
    approval.reason && h("p", "muted", approval.reason),
    approval.detail && detailOf(approval),
    approval.image && h("p", "caption", "The picture can be seen and shared only on the desktop."),
    ...fields.map((each) => each.element),
    lacking,
    buttons,
  );
  let timer = 0;
  const arm = () => {
    lacking.hidden = projectsWith("approvals.provider").includes(approval.project);
    buttons.hidden = !lacking.hidden;
    buttons.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(() => (buttons.disabled = false), armingTime);
  };
  return { element, arm };
}

/** @param {(approval: Approval) => boolean} wanted @param {AbortSignal} signal */
export function approvalList(wanted, signal) {
  const list = h("div", "approvals");
  followApprovals(() => {
    for (const [id, { element }] of cards) {
      if (session.approvals.some((each) => each.id === id)) continue;
      element.remove();
      cards.delete(id);
    }
    for (const approval of session.approvals.filter(wanted)) {
      const card = cards.get(approval.id) ?? approvalCard(approval);
      cards.set(approval.id, card);
      if (card.element.parentElement !== list) list.append(card.element);
      card.arm();
    }
  }, signal);
  return list;
}
