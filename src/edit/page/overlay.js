// What the stage shows beside the art: the level's ground, its grid, markers, and what a tool is doing.

/** @import { Item } from "./state.js" */
/** @import { Point } from "./camera.js" */
/** @import { Verdict } from "./grid.js" */
import { camera, toLevel, toStage } from "./camera.js";
import { devicePixels } from "./flat.js";
import { footprint } from "./grid.js";
import { drawOrder, isInReach, isShown, state } from "./state.js";

const TONES = { good: "#52cf92", doubt: "#f0b454", bad: "#ff5f6e", selected: "#5b9bff" };
const MARKER_RADIUS = 8;

/** What the status line says of the pointer. */
export const remark = { text: "", tone: "" };

export const overlay = {
  /** @type {{item: Item, tone: Verdict["tone"]}[]} What would be placed, or is being moved. */
  ghosts: [],
  /** @type {[Point, Point] | null} */
  box: null,
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} points
 */
function trace(context, [first, ...rest]) {
  context.moveTo(...first);
  [...rest, first].forEach((it) => context.lineTo(...it));
}

/**
 * A box of cells, at a height.
 * @param {{left: number, top: number, width: number, depth: number}} box
 * @param {number} z
 */
function corners({ left, top, width, depth }, z) {
  const [[x, y, right, bottom], { cell }] = [[left, top, left + width, top + depth], state.level];
  return [
    [x, y],
    [right, y],
    [right, bottom],
    [x, bottom],
  ].map(([x, y]) => toStage([x * cell, y * cell, z]));
}

/** @param {CanvasRenderingContext2D} context */
function traceLevel(context) {
  context.beginPath();
  trace(
    context,
    corners({ left: 0, top: 0, width: state.level.size[0], depth: state.level.size[1] }, 0),
  );
}

/** @param {CanvasRenderingContext2D} context */
export function drawGround(context) {
  traceLevel(context);
  context.fillStyle = "#262c39";
  context.fill();
}

/** @param {CanvasRenderingContext2D} context */
export function drawGrid(context) {
  const [{ size, cell }, [width, height]] = [state.level, camera.size];
  if (!state.snaps || cell * camera.zoom < 8) return;
  const seen = [
    toLevel([0, 0]),
    toLevel([width, 0]),
    toLevel([0, height]),
    toLevel([width, height]),
  ];
  const [columns, rows] = [0, 1].map((axis) => [
    Math.max(0, Math.floor(Math.min(...seen.map((it) => it[axis])) / cell)),
    Math.min(size[axis], Math.ceil(Math.max(...seen.map((it) => it[axis])) / cell)),
  ]);
  /** @param {number[][]} ends */
  const line = (ends) => {
    const [from, to] = ends.map(([x, y]) =>
      toStage([x * cell, y * cell]).map(
        (it) => (Math.round(it * devicePixelRatio) + 0.5) / devicePixelRatio,
      ),
    );
    context.beginPath();
    context.moveTo(from[0], from[1]);
    context.lineTo(to[0], to[1]);
    context.stroke();
  };
  Object.assign(context, { strokeStyle: "#8893a838", lineWidth: 1 });
  for (let x = columns[0]; x <= columns[1]; x++) line(rows.map((y) => [x, y]));
  for (let y = rows[0]; y <= rows[1]; y++) line(columns.map((x) => [x, y]));
}

/** @param {CanvasRenderingContext2D} context */
export function drawOverlay(context) {
  const items = drawOrder();
  const moved = new Set(overlay.ghosts.map((it) => it.item.id));
  drawFootprints(
    context,
    items.filter((it) => state.selection.has(it.id) && !moved.has(it.id)),
    TONES.selected,
  );
  for (const [tone, color] of Object.entries(TONES)) {
    drawFootprints(
      context,
      overlay.ghosts.filter((it) => it.tone === tone).map((it) => it.item),
      color,
    );
  }
  items.filter((it) => !it.asset && isShown(it)).forEach((it) => drawMarker(context, it));
  if (overlay.box) {
    const [[x, y], [right, bottom]] = overlay.box;
    Object.assign(context, {
      strokeStyle: TONES.selected,
      fillStyle: `${TONES.selected}28`,
      lineWidth: 1,
    });
    context.fillRect(x, y, right - x, bottom - y);
    context.strokeRect(x, y, right - x, bottom - y);
  }
  if (!camera.isSolid) drawScreen(context);
}

/**
 * One that is in the air has a line down to the ground.
 * @param {CanvasRenderingContext2D} context
 * @param {Item[]} items
 * @param {string} color
 */
function drawFootprints(context, items, color) {
  Object.assign(context, {
    strokeStyle: color,
    fillStyle: `${color}38`,
    lineWidth: items.length > 200 ? 1 : 2,
  });
  for (const item of items) {
    context.beginPath();
    trace(context, corners(footprint(item), item.at[2]));
    context.fill();
    if (item.at[2]) trace(context, [toStage(item.at), toStage(item.at.slice(0, 2))]);
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Item} item
 */
function drawMarker(context, { at, parameters = {} }) {
  const [[x, y], size] = [toStage(at), MARKER_RADIUS];
  Object.assign(context, {
    strokeStyle: "#11141a",
    fillStyle: "#d9a8ff",
    lineWidth: 3,
    lineJoin: "round",
  });
  context.beginPath();
  trace(context, [
    [x, y - size],
    [x + size, y],
    [x, y + size],
    [x - size, y],
  ]);
  context.stroke();
  context.fill();
  label(context, `${parameters.name ?? ""}`, [x + size + 4, y + 4]);
}

/**
 * As much as the chosen device's screen shows at once.
 * @param {CanvasRenderingContext2D} context
 */
function drawScreen(context) {
  if (!state.device) return;
  const { id, screen } = state.device;
  const [width, height] = screen.map((it) => (it / devicePixels()) * camera.zoom);
  const [left, top] = [(camera.size[0] - width) / 2, (camera.size[1] - height) / 2];
  for (const [strokeStyle, lineWidth] of [
    ["#11141a", 4],
    ["#ffffff", 2],
  ]) {
    Object.assign(context, { strokeStyle, lineWidth }).strokeRect(left, top, width, height);
  }
  label(context, `${id}, ${screen.join("×")}`, [left + 8, top + 18]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {Point} point
 */
function label(context, text, point) {
  Object.assign(context, {
    font: "600 12px system-ui",
    strokeStyle: "#11141a",
    fillStyle: "#fff",
    lineWidth: 3,
    lineJoin: "round",
  });
  context.strokeText(text, ...point);
  context.fillText(text, ...point);
}

/** @param {Point} point */
export const markerAt = ([x, y]) =>
  drawOrder().findLast((item) => {
    if (item.asset || !isInReach(item)) return false;
    const at = toStage(item.at);
    return Math.hypot(at[0] - x, at[1] - y) <= MARKER_RADIUS + 2;
  });
