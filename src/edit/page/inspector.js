// The panel on the right: the selection, the brush or else the level; the layers; and the device.

/** @import { Item, Place } from "./state.js" */
import { factsOf } from "./art.js";
import { deviceSection } from "./device.js";
import { addCopies, change, removeSelected, subjects } from "./edits.js";
import { SIZE_TIP, resize } from "./importer.js";
import { withIcon } from "./library.js";
import { parameterRows } from "./parameters.js";
import { commit, isShown, layerOf, on, poseOf, selected, set, state } from "./state.js";
import { counted, fill, h, iconButton, numberField } from "./widgets.js";

const FURTHEST = 8_000_000;
const PLACES = [
  ["X", "From the left edge, in world units. The arrow keys move it."],
  ["Y", "From the top edge, in world units."],
  ["Height", "Above the ground, in world units. Page Up and Page Down change it."],
];

export const inspector = h("aside", { class: "inspector", "aria-label": "Inspector" });

/** @param {(HTMLElement | false)[]} children */
const fields = (...children) => h("div", { class: "fields" }, children);

/** @param {Item[]} items */
function objectSection(items) {
  const [isBrush, { turn_step, scale_step }] = [state.tool === "place", state.level];
  /**
   * @template T
   * @param {(item: Item) => T} read
   */
  const shared = (read) =>
    items.every((it) => read(it) === read(items[0])) ? read(items[0]) : undefined;
  const places = PLACES.map(([label, tip], axis) =>
    numberField(
      label,
      tip,
      shared((it) => it.at[axis]),
      [-FURTHEST, FURTHEST, 1],
      (value) => change((it) => ({ at: /** @type {Place} */ (it.at.with(axis, value)) })),
    ),
  );
  const essential = h("input", { type: "checkbox", name: "essential" });
  Object.assign(essential, {
    checked: items[0].essential,
    indeterminate: shared((it) => !it.essential) === undefined,
  });
  essential.onchange = () => change(() => ({ essential: essential.checked }));
  const asset = shared((it) => it.asset);
  const title = items.length > 1 ? counted(items.length, "object") : (asset ?? "Marker");

  return h(
    "section",
    { "aria-label": isBrush ? "Brush" : "Selection" },
    h("h2", {}, isBrush ? `Placing ${asset ?? "markers"}` : title),
    asset
      ? assetFields(
          asset,
          items[0],
          shared((it) => it.frame),
        )
      : null,
    fields(...places.slice(isBrush ? 2 : 0)),
    fields(
      numberField(
        "Turn",
        `Degrees clockwise, in steps of ${turn_step}. R turns it.`,
        shared((it) => poseOf(it).turn),
        [-360, 720, turn_step],
        (turn) => change((it) => ({ turn: poseOf({ ...it, turn }).turn })),
      ),
      numberField(
        "Scale",
        `In steps of ${scale_step}. S enlarges it.`,
        shared((it) => poseOf(it).percent / 100),
        [0.01, 32, Math.min(scale_step, 0.5)],
        (scale) => change((it) => ({ scale: poseOf({ ...it, scale }).percent / 100 })),
      ),
      numberField(
        "Layer",
        "A higher one is drawn later. [ and ] change it.",
        shared(layerOf),
        [-1000, 1000, 1],
        (layer) => change(() => ({ layer })),
      ),
    ),
    items.some((it) => it.asset) &&
      h(
        "label",
        { class: "row", "data-tip": "A device that drops its asset fails to build." },
        essential,
        "Essential",
      ),
    parameterRows(
      items.map((it) => it.parameters ?? {}),
      (edit) => change((it) => ({ parameters: edit(it.parameters ?? {}) })),
    ),
    !isBrush &&
      fields(
        h("button", { click: () => addCopies(selected()) }, "Duplicate"),
        h("button", { click: removeSelected }, "Delete"),
      ),
  );
}

/**
 * A model's size, and a choice of frames.
 * @param {string} asset
 * @param {Item} item
 * @param {number | undefined} chosen
 */
function assetFields(asset, item, chosen) {
  const { isModel = false, ground, frames } = factsOf(item);
  const cells = Math.round((Math.max(...ground) / state.level.cell) * 10) / 10;
  const buttons = Array.from({ length: frames }, (_, frame) => {
    const click = () => change(() => ({ frame: frame === chosen ? undefined : frame }));
    const tip = `Only frame ${frame}. With none chosen, the game gets them all.`;
    const attributes = {
      name: `frame-${frame}`,
      "aria-label": `Frame ${frame}`,
      "aria-pressed": `${frame === chosen}`,
    };
    return withIcon(h("button", { ...attributes, "data-tip": tip, click }), { asset, frame });
  });
  return [
    isModel &&
      state.tool === "place" &&
      numberField("The model's size, in cells", SIZE_TIP, cells, [0.1, 64, 0.1], (it) =>
        resize(asset, it),
      ),
    frames > 1 && h("div", { class: "shelf frames" }, buttons),
  ];
}

function levelSection() {
  const { size, cell, turn_step, scale_step, parameters, objects } = state.level;
  const posed = objects
    .filter((it) => it.asset)
    .map((it) => [it.asset, it.frame, ...Object.values(poseOf(it))].join());
  return h(
    "section",
    { "aria-label": "Level" },
    h("h2", {}, "Level"),
    fields(
      numberField("Columns", "Its width in cells.", size[0], [1, 16384, 1], (it) =>
        commit({ size: [it, size[1]] }),
      ),
      numberField("Rows", "Its depth in cells.", size[1], [1, 16384, 1], (it) =>
        commit({ size: [size[0], it] }),
      ),
      numberField(
        "Cell",
        "A cell's side in world units, which are the pixels of the source art.",
        cell,
        [1, 4096, 1],
        (cell) => commit({ cell }),
      ),
    ),
    fields(
      numberField(
        "Turn step",
        "Turns snap to so many degrees.",
        turn_step,
        [1, 360, 1],
        (turn_step) => commit({ turn_step }),
      ),
      numberField(
        "Scale step",
        "Scales snap to this step.",
        scale_step,
        [0.01, 1, 0.01],
        (scale_step) => commit({ scale_step }),
      ),
    ),
    h(
      "p",
      { class: "hint" },
      `It shows ${counted(new Set(posed).size, "sprite")}. Each turn and scale of an asset is one.`,
    ),
    parameterRows([parameters], (edit) => commit({ parameters: edit(parameters) })),
  );
}

function layerSection() {
  const layers = [...Map.groupBy(state.level.objects, layerOf)].sort(([a], [b]) => b - a);
  const rows = layers.map(([layer, items]) => {
    /** @param {"hiddenLayers" | "lockedLayers"} key */
    const toggle = (key) => () =>
      set({
        [key]: state[key].symmetricDifference(new Set([layer])),
        selection: state.selection.difference(new Set(items.map((it) => it.id))),
      });
    const select = () =>
      set({ tool: "select", selection: new Set(items.filter(isShown).map((it) => it.id)) });
    const [isHidden, isLocked] = [state.hiddenLayers.has(layer), state.lockedLayers.has(layer)];
    return h(
      "div",
      { class: "row layer" },
      h("span", {}, `Layer ${layer} `, h("small", {}, counted(items.length, "object"))),
      iconButton("select", `Select all of layer ${layer}`, select),
      iconButton(
        isHidden ? "hidden" : "shown",
        `${isHidden ? "Show" : "Hide"} layer ${layer}`,
        toggle("hiddenLayers"),
      ),
      iconButton(
        isLocked ? "locked" : "unlocked",
        `${isLocked ? "Unlock" : "Lock"} layer ${layer}`,
        toggle("lockedLayers"),
      ),
    );
  });
  return rows.length > 0 && h("section", { "aria-label": "Layers" }, h("h2", {}, "Layers"), rows);
}

/** Keeps the focus, and how far the frames are scrolled. */
function draw() {
  const [items, focused] = [subjects(), document.activeElement];
  const name = inspector.contains(focused) && focused?.getAttribute("name");
  const scrolled = inspector.querySelector(".frames")?.scrollTop ?? 0;
  fill(
    inspector,
    state.device && deviceSection(state.device),
    items.length ? objectSection(items) : levelSection(),
    layerSection(),
  );
  inspector.querySelector(".frames")?.scrollTo(0, scrolled);
  const again = name && inspector.querySelector(`[name="${CSS.escape(name)}"]`);
  if (again instanceof HTMLElement) again.focus();
  if (again instanceof HTMLInputElement) again.select();
}

// A field changes as the focus leaves it. What is being pressed or tabbed to must outlast that.
let [timer, isPressed, isDue] = [0, false, false];
function schedule() {
  isDue = true;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    if (isPressed) return;
    isDue = false;
    draw();
  });
}
inspector.onpointerdown = () => (isPressed = true);
addEventListener("pointerup", () => {
  isPressed = false;
  if (isDue) schedule();
});
on("state", schedule);
