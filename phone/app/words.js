/** @import {Conversation} from "protocol" */
import { h } from "./dom.js";

/** @param {string} project */
export const projectName = (project) => (project === "" ? "No project" : project.split("/").at(-1) || project);

/** @param {string[]} projects @returns {[string, string][]} With whole paths where two have one name. */
export const projectOptions = (projects) =>
  projects.map((each) => [
    each,
    projects.some((other) => other !== each && projectName(other) === projectName(each)) ? each : projectName(each),
  ]);

/** @param {number} since */
export function age(since) {
  const minutes = Math.floor((Date.now() - since) / 60_000);
  if (minutes < 60) return minutes < 1 ? "now" : `${minutes} min`;
  return minutes < 1440
    ? `${Math.floor(minutes / 60)} h`
    : new Date(since).toLocaleDateString(undefined, { day: "numeric", month: "short" });
}

/** @type {Record<Conversation["state"], [string, string]>} */
const states = {
  idle: ["Idle", ""],
  working: ["Working", "accent"],
  waiting: ["Waiting", "warning"],
  completed: ["Done", "success"],
  stopped: ["Stopped", ""],
  denied: ["Denied", "danger"],
  incomplete: ["Incomplete", "danger"],
  interrupted: ["Interrupted", "danger"],
  failed: ["Failed", "danger"],
};

/** @param {Conversation["state"]} state */
export const badge = (state) => h("span", `badge ${states[state][1]}`, states[state][0]);

/** @param {Conversation["state"]} state */
export const isBusy = (state) => state === "working" || state === "waiting";
