// The view in three dimensions: the level as `dropfit export` writes it.

/** @import { Item } from "./state.js" */
/** @import { Point } from "./camera.js" */
/** @import { Surface } from "./shapes.js" */
import { Store, facts } from "./art.js";
import { angles, camera } from "./camera.js";
import { Painter } from "./shapes.js";
import { drawOrder, isInReach, isShown, layerOf, poseOf, state } from "./state.js";

/** Keeps the flat cards of two layers from flickering, in world units. */
const LAYER_LIFT = 0.05;

export const canvas = document.createElement("canvas");

/** @type {{painter: Painter, shapes: Store<Surface[]>} | undefined} */
let started;

/** Tells whether the browser can show it. */
export function start() {
  const gl = !started && canvas.getContext("webgl2");
  if (gl) {
    const painter = new Painter(gl);
    started = { painter, shapes: new Store((query) => painter.load(query)) };
  }
  return Boolean(started);
}

/**
 * @param {Item[]} items
 * @param {boolean} isNaming Whether each is drawn in the colour of its place in the list, from 1.
 */
export function drawShapes(items, isNaming = false) {
  if (!started) return;
  const [{ painter, shapes }, { gl }] = [started, started.painter];
  /** @type {Map<Surface[], number[]>} */
  const batches = new Map();
  for (const [number, item] of items.entries()) {
    const { asset, frame, at } = item;
    const known = asset && isShown(item) && facts.get({ asset }).value;
    if (!known) continue;
    // A card's picture is turned and scaled already.
    const [pose, { isModel }] = [poseOf(item), known];
    const surfaces = shapes.get({ asset, frame, ...(!isModel && pose) }).value;
    if (!surfaces) continue;
    const [turn, scale] = isModel ? [(pose.turn * Math.PI) / 180, pose.percent / 100] : [0, 1];
    if (!batches.has(surfaces)) batches.set(surfaces, []);
    batches
      .get(surfaces)
      ?.push(at[0], at[2] + layerOf(item) * LAYER_LIFT, at[1], turn, scale, number + 1);
  }

  gl.viewport(0, 0, canvas.width, canvas.height);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.uniformMatrix4fv(painter.uniform("view"), false, view());
  gl.uniform1i(painter.uniform("isNaming"), Number(isNaming));
  for (const blends of [false, true]) {
    for (const [surfaces, instances] of batches) {
      const drawn = surfaces.filter((it) => (it.material.alphaMode === "BLEND") === blends);
      drawn.forEach((it) => painter.draw(it, new Float32Array(instances)));
    }
  }
}

/** The camera's `toStage` as a matrix, with a depth. */
function view() {
  const [{ cosine, sine, ground, rise }, { centre, zoom, size }, { level }] = [
    angles(),
    camera,
    state,
  ];
  const reach = Math.hypot(...level.size) * level.cell + Math.hypot(...centre) + 4096;
  const [across, up, away] = [(2 * zoom) / size[0], (2 * zoom) / size[1], -1 / reach];
  const x = [cosine * across, -sine * ground * up, sine * rise * away, 0];
  const z = [-sine * across, -cosine * ground * up, cosine * rise * away, 0];
  const shift = [0, 1, 2].map((it) => -x[it] * centre[0] - z[it] * centre[1]);
  return [...x, 0, rise * up, ground * away, 0, ...z, ...shift, 1];
}

/**
 * The nearest object there. The stage must be drawn again after this.
 * @param {Point} point
 */
export function shapeAt([x, y]) {
  const [items, gl, pixels] = [
    drawOrder().filter(isInReach),
    started?.painter.gl,
    new Uint8Array(36),
  ];
  if (!gl) return undefined;
  drawShapes(items, true);
  const [column, row] = [x * devicePixelRatio - 1, canvas.height - y * devicePixelRatio - 1];
  gl.readPixels(column, row, 3, 3, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  // A pixel on an edge mixes two numbers, so the commonest one around it counts.
  const numbers = Array.from(new Uint32Array(pixels.buffer), (it) =>
    it >>> 24 === 255 ? it & 0xffffff : 0,
  );
  /** @param {number} number */
  const count = (number) => numbers.filter((it) => it === number).length;
  return items[numbers.reduce((a, b) => (count(b) > count(a) ? b : a), numbers[4]) - 1];
}
