/** @import {PhoneSession} from "protocol" */
import { Refusal } from "./channel.js";
import { button, card, fill, h, iconButton, row } from "./dom.js";
import { tabbed } from "./frame.js";
import { command, forget, link, on } from "./link.js";
import { session, whenFresh } from "./session.js";
import { projectName } from "./words.js";

/** @param {PhoneSession} about @param {PhoneSession["phone"]["grants"][number]} grant */
function grantCard(about, { project, rights, expiresAt }) {
  const rows = about.rights
    .filter((each) => rights.includes(each.name))
    .map(({ name, label }) => {
      const giveUp = () =>
        confirm(`Give up “${label}” here? Only the desktop can grant it again.`) &&
        command("phone.narrow", { project, right: name });
      return row(label, "", iconButton("close", `Give up ${label}`, giveUp));
    });
  return card(
    "folder",
    projectName(project),
    h("p", "caption", `Until ${new Date(expiresAt).toLocaleDateString(undefined, { dateStyle: "long" })}`),
    h("div", {}, ...rows),
  );
}

async function unpair() {
  if (!confirm("Unpair this phone? Its drafts are deleted too.")) return;
  // The desktop cuts the link before it can answer, and then turns this phone away.
  const turnedAway = new Promise((resolve) => on("link", () => link.refusal && resolve(undefined)));
  await Promise.race([turnedAway, command("phone.leave", {})]).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  await forget();
}

/** @param {AbortSignal} signal */
export function accessView(signal) {
  const grants = h("div", "stack");
  whenFresh(() => {
    const about = session.about;
    if (about)
      fill(
        grants,
        h(
          "p",
          "muted",
          `The desktop knows this phone as “${about.phone.name}”. It can give rights up here, and gain them only there.`,
        ),
        ...about.phone.grants.map((each) => grantCard(about, each)),
      );
  }, signal);
  return tabbed("Access", null, [grants, button("Unpair this phone", unpair, "danger")], signal);
}
