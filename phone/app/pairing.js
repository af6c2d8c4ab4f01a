/** @import {Child} from "./dom.js" */
import { button, field, h } from "./dom.js";
import { portrait } from "./frame.js";
import { connect, link, pair } from "./link.js";

/** @param {string} title @param {Child[]} content */
const welcome = (title, ...content) => [h("main", "stack welcome", portrait("large"), h("h1", {}, title), ...content)];

/** @param {string} words */
export const wordsView = (words) =>
  welcome(
    "Confirm on the desktop",
    h("p", "muted", "It must show these same words."),
    h("p", { id: "words", className: "pairing-words" }, words),
  );

/** @param {string} offer From the address that was opened, or empty. */
export function pairingView(offer) {
  const name = h("input", { value: /iPhone|iPad|Android/.exec(navigator.userAgent)?.[0] ?? "Phone", maxLength: 60 });
  // An app on an iPhone's home screen shares nothing with the browser that the camera opens.
  const pasted = h("input", {
    type: "url",
    placeholder: "Or paste the address under the code",
    ariaLabel: "Pairing address",
  });
  const begin = async () => {
    const secret = offer || /#pair\/([\w-]+)/.exec(pasted.value)?.[1];
    if (!secret) throw new Error("Paste the whole address, with the part after “#pair/”.");
    await pair(secret, name.value.trim() || "Phone");
    location.replace("#");
  };
  const again = () => {
    link.refusal = "";
    return connect();
  };
  return welcome(
    "Pair with Cere",
    !offer &&
      h(
        "p",
        "muted",
        link.refusal || "On the desktop, open Settings > Cere Mobile, choose Pair a phone, and scan the code.",
      ),
    !offer && link.identity && !link.identity.words && button("Try again", again),
    !offer && pasted,
    field("This phone's name", name),
    button("Pair", begin, "primary"),
  );
}
