// The fields of a question's form. The desktop checks the answers.

/** @import {Approval} from "protocol" */
import { h, row } from "./dom.js";

/** @typedef {Approval["questions"][number]} Question */

/** @type {Record<string, string>} */
const inputTypes = { email: "email", uri: "url", date: "date" };

/** @param {Question} question */
function optionsOf(question) {
  if (question.type !== "boolean") return question.options;
  return [
    { value: "true", label: "Yes", description: "" },
    { value: "false", label: "No", description: "" },
  ];
}

/** @param {Question} question */
export function questionField(question) {
  const name = crypto.randomUUID();
  const options = optionsOf(question);
  const single = question.type !== "choices";
  const boxes = options.map(({ value }) =>
    h("input", { type: single ? "radio" : "checkbox", name, value, checked: question.preset.includes(value) }),
  );
  const written = h("input", {
    type: question.secret ? "password" : (inputTypes[question.format] ?? "text"),
    inputMode: question.type === "number" || question.type === "integer" ? "decimal" : "",
    autocomplete: "off",
    ariaLabel: question.text,
    placeholder: options.length > 0 ? "Something else" : "",
    value: options.length > 0 ? "" : (question.preset[0] ?? ""),
    hidden: options.length > 0 && !question.open,
  });
  if (single) {
    written.oninput = () => boxes.forEach((box) => (box.checked = false));
    boxes.forEach((box) => (box.onchange = () => (written.value = "")));
  }
  const element = h(
    "fieldset",
    {},
    h(
      "legend",
      {},
      question.heading && h("span", "caption", question.heading),
      question.text + (question.required ? "" : " (optional)"),
    ),
    ...options.map(({ label, description }, index) => h("label", "option", boxes[index], row(label, description))),
    written,
  );
  const values = () => [...boxes.filter((box) => box.checked), written].map((input) => input.value).filter(Boolean);
  return { element, answer: () => ({ question: question.id, values: values() }) };
}
