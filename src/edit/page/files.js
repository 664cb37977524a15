// Opens and saves the level, and keeps up with the project on disk.

/** @import { Level } from "./state.js" */
import { facts } from "./art.js";
import { Problem, ask } from "./server.js";
import { emit, history, isDirty, newId, set, state } from "./state.js";
import { dialog, h, tell } from "./widgets.js";

/** The file's text as it was opened, and the version that is on disk as far as the page knows. */
const file = { base: "", version: "" };
/** It changes with any asset. */
let stamp = "";
/** Each look at the files waits for the one before. */
let queue = Promise.resolve();

/** @type {(() => void)[]} */
export const afterChange = [];

/** @param {() => Promise<void>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** @param {{name: string, base: string, version: string, level: Level}} opened */
function show({ name, base, version, level: read }) {
  const level = {
    ...read,
    objects: read.objects.map((it, origin) => ({ ...it, origin, id: newId() })),
  };
  Object.assign(file, { base, version });
  Object.assign(history, { past: [], future: [] });
  set({ name, level, saved: level, selection: new Set() });
}

/** Takes in what has changed on disk. Unsaved work stays. */
export const refresh = () =>
  inTurn(async () => {
    const [project, opened] = [await ask("project"), await ask("level")];
    const hasChanged = { art: project.stamp !== stamp, level: opened.version !== file.version };
    set({ assets: project.assets, devices: project.devices });
    stamp = project.stamp;
    if (hasChanged.art) emit("art");
    if (hasChanged.level && isDirty())
      tell(`${state.name} has changed on disk. Saving will not overwrite it.`);
    else if (hasChanged.level) show(opened);
    const used = new Set([state.brush, ...state.level.objects].flatMap((it) => it.asset ?? []));
    await Promise.all([...used].map((asset) => facts.get({ asset }).promise));
    if (hasChanged.art || hasChanged.level) afterChange.forEach((it) => it());
  });

export const save = () =>
  inTurn(async () => {
    const { level } = state;
    try {
      Object.assign(file, await ask("level", undefined, { ...file, level }));
      set({ saved: level });
      afterChange.forEach((it) => it());
    } catch (error) {
      if (!(error instanceof Problem && error.details.text)) throw error;
      await settleConflict(error.details.text);
    }
  });

/** @param {string} text What would have been saved. */
async function settleConflict(text) {
  const [download, discard] = ["Download my version", "Discard my changes"];
  const lead = `Something else changed ${state.name} after you opened it, so it was not overwritten.`;
  const choice = await dialog(
    "The level has changed on disk",
    [h("p", {}, lead)],
    [download, discard, "Cancel"],
  );
  if (choice === discard) show(await ask("level"));
  if (choice !== download) return;
  h("a", {
    href: URL.createObjectURL(new Blob([text])),
    download: state.name.split("/").at(-1) ?? "",
  }).click();
}

addEventListener("beforeunload", (event) => {
  if (isDirty()) event.preventDefault();
});
