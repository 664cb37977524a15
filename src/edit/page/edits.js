// What can be done to the selection or to the brush. An edit that does not fit is refused.

/** @import { Item } from "./state.js" */
import { facts } from "./art.js";
import { Ground, footprint, isOnGrid, shifted, snapped } from "./grid.js";
import { changed, commit, layerOf, newId, poseOf, selected, set, state } from "./state.js";
import { tell } from "./widgets.js";

/** How many places further a copy is tried, before it is given up. */
const MOST_TRIES = 200;

/** What the keys and the inspector's fields apply to. */
export const subjects = () => (state.tool === "place" ? [state.brush] : selected());

export const unselected = () => state.level.objects.filter((it) => !state.selection.has(it.id));

/**
 * The level's objects, with these in place of their earlier selves.
 * @param {Item[]} items
 */
export function replacing(items) {
  const byId = new Map(items.map((it) => [it.id, it]));
  return state.level.objects.map((it) => byId.get(it.id) ?? it);
}

/** @param {(item: Item) => Partial<Item>} change */
export function change(change) {
  if (state.tool === "place") return set({ brush: changed(state.brush, change(state.brush)) });
  const items = selected();
  const changes = items.map(change);
  const results = items.map((item, at) => {
    // A new turn or scale may cover other cells.
    const result = changed(item, changes[at]);
    return state.snaps && !changes[at].at && isOnGrid(item) ? snapped(result) : result;
  });
  if (JSON.stringify(results) === JSON.stringify(items)) return set({});
  if (changes.some((it) => ["at", "turn", "scale", "layer"].some((key) => key in it))) {
    // An object that overlapped already may still be changed.
    const ground = new Ground(unselected());
    const [before, after] = [items, results].map((all) => ground.judgeInTurn(all));
    const refusal = after.find((it, at) => it.tone === "bad" && before[at].tone !== "bad");
    if (refusal) return tell(refusal.reason);
  }
  commit({ objects: replacing(results) });
}

/** @param {number} steps */
export const turnBy = (steps) =>
  change((it) => ({ turn: (poseOf(it).turn + steps * state.level.turn_step + 360) % 360 }));

/** @param {number} steps */
export const scaleBy = (steps) =>
  change((it) => ({
    scale:
      poseOf({ ...it, scale: poseOf(it).percent / 100 + steps * state.level.scale_step }).percent /
      100,
  }));

/** @param {number} steps */
export const layerBy = (steps) =>
  change((it) => ({ layer: Math.min(Math.max(layerOf(it) + steps, -1000), 1000) }));

/** @param {number[]} steps Cells on the grid, or half a cell upwards. Otherwise they are world units. */
export function nudge(steps) {
  const units = state.snaps ? [1, 1, 0.5].map((it) => it * state.level.cell) : [1, 1, 1];
  change((it) => ({
    at: shifted(
      it,
      steps.map((step, axis) => step * units[axis]),
    ).at,
  }));
}

export function removeSelected() {
  if (state.selection.size) commit({ objects: unselected() }, new Set());
}

/**
 * Adds copies as they are, or else as near as they fit to the right, below, to the left or above.
 * @param {Item[]} items
 */
export function addCopies(items) {
  if (!items.length) return;
  const [{ cell, objects }, boxes] = [state.level, items.map(footprint)];
  /** @param {number[]} edges */
  const span = (edges) =>
    Math.round(edges.reduce((a, b) => Math.max(a, b)) - edges.reduce((a, b) => Math.min(a, b)));
  const width = span(boxes.flatMap((it) => [it.left, it.left + it.width]));
  const depth = span(boxes.flatMap((it) => [it.top, it.top + it.depth]));
  const [ground, isThere] = [new Ground(objects), objects.includes(items[0])];
  for (let tried = isThere ? 0 : -1; tried < MOST_TRIES; tried++) {
    const further = Math.floor(tried / 4);
    const cells =
      [
        [width + further, 0],
        [0, depth + further],
        [-width - further, 0],
        [0, -depth - further],
      ][tried % 4] ?? [];
    /** @param {Item} item */
    const moved = (item) =>
      shifted(
        item,
        cells.map((it) => it * cell),
      );
    if (items.some((it) => ground.judge(moved(it)).tone === "bad")) continue;
    const copies = items.map((it) => changed(moved(it), { id: newId(), origin: undefined }));
    state.tool = "select";
    return commit({ objects: [...objects, ...copies] }, new Set(copies.map((it) => it.id)));
  }
  tell("There is no room for a copy nearby.");
}

/**
 * Takes an asset up as the brush, on the layer that it was last put on. All else starts above the tiles.
 * @param {string | undefined} asset With none, it places markers.
 */
export async function takeUp(asset) {
  const known = asset ? await facts.get({ asset }).promise : { isTile: false };
  if (!known) return;
  const layer = layerOf(
    state.level.objects.findLast((it) => it.asset === asset) ?? {
      ...state.brush,
      layer: Number(!known.isTile),
    },
  );
  set({
    tool: "place",
    selection: new Set(),
    brush: changed({ id: 0, at: [0, 0, 0], asset }, { layer }),
  });
}
