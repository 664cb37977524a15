// Loads an engine game's module. `engine/src/host/web/mod.rs` is the other side of it.

import { download } from "../loader.js";

/**
 * @typedef {object} Game What the module exports. An older engine lacks those that are optional.
 * @property {WebAssembly.Memory} memory
 * @property {(bytes: number) => number} reserve
 * @property {(pack: number, length: number) => number} start
 * @property {() => number} facts
 * @property {() => void} restart
 * @property {(finger: number, x: number, y: number) => void} touch
 * @property {(micros: number, buttons: number, tilt: number) => number} frame
 * @property {() => number} mix
 * @property {() => void} [reload_save]
 * @property {(width: number, height: number) => void} [resize]
 * @property {(controller: number, hasSensor: boolean) => void} [follow]
 * @property {() => number} [is_in_action]
 * @property {(second: number, third: number, fourth: number) => void} [hold_pads]
 */

/** Places and tilt go to the module as whole numbers, of which this many make one. */
export const UNIT = 1e4;

/** @type {Game} */
export let game;

/** @type {(at: number, length: number) => Uint8Array} */
export const bytes = (at, length) => new Uint8Array(game.memory.buffer, at, length);

/** @type {(at: number, length: number) => Uint32Array} */
export const words = (at, length) => new Uint32Array(game.memory.buffer, at, length);

/** @param {number} at */
const text = (at, length = 99) => new TextDecoder().decode(bytes(at, length)).split("\0")[0];

const imports = {
  /** @type {(at: number, length: number) => void} */
  event: (at, length) => dispatchEvent(new CustomEvent("dropfit", { detail: text(at, length) })),
  // Only the package that `dropfit probe` builds imports the rest.
  millis: () => performance.now(),
  gigabytes: () => /** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory,
  log: (/** @type {number} */ at) => console.log(text(at)),
};

/** Loads the package, and starts its game. */
export async function load() {
  const [module, pack] = await Promise.all([download(dropfit.wasm), download(dropfit.pack)]);
  const { instance } = await WebAssembly.instantiate(module, { page: imports });
  game = /** @type {Game} */ (/** @type {unknown} */ (instance.exports));
  const at = game.reserve(pack.length);
  bytes(at, pack.length).set(pack);
  const error = game.start(at, pack.length);
  if (error) throw Error(text(error));
}
