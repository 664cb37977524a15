// Everything that has a key, the toolbar that offers the main ones, and the list of them all.

/** @import { Item } from "./state.js" */
/** @import { Icon } from "./widgets.js" */
import { camera, showAll, zoomBy } from "./camera.js";
import { chooser } from "./device.js";
import { addCopies, layerBy, nudge, removeSelected, scaleBy, turnBy } from "./edits.js";
import { save } from "./files.js";
import { shifted } from "./grid.js";
import { search } from "./library.js";
import * as solid from "./solid.js";
import { isDragging, pointedAt, stage, stopDragging } from "./stage.js";
import { history, isDirty, isInReach, on, selected, set, state, travel } from "./state.js";
import { dialog, fill, h, icon, tell } from "./widgets.js";

/**
 * @typedef {object} Command
 * @property {string} name
 * @property {string[]} keys The first is the one that is shown.
 * @property {() => unknown} run
 * @property {Icon} [icon]
 * @property {() => boolean} [isOn]
 * @property {() => boolean} [isPossible]
 */

/** @type {Item[]} */
let clipboard = [];

/** @param {typeof state.tool} tool */
const using = (tool) => ({
  icon: tool,
  run: () => set({ tool, selection: tool === "select" ? state.selection : new Set() }),
  isOn: () => state.tool === tool,
});

/** @param {boolean} isSolid */
const viewing = (isSolid) => ({
  run() {
    if (isSolid && !solid.start())
      return tell("This view needs WebGL 2, which the browser does not offer.");
    camera.isSolid = isSolid;
    set({});
  },
  isOn: () => camera.isSolid === isSolid,
});

function copy() {
  if (state.selection.size) clipboard = selected();
}

function cut() {
  copy();
  removeSelected();
}

/** At the pointer, by whole cells. */
function paste() {
  const [to, { cell }] = [pointedAt(), state.level];
  const by =
    clipboard.length && to
      ? to.map((it, axis) => Math.round((it - clipboard[0].at[axis]) / cell) * cell)
      : [];
  addCopies(clipboard.map((it) => shifted(it, by)));
}

function selectAll() {
  set({
    tool: "select",
    selection: new Set(state.level.objects.filter(isInReach).map((it) => it.id)),
  });
}

/** @type {Command[][]} */
const IN_TOOLBAR = [
  [
    { name: "Select and move", keys: ["V"], ...using("select") },
    { name: "Place", keys: ["B"], ...using("place") },
    { name: "Erase", keys: ["E"], ...using("erase") },
  ],
  [
    {
      name: "Keep to the grid",
      keys: ["G"],
      icon: "grid",
      run: () => set({ snaps: !state.snaps }),
      isOn: () => state.snaps,
    },
  ],
  [
    {
      name: "Undo",
      keys: ["Ctrl+Z"],
      icon: "undo",
      run: () => travel(history.past, history.future),
      isPossible: () => history.past.length > 0,
    },
    {
      name: "Redo",
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      icon: "redo",
      run: () => travel(history.future, history.past),
      isPossible: () => history.future.length > 0,
    },
  ],
  [
    { name: "Flat view", keys: ["2"], icon: "flat", ...viewing(false) },
    { name: "Three-dimensional view", keys: ["3"], icon: "solid", ...viewing(true) },
    { name: "Show the whole level", keys: ["F"], icon: "fit", run: showAll },
  ],
  [{ name: "All the shortcuts", keys: ["?"], icon: "help", run: showKeys }],
];

/** @type {Command[]} */
const COMMANDS = [
  ...IN_TOOLBAR.flat(),
  { name: "Save", keys: ["Ctrl+S"], run: save },
  { name: "Search the library", keys: ["/", "Ctrl+F"], run: () => search.select() },
  { name: "Zoom in", keys: ["+", "="], run: () => zoomBy(1.25) },
  { name: "Zoom out", keys: ["-"], run: () => zoomBy(0.8) },
  { name: "Select all", keys: ["Ctrl+A"], run: selectAll },
  {
    name: "Select nothing",
    keys: ["Escape"],
    run: () => set({ tool: "select", selection: new Set() }),
  },
  { name: "Copy", keys: ["Ctrl+C"], run: copy },
  { name: "Cut", keys: ["Ctrl+X"], run: cut },
  { name: "Paste", keys: ["Ctrl+V"], run: paste },
  { name: "Duplicate", keys: ["Ctrl+D"], run: () => addCopies(selected()) },
  { name: "Delete", keys: ["Delete", "Backspace"], run: removeSelected },
  { name: "Turn clockwise", keys: ["R"], run: () => turnBy(1) },
  { name: "Turn back", keys: ["Shift+R"], run: () => turnBy(-1) },
  { name: "Enlarge", keys: ["S"], run: () => scaleBy(1) },
  { name: "Shrink", keys: ["Shift+S"], run: () => scaleBy(-1) },
  { name: "One layer up", keys: ["]"], run: () => layerBy(1) },
  { name: "One layer down", keys: ["["], run: () => layerBy(-1) },
  { name: "Raise", keys: ["PageUp"], run: () => nudge([0, 0, 1]) },
  { name: "Lower", keys: ["PageDown"], run: () => nudge([0, 0, -1]) },
  { name: "Move left", keys: ["Left"], run: () => nudge([-1]) },
  { name: "Move right", keys: ["Right"], run: () => nudge([1]) },
  { name: "Move up the map", keys: ["Up"], run: () => nudge([0, -1]) },
  { name: "Move down the map", keys: ["Down"], run: () => nudge([0, 1]) },
];

const GESTURES = [
  ["Pan", "Space+drag, or the middle button"],
  ["Zoom", "The wheel"],
  ["Turn the three-dimensional view", "The right button"],
  ["Fill a box with the brush", "Shift+drag"],
  ["Replace what is in the brush's way", "Ctrl+drag"],
  ["Select a box of objects", "Shift+drag"],
  ["Take an object up as the brush", "Alt+click"],
];

/** @param {Command} command */
const keysOf = ({ keys }) =>
  keys[0].replace("Ctrl+", navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+");

function showKeys() {
  const pairs = [...GESTURES, ...COMMANDS.map((it) => [it.name, keysOf(it)])];
  const rows = pairs.map(([name, keys]) => h("div", {}, name, h("kbd", {}, keys)));
  return dialog("Shortcuts", [h("div", { class: "keys" }, rows)], ["Close"]);
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog")) return;
  // A sign may need Shift or AltGr on one keyboard, and not on another.
  const isLetter = /^[a-z]$/i.test(event.key);
  const hasControl = (event.ctrlKey && !event.altKey) || event.metaKey;
  const key = isLetter
    ? `${event.shiftKey ? "Shift+" : ""}${event.key.toUpperCase()}`
    : event.key.replace("Arrow", "");
  const keys = hasControl ? `Ctrl+${key}` : key;
  if (event.target instanceof HTMLInputElement && event.target.type !== "checkbox") {
    if (!["Ctrl+S", "Escape"].includes(keys)) return;
    stage.focus();
    if (keys === "Escape") return;
  }
  const command = COMMANDS.find((it) => it.keys.includes(keys));
  if (!command || (event.altKey && isLetter)) return;
  event.preventDefault();
  if (!isDragging()) command.run();
  else if (keys === "Escape") stopDragging();
});

const buttons = IN_TOOLBAR.map((group) =>
  group.map((command) => {
    const attributes = {
      class: "quiet",
      "aria-label": command.name,
      "data-tip": command.name,
      "data-keys": keysOf(command),
    };
    const button = h("button", { ...attributes, click: command.run }, icon(command.icon ?? "help"));
    on("state", () => {
      if (command.isOn) button.ariaPressed = `${command.isOn()}`;
      button.disabled = command.isPossible?.() === false;
    });
    return button;
  }),
);
const [title, saveButton] = [
  h("h1"),
  h("button", { class: "primary", "data-tip": "Save", "data-keys": "Ctrl+S", click: save }),
];
export const toolbar = h(
  "header",
  { class: "toolbar" },
  title,
  buttons.flatMap((it, at) => (at ? [h("hr"), ...it] : it)),
  h("span", { class: "gap" }),
  chooser,
  saveButton,
);

on("state", () => {
  fill(title, state.name);
  fill(saveButton, isDirty() ? "Save" : "Saved").disabled = !isDirty();
  document.title = `${isDirty() ? "• " : ""}${state.name} · dropfit`;
});
