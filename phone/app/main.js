// Shows the view that the address and the link's state call for.

import { accessView } from "./access.js";
import { chatView } from "./chat.js";
import { chatsView } from "./chats.js";
import { desktopView } from "./desktop.js";
import { byId, fill } from "./dom.js";
import { connect, link, on } from "./link.js";
import { newChatView } from "./newchat.js";
import { overviewView } from "./overview.js";
import { pairingView, wordsView } from "./pairing.js";

/** @typedef {(signal: AbortSignal, argument: string) => HTMLElement[]} View */

/** @type {Map<string, View>} */
const views = new Map(
  Object.entries({ chats: chatsView, chat: chatView, new: newChatView, desktop: desktopView, access: accessView }),
);

let shown = { key: "", lifetime: new AbortController() };

/** @param {string} name @returns {[string, View]} With a key that changes when it must be made anew. */
function viewFor(name) {
  const words = link.identity?.words;
  if (words && !link.refusal) return [words, () => wordsView(words)];
  if (name === "pair") return [location.hash, (_, offer) => pairingView(offer)];
  if (!link.identity || link.refusal) return [`unpaired ${link.refusal}`, () => pairingView("")];
  return [`paired ${location.hash}`, views.get(name) ?? overviewView];
}

function route() {
  const [name = "", argument = ""] = location.hash.slice(1).split("/");
  const [key, view] = viewFor(name);
  byId("connection").hidden = link.online || !key.startsWith("paired");
  if (key === shown.key) return;
  shown.lifetime.abort();
  shown = { key, lifetime: new AbortController() };
  fill(byId("page"), ...view(shown.lifetime.signal, argument));
}

addEventListener("hashchange", () => {
  history.replaceState({ inner: location.hash !== "" }, "");
  route();
});
on("link", route);
route();
void connect();
// Browsers allow it only under a certificate that they trust. The app works without.
navigator.serviceWorker?.register("/worker.js").catch(() => undefined);
