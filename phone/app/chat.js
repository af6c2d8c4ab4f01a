/** @import {Conversation} from "protocol" */
import { approvalList } from "./approvals.js";
import { Refusal } from "./channel.js";
import { composer } from "./composer.js";
import { button, fill, h, iconButton } from "./dom.js";
import { backHeader } from "./frame.js";
import { command, on, read } from "./link.js";
import { modelChoice } from "./models.js";
import { projectsWith, providerName, whenFresh } from "./session.js";
import { transcript } from "./transcript.js";
import { badge, isBusy, projectName } from "./words.js";

/** @param {Conversation} conversation */
async function chooseModel(conversation) {
  const provider = (await read("phone.providers", { project: conversation.project })).find(
    (each) => each.id === conversation.provider,
  );
  if (!provider) throw new Error("This phone may no longer run that provider.");
  const choice = modelChoice(provider, conversation);
  const save = () =>
    command("conversation.configure", { conversation: conversation.id, ...choice.value() }).then(() => sheet.close());
  /** @type {HTMLDialogElement} */
  const sheet = h(
    "dialog",
    { onclose: () => sheet.remove() },
    h(
      "div",
      "stack",
      choice.element,
      h(
        "div",
        "buttons",
        button("Cancel", () => sheet.close()),
        button("Use this model", save, "primary"),
      ),
    ),
  );
  document.body.appendChild(sheet).showModal();
}

/** @param {AbortSignal} signal @param {string} id */
export function chatView(signal, id) {
  const ref = { conversation: id };
  const heading = h("h1", "words");
  const corner = h("div", "row");
  const messages = transcript(
    id,
    approvalList((each) => each.conversation === id, signal),
    signal,
  );
  const box = composer(id);
  let reach = { refusal: "", choosesModel: false, images: false };

  /** @param {Conversation} conversation */
  function show(conversation) {
    const { title, provider, model, project, readOnly, state, unread } = conversation;
    const facts = [providerName(provider), model, readOnly && "read-only", projectName(project)];
    fill(
      heading,
      h("span", { dir: "auto" }, title || "New conversation"),
      h("span", "caption", facts.filter(Boolean).join(" · ")),
    );
    fill(
      corner,
      isBusy(state)
        ? badge(state)
        : reach.choosesModel && iconButton("settings", "Choose a model", () => chooseModel(conversation)),
    );
    box.adapt(reach, isBusy(state), projectsWith("send").includes(project));
    if (unread) command("conversation.configure", { ...ref, unread: false }).catch(() => undefined);
  }

  whenFresh(async () => {
    try {
      reach = await read("phone.reach", ref);
      show(await read("conversation.get", ref));
    } catch (error) {
      if (error instanceof Refusal && !signal.aborted) location.replace("#");
      throw error;
    }
    await messages.load();
  }, signal);
  on("conversation.changed", (conversation) => conversation.id === id && show(conversation), signal);
  return [backHeader(heading, corner), messages.element, box.element];
}
