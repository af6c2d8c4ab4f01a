import { button, field, fill, h, picker } from "./dom.js";
import { backHeader } from "./frame.js";
import { command, read } from "./link.js";
import { modelChoice } from "./models.js";
import { projectsWith, reportRefusal, whenFresh } from "./session.js";
import { projectOptions } from "./words.js";

/** @param {string} project @param {import("./models.js").Provider} provider */
function startForm(project, provider) {
  const choice = modelChoice(provider);
  const start = async () => {
    const made = await command("conversation.create", { project, provider: provider.id, ...choice.value() });
    localStorage.setItem("provider", provider.id);
    location.replace(`#chat/${made.id}`);
  };
  return [
    choice.element,
    provider.restricted && h("p", "caption", "It will run read-only, since this phone is not granted Run agents here."),
    button("Start", start, "primary"),
  ];
}

/** @param {string} project */
async function providerForm(project) {
  const providers = (await read("phone.providers", { project })).filter((each) => each.ready);
  if (providers.length === 0)
    return [h("p", "muted", "No provider that this phone may run here is ready. Set one up on the desktop.")];
  const provider = picker(
    "Provider",
    providers.map((each) => [each.id, each.name]),
    localStorage.getItem("provider") ?? "",
  );
  const rest = h("div", "stack");
  provider.onchange = () =>
    fill(rest, ...providers.filter((each) => each.id === provider.value).flatMap((each) => startForm(project, each)));
  provider.dispatchEvent(new Event("change"));
  return [field("Provider", provider), rest];
}

/** @param {AbortSignal} signal */
export function newChatView(signal) {
  const form = h("main", "stack");
  whenFresh(() => {
    const project = picker("Project", projectOptions(projectsWith("send")), localStorage.getItem("project") ?? "");
    const rest = h("div", "stack");
    const load = async () => {
      const chosen = project.value;
      localStorage.setItem("project", chosen);
      fill(rest, h("p", "caption", "Looking for providers…"));
      const rows = await providerForm(chosen);
      if (chosen === project.value) fill(rest, ...rows);
    };
    project.onchange = () => load().catch(reportRefusal);
    fill(form, field("Project", project), rest);
    return load();
  }, signal);
  return [backHeader(h("h1", "words", "New conversation")), form];
}
