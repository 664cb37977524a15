// The cells that an object covers, and whether it fits there.

/** @import { Item, Place } from "./state.js" */
import { factsOf } from "./art.js";
import { changed, layerOf, poseOf, state } from "./state.js";

/** A model's height is known only to about a pixel. */
const SLACK = 2;

/** @typedef {{tone: "good" | "doubt" | "bad", reason: string}} Verdict Only `bad` is refused. */

/**
 * Its box on the ground, in cells. Its place is in the middle of that.
 * @param {Item} item
 */
export function footprint(item) {
  const [{ cell }, { turn, percent }, { ground, isModel, stands }] = [
    state.level,
    poseOf(item),
    factsOf(item),
  ];
  const sides = ground.map((it) => Math.max(1, Math.round((it * percent) / 100 / cell)));
  const isSideways = Math.round(turn / 90) % 2 === 1 && (isModel || !stands);
  const [width, depth] = isSideways ? sides.toReversed() : sides;
  return { left: item.at[0] / cell - width / 2, top: item.at[1] / cell - depth / 2, width, depth };
}

/**
 * In the nearest place at which it covers whole cells.
 * @param {Item} item
 */
export function snapped(item) {
  const [{ cell }, { left, top, width, depth }] = [state.level, footprint(item)];
  const [x, y] = [Math.round(left) + width / 2, Math.round(top) + depth / 2].map((it) =>
    Math.round(it * cell),
  );
  return changed(item, { at: [x, y, item.at[2]] });
}

/** @param {Item} item */
export function isOnGrid(item) {
  const [x, y] = snapped(item).at;
  return x === item.at[0] && y === item.at[1];
}

/**
 * @param {Item} item
 * @param {number[]} by
 */
export const shifted = (item, by) =>
  changed(item, {
    at: /** @type {Place} */ (item.at.map((it, axis) => Math.round(it + (by[axis] ?? 0)))),
  });

/**
 * On the grid all its cells count, and otherwise only its place.
 * @param {Item} item
 */
export function isInside(item) {
  const [{ size, cell }, { width, depth }] = [state.level, footprint(item)];
  const reach = isOnGrid(item)
    ? [width, depth].map((it) => Math.floor((it * cell - 1) / 2))
    : [0, 0];
  return reach.every((it, axis) => item.at[axis] >= it && item.at[axis] + it <= size[axis] * cell);
}

/** Which objects are in which cells. An object with no asset takes no room. */
export class Ground {
  /** @type {Map<number, Item[]>} */
  #cells = new Map();

  /** @param {Item[]} items */
  constructor(items) {
    items.forEach((it) => this.add(it));
  }

  /** @param {Item} item */
  add(item) {
    for (const key of cellsOf(item))
      this.#cells.get(key)?.push(item) ?? this.#cells.set(key, [item]);
  }

  /** @param {Item} item */
  remove(item) {
    for (const key of cellsOf(item))
      this.#cells.set(key, this.#cells.get(key)?.filter((it) => it !== item) ?? []);
  }

  /**
   * Those that share a cell, a layer and some height with it.
   * @param {Item} item
   */
  overlapping(item) {
    const near = cellsOf(item).flatMap((key) => this.#cells.get(key) ?? []);
    return near.filter((it) => it.at[2] < topOf(item) && item.at[2] < topOf(it));
  }

  /**
   * An overlap is refused if both objects are on the grid.
   * @param {Item} item
   * @returns {Verdict}
   */
  judge(item) {
    if (!isInside(item)) return { tone: "bad", reason: "It would be outside the level." };
    const others = this.overlapping(item);
    const fixed = isOnGrid(item) && others.find(isOnGrid);
    if (fixed) {
      const reason = `${fixed.asset} is there on layer ${layerOf(fixed)}. Choose another cell, layer or height.`;
      return { tone: "bad", reason };
    }
    return others.length
      ? { tone: "doubt", reason: `It overlaps ${others[0].asset}.` }
      : { tone: "good", reason: "It fits." };
  }

  /**
   * Each of these also counts against those after it.
   * @param {Item[]} items
   */
  judgeInTurn(items) {
    const verdicts = items.map((item) => {
      const verdict = this.judge(item);
      this.add(item);
      return verdict;
    });
    items.forEach((it) => this.remove(it));
    return verdicts;
  }
}

/** @param {Item} item */
const topOf = (item) =>
  item.at[2] + Math.max(1, (factsOf(item).height * poseOf(item).percent) / 100 - SLACK);

/** @param {Item} item */
function cellsOf(item) {
  const { left, top, width, depth } = footprint(item);
  const keys = [];
  for (let row = 0; item.asset && row < depth; row++) {
    for (let column = 0; column < width; column++) {
      keys.push(
        (layerOf(item) * 2 ** 20 + Math.round(top) + row) * 2 ** 20 + Math.round(left) + column,
      );
    }
  }
  return keys;
}
