// What every view needs to know: this phone's grants, and the approvals that wait.

/** @import {Approval, PhoneSession} from "protocol" */
import { Refusal } from "./channel.js";
import { report } from "./dom.js";
import { link, on, read } from "./link.js";

const changes = new EventTarget();

export const session = {
  /** @type {PhoneSession | undefined} */
  about: undefined,
  /** @type {Approval[]} */
  approvals: [],
};

/** A lost connection is shown once, at the top of the page. @param {unknown} error */
export const reportRefusal = (error) => error instanceof Refusal && report(error);

/** Runs `load` now if it can, and whenever what it has read may be out of date.
 * @param {() => unknown} load @param {AbortSignal} [signal] */
export function whenFresh(load, signal) {
  const run = () => Promise.resolve(load()).catch(reportRefusal);
  changes.addEventListener("fresh", run, { signal });
  if (link.online && session.about) void run();
}

/** @param {() => void} show @param {AbortSignal} signal */
export function followApprovals(show, signal) {
  changes.addEventListener("approvals", show, { signal });
  show();
}

/** @param {Approval[]} approvals */
function setApprovals(approvals) {
  session.approvals = approvals;
  changes.dispatchEvent(new Event("approvals"));
}

async function refresh() {
  session.about = await read("phone.session", {});
  setApprovals(await read("approval.list", {}));
  changes.dispatchEvent(new Event("fresh"));
}

/** @param {string} right */
export const projectsWith = (right) =>
  (session.about?.phone.grants ?? []).filter((grant) => grant.rights.includes(right)).map((grant) => grant.project);

/** @param {string} id */
export const providerName = (id) => session.about?.providers.find((each) => each.id === id)?.name ?? id;

on("link", () => {
  if (link.online) refresh().catch(reportRefusal);
  if (link.identity && !link.refusal) return;
  session.about = undefined;
  setApprovals([]);
});
on("phone.stale", () => refresh().catch(reportRefusal));
on("approval.requested", (approval) => setApprovals([...session.approvals, approval]));
on("approval.resolved", ({ approval }) => setApprovals(session.approvals.filter((each) => each.id !== approval)));
