/** @import {Methods} from "protocol" */
/** @import {Child} from "./dom.js" */
import { Refusal } from "./channel.js";
import { button, card, fill, h, iconButton, report, row } from "./dom.js";
import { tabbed } from "./frame.js";
import { command, on, read } from "./link.js";
import { projectsWith, whenFresh } from "./session.js";
import { projectName } from "./words.js";

/** @type {Record<Methods["phone.workspace"]["result"]["state"], string>} */
const whereabouts = {
  unavailable: "Awareness is unavailable",
  unknown: "Not known",
  elsewhere: "The desktop is working elsewhere",
  inside: "The desktop is working here",
};

/** @param {string} text */
const remark = (text) => h("p", "caption", text);

function workspaceRows() {
  return Promise.all(
    projectsWith("desktop.control")
      .filter(Boolean)
      .map(async (project) => {
        const { state, folder } = await read("phone.workspace", { project });
        return row(projectName(project), whereabouts[state] + (folder && folder !== "." ? `, in ${folder}` : ""));
      }),
  );
}

async function mediaRows() {
  const rows = (await read("media.list", {})).map(({ id, name, title, artist, status, actions }) => {
    /** @param {typeof actions[number]} action @param {string} label */
    const press = (action, label) =>
      actions.includes(action) && iconButton(action, label, () => command("media.press", { action, player: id }));
    return row(
      title || name,
      artist || name,
      press("previous", "Previous"),
      status === "Playing" ? press("pause", "Pause") : press("play", "Play"),
      press("next", "Next"),
    );
  });
  return rows.length > 0 ? rows : [remark("Nothing is playing.")];
}

async function volumeRows() {
  const { percent, muted } = await read("volume.get", {});
  const slider = h("input", { type: "range", value: String(percent), ariaLabel: "Volume" });
  slider.onchange = () => command("volume.set", { percent: slider.valueAsNumber }).catch(report);
  return [
    h(
      "div",
      "row",
      iconButton(muted ? "muted" : "speaker", muted ? "Unmute" : "Mute", () =>
        command("volume.set", { muted: !muted }),
      ),
      slider,
      remark(`${percent}%`),
    ),
  ];
}

async function windowRows() {
  const { windows, workspaces, focusedWorkspace } = await read("window.list", {});
  const chips = workspaces.map((workspace) =>
    button(
      workspace,
      () => command("window.workspace", { workspace }),
      workspace === focusedWorkspace ? "chip on" : "chip",
    ),
  );
  const rows = windows.map(({ id, application, workspace, focused }) =>
    row(
      application,
      `Workspace ${workspace}`,
      !focused && button("Focus", () => command("window.focus", { window: id })),
    ),
  );
  return [h("div", "chips", ...chips), ...rows];
}

async function timerRows() {
  const rows = (await read("timer.list", {})).map(({ id, label, dueAt, finished, pausedWith }) => {
    const due = `Rings at ${new Date(dueAt).toLocaleTimeString(undefined, { timeStyle: "short" })}`;
    return row(
      label || "Timer",
      finished ? "It has rung" : pausedWith ? "Paused" : due,
      iconButton("close", `End ${label || "the timer"}`, () => command("timer.cancel", { timer: id })),
    );
  });
  return [
    ...rows,
    h(
      "div",
      "chips",
      ...[5, 10, 25, 60].map((minutes) =>
        button(`${minutes} min`, () => command("timer.start", { seconds: minutes * 60 }), "chip"),
      ),
    ),
  ];
}

async function applicationRows() {
  const all = await read("application.list", {});
  const search = h("input", { type: "search", placeholder: "Find an application", ariaLabel: "Find an application" });
  const found = h("div");
  search.oninput = () => {
    const sought = search.value.trim().toLowerCase();
    const matches = all.filter((each) => sought && each.name.toLowerCase().includes(sought)).slice(0, 6);
    fill(
      found,
      ...matches.map((each) =>
        row(
          each.name,
          "",
          button("Launch", () => command("application.launch", { application: each.id })),
        ),
      ),
    );
  };
  return [search, found];
}

/** A card whose failure, such as a missing program, is its own.
 * @param {string} icon @param {string} title @param {() => Promise<Child[]>} rowsOf */
function part(icon, title, rowsOf) {
  const body = h("div", "rows");
  const load = () =>
    rowsOf().then(
      (rows) => fill(body, ...rows),
      (error) => error instanceof Refusal && fill(body, remark(error.message)),
    );
  return { element: card(icon, title, body), load };
}

/** @param {AbortSignal} signal */
export function desktopView(signal) {
  const parts = {
    workspace: part("activity", "Workspace", workspaceRows),
    media: part("music", "Media", mediaRows),
    volume: part("speaker", "Volume", volumeRows),
    windows: part("window", "Windows", windowRows),
    timers: part("clock", "Timers", timerRows),
    applications: part("grid", "Applications", applicationRows),
  };
  const all = Object.values(parts);
  whenFresh(() => {
    if (projectsWith("desktop.control").length === 0) return location.replace("#");
    return Promise.all([read("desk.watch", { watching: true }), ...all.map((each) => each.load())]);
  }, signal);
  on("desk.changed", (change) => parts[change.part].load(), signal);
  on("timer.changed", parts.timers.load, signal);
  const renewal = setInterval(parts.workspace.load, 10_000);
  signal.addEventListener("abort", () => {
    clearInterval(renewal);
    read("desk.watch", { watching: false }).catch(() => undefined);
  });
  return tabbed(
    "Desktop",
    null,
    all.map((each) => each.element),
    signal,
  );
}
