// The sprites that the tool renders, and what it knows of each asset. Each is asked for once.

/** @import { Item } from "./state.js" */
import { ask, request } from "./server.js";
import { emit, on, poseOf, state } from "./state.js";
import { tell } from "./widgets.js";

/**
 * @typedef {object} Facts
 * @property {boolean} [isModel]
 * @property {boolean} [isTile] It lies flat, and has no clear pixel.
 * @property {boolean} stands Otherwise it lies flat.
 * @property {[number, number]} ground Its width and its depth, in world units.
 * @property {number} height
 * @property {number} frames
 *
 * @typedef {object} Sprite
 * @property {ImageBitmap} image
 * @property {[number, number]} size In world units.
 * @property {[number, number]} anchor In parts of that.
 * @property {boolean} isMirrored
 * @property {boolean} isSharp
 *
 * @typedef {{asset: string, frame?: number, turn?: number, percent?: number}} Query
 */

/**
 * Holds what has been asked for until the art changes, and has the stage drawn when it comes.
 * @template T
 */
export class Store {
  /** @type {Map<string, {value?: T, promise: Promise<T | undefined>}>} */
  #entries = new Map();
  /** How many answers have come. */
  answers = 0;

  /** @param {(query: Query) => Promise<T | undefined>} load */
  constructor(load) {
    this.load = load;
    on("art", () => this.#entries.clear());
  }

  /** @param {Query} query */
  get(query) {
    const key = `${query.asset}\n${query.frame} ${query.turn ?? 0} ${query.percent ?? 100}`;
    const known = this.#entries.get(key);
    if (known) return known;
    /** @type {{value?: T, promise: Promise<T | undefined>}} */
    const entry = { promise: this.load(query).catch((error) => void tell(error.message)) };
    entry.promise.then((value) => {
      entry.value = value;
      this.answers++;
      emit("stage");
    });
    this.#entries.set(key, entry);
    return entry;
  }
}

/**
 * @param {object} query
 * @returns {Promise<Sprite | undefined>}
 */
async function loadSprite(query) {
  const response = await request("sprite", query);
  const facts = JSON.parse(response.headers.get("X-Facts") ?? "null");
  return facts ? { ...facts, image: await createImageBitmap(await response.blob()) } : undefined;
}

/** @type {Store<Facts>} */
export const facts = new Store((query) => ask("facts", query));
/** As they were drawn, for the library. */
export const icons = new Store(loadSprite);
/** As the chosen device has them. */
const sprites = new Store((query) => {
  const { id, class: name, drops } = state.device ?? {};
  return state.device
    ? loadSprite({ ...query, device: { id, class: name, drops } })
    : icons.get(query).promise;
});

/** @type {Facts} That of an object with no asset, and of one whose facts have not come. */
const MARKER = { stands: true, ground: [0, 0], height: 0, frames: 1 };

/** @param {Item} item */
export const factsOf = ({ asset }) => (asset && facts.get({ asset }).value) || MARKER;

/** @type {WeakMap<Item, {value?: Sprite}>} It spares the stage a key for each object in each frame. */
let shown = new WeakMap();
on("art", () => (shown = new WeakMap()));
on("state", () => (shown = new WeakMap()));

/** @type {Map<number, Sprite>} By the objects' ids. */
const latest = new Map();

/** @param {Item} item */
export function spriteOf(item) {
  const { asset, frame } = item;
  if (!asset) return undefined;
  const entry = shown.get(item) ?? sprites.get({ asset, frame, ...poseOf(item) });
  shown.set(item, entry);
  // While a new turn or scale is being rendered, an object keeps the look that it had.
  if (entry.value && item.id) latest.set(item.id, entry.value);
  return entry.value ?? latest.get(item.id);
}
