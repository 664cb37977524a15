// The flat view: the level's sprites, as a game draws them.

/** @import { Item } from "./state.js" */
/** @import { Point } from "./camera.js" */
/** @import { Sprite } from "./art.js" */
import { factsOf, spriteOf } from "./art.js";
import { camera, toStage } from "./camera.js";
import { drawOrder, isInReach, state } from "./state.js";

/** The chosen device's pixels for a world unit. A cell is a whole number of them. */
export function devicePixels() {
  const { device, level } = state;
  return device ? Math.max(1, Math.round(level.cell * device.scale)) / level.cell : 0;
}

/**
 * Its left, top, right and bottom, in world units with the height taken from `y`.
 * @param {Item} item
 * @param {Sprite} sprite
 * @param {number} pixels As `devicePixels` gives them.
 */
function box({ at }, { size, anchor, isMirrored }, pixels) {
  const [x, y, across] = [at[0], at[1] - at[2], isMirrored ? 1 - anchor[0] : anchor[0]];
  if (!state.device) {
    const [left, top] = [x - across * size[0], y - anchor[1] * size[1]];
    return [left, top, left + size[0], top + size[1]];
  }
  const { scale } = state.device;
  const [width, height] = size.map((it) => Math.max(1, Math.round(it * scale)));
  // As the engine's `Level::px` has it, a half always rounds up.
  const left = Math.round(x * pixels + 1e-6) - Math.round(across * width);
  const top = Math.round(y * pixels + 1e-6) - Math.round(anchor[1] * height);
  return [left / pixels, top / pixels, (left + width) / pixels, (top + height) / pixels];
}

/**
 * @typedef {object} Piece
 * @property {Sprite} sprite
 * @property {boolean} stands
 * @property {number[]} edges As `box` gives them, but in whole pixels of the canvas, so that neighbours have no seam.
 */

/**
 * @param {Item} item
 * @param {Sprite} sprite
 * @returns {Piece}
 */
export function pieceOf(item, sprite) {
  const zoom = camera.zoom * devicePixelRatio;
  return {
    sprite,
    stands: factsOf(item).stands,
    edges: box(item, sprite, devicePixels()).map((it) => Math.round(it * zoom)),
  };
}

/** The pixel of the canvas at which the level's corner is. */
export const corner = () => toStage([0, 0]).map((it) => Math.round(it * devicePixelRatio));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Piece[]} pieces
 */
export function drawPieces(context, pieces) {
  const [x, y] = corner();
  context.save();
  context.setTransform(1, 0, 0, 1, x, y);
  for (const { sprite, edges } of pieces) {
    const [left, top, right, bottom] = edges;
    context.imageSmoothingEnabled =
      !(sprite.isSharp || state.device) || right - left < sprite.image.width;
    if (sprite.isMirrored) context.setTransform(-1, 0, 0, 1, x + left + right, y);
    context.drawImage(atSize(sprite.image, right - left), left, top, right - left, bottom - top);
    if (sprite.isMirrored) context.setTransform(1, 0, 0, 1, x, y);
  }
  context.restore();
}

/** @type {WeakMap<ImageBitmap, ImageBitmap>} */
const halves = new WeakMap();

/**
 * The image, halved for as long as it stays so wide. A canvas that shrinks by more skips pixels.
 * @param {ImageBitmap} image
 * @param {number} width
 * @returns {ImageBitmap}
 */
function atSize(image, width) {
  if (image.width < 2 * width || Math.min(image.width, image.height) < 2) return image;
  let half = halves.get(image);
  if (!half) {
    const canvas = new OffscreenCanvas(image.width >> 1, image.height >> 1);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    halves.set(image, (half = canvas.transferToImageBitmap()));
  }
  return atSize(half, width);
}

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/**
 * The uppermost object that has a pixel there.
 * @param {Point} point
 */
export function spriteAt(point) {
  const [origin, pixels] = [toStage([0, 0]), devicePixels()];
  const [x, y] = point.map((it, axis) => (it - origin[axis]) / camera.zoom);
  return drawOrder().findLast((item) => {
    const sprite = isInReach(item) && spriteOf(item);
    if (!sprite || !probe) return false;
    const [left, top, right, bottom] = box(item, sprite, pixels);
    if (x < left || x >= right || y < top || y >= bottom) return false;
    const [across, down] = [
      (sprite.isMirrored ? right - x : x - left) / (right - left),
      (y - top) / (bottom - top),
    ];
    probe.clearRect(0, 0, 1, 1);
    probe.drawImage(
      sprite.image,
      -Math.floor(across * sprite.image.width),
      -Math.floor(down * sprite.image.height),
    );
    return probe.getImageData(0, 0, 1, 1).data[3] > 32;
  });
}
