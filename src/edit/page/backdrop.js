// The lowest canvas: the ground, the grid and the flat view's sprites. A large level stays quick
// because the canvas is kept from frame to frame, and only what has changed is drawn again.

/** @import { Item } from "./state.js" */
/** @import { Piece } from "./flat.js" */
import { facts, spriteOf } from "./art.js";
import { camera } from "./camera.js";
import { corner, drawPieces, pieceOf } from "./flat.js";
import { drawGrid, drawGround } from "./overlay.js";
import { drawOrder, isShown, state } from "./state.js";

const BACKGROUND = "#11141a";

export const canvas = document.createElement("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** What the canvas shows. `view` holds all that changes every pixel. */
let drawn = { view: "", corner: [0, 0], pieces: /** @type {Map<Item, Piece>} */ (new Map()) };

/** For when its pixels have been lost. */
export const forget = () => (drawn.view = "");
canvas.addEventListener("contextrestored", forget);

export function drawBackdrop() {
  const [{ width, height }, { level, snaps, device }, [x, y]] = [canvas, state, corner()];
  const view = JSON.stringify([
    camera.isSolid ? camera : camera.zoom,
    level.size,
    level.cell,
    snaps,
    device?.scale,
    // They say what stands above the grid.
    facts.answers,
  ]);
  const earlier = view === drawn.view ? drawn.pieces : new Map();
  /** @type {Map<Item, Piece>} */
  const pieces = new Map();
  /** @type {Piece[]} */
  const changed = [];
  for (const item of camera.isSolid ? [] : drawOrder()) {
    const [sprite, known] = [isShown(item) && spriteOf(item), earlier.get(item)];
    if (!sprite) continue;
    const piece = known?.sprite === sprite ? known : pieceOf(item, sprite);
    if (piece === known) earlier.delete(item);
    else changed.push(piece);
    pieces.set(item, piece);
  }

  const [across, down] = [x - drawn.corner[0], y - drawn.corner[1]];
  if (view !== drawn.view) redraw([0, 0, width, height], pieces);
  else {
    if (across || down) context.drawImage(canvas, across, down);
    redraw(across > 0 ? [0, 0, across, height] : [width + across, 0, width, height], pieces);
    redraw(down > 0 ? [0, 0, width, down] : [0, height + down, width, height], pieces);
    redraw(
      around([...changed, ...earlier.values()]).map((it, side) => it + [x, y][side % 2]),
      pieces,
    );
  }
  drawn = { view, corner: [x, y], pieces };
}

/** @param {Piece[]} pieces */
const around = (pieces) =>
  [Math.min, Math.min, Math.max, Math.max].map((outer, side) =>
    pieces.reduce((edge, it) => outer(edge, it.edges[side]), outer()),
  );

/**
 * @param {number[]} edges Those of a box of the canvas.
 * @param {Map<Item, Piece>} pieces
 */
function redraw(edges, pieces) {
  const [left, top, right, bottom] = edges.map((it, side) =>
    Math.min(Math.max(it, 0), side % 2 ? canvas.height : canvas.width),
  );
  if (left >= right || top >= bottom) return;
  // The grid lies on the ground, under the first thing that stands there.
  const [[x, y], under, over] = [
    corner(),
    /** @type {Piece[]} */ ([]),
    /** @type {Piece[]} */ ([]),
  ];
  let list = under;
  for (const piece of pieces.values()) {
    if (piece.stands) list = over;
    const { edges } = piece;
    if (edges[0] + x < right && edges[2] + x > left && edges[1] + y < bottom && edges[3] + y > top)
      list.push(piece);
  }
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  Object.assign(context, { fillStyle: BACKGROUND }).fill();
  context.scale(devicePixelRatio, devicePixelRatio);
  drawGround(context);
  drawPieces(context, under);
  drawGrid(context);
  drawPieces(context, over);
  context.restore();
}
