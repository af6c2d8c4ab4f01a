/** @import {Methods} from "protocol" */
import { field, fill, h, picker } from "./dom.js";

/** @typedef {Methods["phone.providers"]["result"][number]} Provider */

/**
 * The pickers for a model and its effort. A provider with no catalog takes a typed id.
 * @param {Provider} provider @param {{model: string, effort: string}} chosen
 */
export function modelChoice(provider, chosen = { model: "", effort: "" }) {
  const options = new Map([
    ["", "Default"],
    [chosen.model, chosen.model || "Default"],
  ]);
  for (const each of provider.models) options.set(each.id, each.label || each.id);
  const model =
    provider.models.length > 0
      ? picker("Model", [...options], chosen.model)
      : h("input", { placeholder: "Default", value: chosen.model, autocapitalize: "none" });
  const efforts = h("div");
  let effort = picker("Effort", []);
  model.onchange = () => {
    const levels = provider.models.find((each) => each.id === model.value)?.efforts ?? [];
    effort = picker(
      "Effort",
      ["", ...levels].map((each) => [each, each || "Default"]),
      chosen.effort,
    );
    fill(efforts, levels.length > 0 && field("Effort", effort));
  };
  model.dispatchEvent(new Event("change"));
  return {
    element: h("div", "stack", field("Model", model), efforts),
    value: () => ({ model: model.value, effort: effort.value }),
  };
}
