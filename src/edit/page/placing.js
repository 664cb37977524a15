// Puts the brush down: once, along a stroke, or all over a box.

/** @import { Item } from "./state.js" */
/** @import { Point } from "./camera.js" */
/** @import { Gesture } from "./tools.js" */
import { toLevel } from "./camera.js";
import { Ground, footprint, isInside, shifted, snapped } from "./grid.js";
import { overlay, remark } from "./overlay.js";
import { changed, commit, layerOf, newId, state } from "./state.js";
import { counted, tell } from "./widgets.js";

const MOST_IN_A_BOX = 20_000;

/** @param {number[]} place */
export function brushAt([x, y]) {
  const item = changed(state.brush, { at: [Math.round(x), Math.round(y), state.brush.at[2]] });
  return state.snaps ? snapped(item) : item;
}

/**
 * Points from one to the other, at most a `step` apart. The first is left out.
 * @param {Point} from
 * @param {Point} to
 * @param {number} step
 * @returns {Point[]}
 */
export function between(from, to, step) {
  const length = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / step);
  return Array.from({ length }, (_, at) => [
    from[0] + ((to[0] - from[0]) * (at + 1)) / length,
    from[1] + ((to[1] - from[1]) * (at + 1)) / length,
  ]);
}

/** What one gesture does to the level. */
class Placing {
  ground = new Ground(state.level.objects);
  /** @type {Set<Item>} */
  added = new Set();
  /** @type {Set<Item>} */
  replaced = new Set();
  refusal = "";

  /** @param {boolean} replaces Whether it takes out what was in the way before it began. */
  constructor(replaces) {
    this.replaces = replaces;
    overlay.ghosts = [];
  }

  /**
   * Tells whether there was room.
   * @param {Item} brush
   */
  put(brush) {
    const [{ ground, added }, item] = [this, { ...brush, id: newId() }];
    const inTheWay = this.replaces && isInside(item) ? ground.overlapping(item) : [];
    if (inTheWay.some((it) => added.has(it))) return false;
    for (const other of inTheWay) {
      ground.remove(other);
      this.replaced.add(other);
    }
    const { tone, reason } = ground.judge(item);
    this.refusal = reason;
    if (tone === "bad") return false;
    ground.add(item);
    added.add(item);
    return true;
  }

  /** Takes back all that it has done. */
  undo() {
    this.added.forEach((it) => this.ground.remove(it));
    this.replaced.forEach((it) => this.ground.add(it));
    this.added.clear();
    this.replaced.clear();
  }

  show() {
    return (state.draft = [
      ...state.level.objects.filter((it) => !this.replaced.has(it)),
      ...this.added,
    ]);
  }

  end() {
    if (!this.added.size) return tell(this.refusal);
    state.hiddenLayers.delete(layerOf(state.brush));
    commit({ objects: this.show() });
  }
}

/**
 * Places one wherever there is room along the way.
 * @param {Point} start
 * @param {boolean} replaces
 * @returns {Gesture}
 */
export function painting(start, replaces) {
  const [placing, { cell }, { width, depth }] = [
    new Placing(replaces),
    state.level,
    footprint(state.brush),
  ];
  let last = toLevel(start, state.brush.at[2]);
  /** @type {Item | undefined} */
  let latest;
  /** @param {Point} place */
  const paint = (place) => {
    const item = brushAt(place);
    const isApart = [width, depth].some(
      (side, axis) => !latest || Math.abs(item.at[axis] - latest.at[axis]) >= side * cell,
    );
    if (isApart && placing.put(item)) latest = item;
  };
  paint(last);
  placing.show();
  return {
    move(point) {
      const place = toLevel(point, state.brush.at[2]);
      between(last, place, cell / 4).forEach(paint);
      last = place;
      placing.show();
    },
    end: () => placing.end(),
  };
}

/**
 * Fills a box, wherever there is room in it.
 * @param {Point} start
 * @param {boolean} replaces
 * @returns {Gesture}
 */
export function filling(start, replaces) {
  const [placing, { cell, size }, { width, depth }] = [
    new Placing(replaces),
    state.level,
    footprint(state.brush),
  ];
  const first = brushAt(toLevel(start, state.brush.at[2]));
  let filled = "";
  /** @param {Point} point */
  const move = (point) => {
    const place = toLevel(point, first.at[2]).map((it, axis) =>
      Math.min(Math.max(it, 0), size[axis] * cell),
    );
    const [columns, rows] = [width, depth].map((side, axis) => {
      const steps = Math.round((place[axis] - first.at[axis]) / (side * cell));
      return Array.from(
        { length: Math.abs(steps) + 1 },
        (_, at) => (Math.min(steps, 0) + at) * side * cell,
      );
    });
    if (columns.length * rows.length > MOST_IN_A_BOX || filled === `${columns} ${rows}`) return;
    filled = `${columns} ${rows}`;
    placing.undo();
    rows.forEach((y) => columns.forEach((x) => placing.put(shifted(first, [x, y]))));
    placing.show();
    Object.assign(remark, {
      text: `${columns.length} by ${rows.length}: ${counted(placing.added.size, "new object")}`,
      tone: "",
    });
  };
  move(start);
  return { move, end: () => placing.end() };
}
