// The level, its history, and what is chosen. A level never changes: an edit makes a new one.

/**
 * @typedef {Record<string, number | string | boolean>} Values
 * @typedef {[number, number, number]} Place To the right, down the map, and up.
 *
 * @typedef {object} Item An object of the level. A key that has its default is absent.
 * @property {number} id It stays through edits.
 * @property {number} [origin] Its place in the file as that was opened.
 * @property {string} [asset]
 * @property {number} [frame]
 * @property {Place} at
 * @property {number} [turn]
 * @property {number} [scale]
 * @property {number} [layer]
 * @property {boolean} [essential]
 * @property {Values} [parameters]
 *
 * @typedef {object} Level
 * @property {[number, number]} size
 * @property {number} cell
 * @property {number} turn_step
 * @property {number} scale_step
 * @property {Values} parameters
 * @property {Item[]} objects
 *
 * @typedef {object} Device
 * @property {string} id
 * @property {string} class
 * @property {string[]} drops
 * @property {string[]} leftOut Its missing assets.
 * @property {number} scale Its pixels for a world unit.
 * @property {[number, number]} screen
 * @property {number | null} budget
 * @property {{package: number, level: number, art: number, fits: boolean}} [bytes] Once it is built.
 * @property {string} [problem] Why it could not be.
 */

const MOST_UNDONE = 500;

/** @type {Level} */
const EMPTY = { size: [1, 1], cell: 1, turn_step: 1, scale_step: 1, parameters: {}, objects: [] };

export const state = {
  /** From the assets' folder. */
  name: "",
  level: EMPTY,
  saved: EMPTY,
  /** @type {Item[] | null} The objects as a drag that has not ended would leave them. */
  draft: null,
  /** @type {Set<number>} */
  selection: new Set(),
  /** @type {"select" | "place" | "erase"} */
  tool: "select",
  /** @type {Item} What is placed next. */
  brush: { id: 0, at: [0, 0, 0] },
  snaps: true,
  /** @type {Set<number>} */
  hiddenLayers: new Set(),
  /** @type {Set<number>} */
  lockedLayers: new Set(),
  /** @type {{name: string, isModel: boolean}[]} */
  assets: [],
  /** @type {{id: string, screen: [number, number]}[]} */
  devices: [],
  /** @type {Device | null} */
  device: null,
};

/** @typedef {{level: Level, selection: Set<number>}} Moment */
/** @type {{past: Moment[], future: Moment[]}} */
export const history = { past: [], future: [] };

/** @type {Record<"state" | "art" | "stage", (() => void)[]>} */
const listeners = { state: [], art: [], stage: [] };

/**
 * `state` is any of it, `art` the assets and how they look, and `stage` only what is drawn there.
 * @param {keyof typeof listeners} event
 * @param {() => void} listener
 */
export const on = (event, listener) => listeners[event].push(listener);

/** @param {keyof typeof listeners} event */
export const emit = (event) => listeners[event].forEach((it) => it());

/** @param {Partial<typeof state>} changes */
export function set(changes) {
  Object.assign(state, changes);
  emit("state");
}

/**
 * Makes an edit that can be undone.
 * @param {Partial<Level>} changes
 * @param {Set<number>} selection
 */
export function commit(changes, selection = state.selection) {
  history.past.push({ level: state.level, selection: state.selection });
  history.past.splice(0, history.past.length - MOST_UNDONE);
  history.future = [];
  set({ level: { ...state.level, ...changes }, selection, draft: null });
}

/**
 * @param {Moment[]} from
 * @param {Moment[]} to
 */
export function travel(from, to) {
  const moment = from.pop();
  if (!moment) return;
  to.push({ level: state.level, selection: state.selection });
  set({ ...moment, draft: null });
}

let lastId = 0;
export const newId = () => ++lastId;

export const isDirty = () => state.level !== state.saved;
export const selected = () => state.level.objects.filter((it) => state.selection.has(it.id));

/** @param {Item} item */
export const layerOf = (item) => item.layer ?? 0;

/** @param {Item} item */
export const isShown = (item) =>
  !state.hiddenLayers.has(layerOf(item)) && !state.device?.leftOut.includes(item.asset ?? "");

/** @param {Item} item */
export const isInReach = (item) => isShown(item) && !state.lockedLayers.has(layerOf(item));

/**
 * With these keys changed, and without those that then have their defaults.
 * @param {Item} item
 * @param {Partial<Item>} changes
 * @returns {Item}
 */
export function changed(item, changes) {
  const result = { ...item, ...changes };
  if (!result.turn) delete result.turn;
  if (result.scale === 1) delete result.scale;
  if (!result.layer) delete result.layer;
  if (!result.essential) delete result.essential;
  if (!Object.keys(result.parameters ?? {}).length) delete result.parameters;
  return result;
}

/**
 * Its turn and its scale as they are built. The tool's `Steps` has the same arithmetic.
 * @param {Item} item
 */
export function poseOf({ turn = 0, scale = 1 }) {
  const [degrees, step] = [state.level.turn_step, Math.round(state.level.scale_step * 100)];
  const percent = 100 + Math.round((scale * 100 - 100) / step) * step;
  return {
    turn: Math.min(Math.round((((turn % 360) + 360) % 360) / degrees) * degrees, 360) % 360,
    percent: Math.min(Math.max(percent, (99 % step) + 1), 3200),
  };
}

/** @type {WeakMap<Item[], Item[]>} */
const orders = new WeakMap();

/** The objects that the stage has, in the order in which a game draws them. */
export function drawOrder() {
  const items = state.draft ?? state.level.objects;
  const order =
    orders.get(items) ??
    items.toSorted((a, b) => layerOf(a) - layerOf(b) || a.at[1] - b.at[1] || a.at[2] - b.at[2]);
  orders.set(items, order);
  return order;
}
