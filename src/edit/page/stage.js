// The canvases between the panels, and the line under them. They are drawn at most once a frame.

/** @import { Gesture } from "./tools.js" */
/** @import { Point } from "./camera.js" */
import { spriteOf } from "./art.js";
import { canvas as below, drawBackdrop, forget } from "./backdrop.js";
import { camera, hold, toLevel, zoomBy } from "./camera.js";
import { drawPieces, pieceOf } from "./flat.js";
import { drawOverlay, overlay, remark } from "./overlay.js";
import * as solid from "./solid.js";
import { drawOrder, emit, on, state } from "./state.js";
import { hover, press } from "./tools.js";
import { counted, fill, h } from "./widgets.js";

const HINTS = {
  select: "Click or drag a box to select, and drag to move. Shift adds.",
  place: "Click or drag to place. Shift fills a box, and Ctrl replaces what is there.",
  erase: "Click or drag to erase.",
};

const above = h("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (above.getContext("2d"));
export const stage = h(
  "main",
  { class: "stage", tabindex: "0", "aria-label": "The level" },
  below,
  solid.canvas,
  above,
);
export const status = h("footer", { class: "status" });

/** @type {Point | null} */
let pointer = null;
/** @type {Gesture | undefined} */
let gesture;
let isSpaceDown = false;
let isDue = false;

export const isDragging = () => Boolean(gesture);

/** The place under the pointer, if that is on the stage. */
export const pointedAt = () => pointer && toLevel(pointer);

/** Ends any drag, and keeps nothing that it has not committed. */
export function stopDragging() {
  gesture = undefined;
  overlay.box = state.draft = null;
  emit("stage");
}

function draw() {
  isDue = false;
  if (!gesture) hover(pointer);
  drawBackdrop();
  context.reset();
  const brush = gesture ? [] : overlay.ghosts.map((it) => it.item);
  solid.canvas.hidden = !camera.isSolid;
  if (camera.isSolid) solid.drawShapes([...drawOrder(), ...brush]);
  for (const item of camera.isSolid ? [] : brush) {
    const sprite = spriteOf(item);
    if (sprite) drawPieces(Object.assign(context, { globalAlpha: 0.75 }), [pieceOf(item, sprite)]);
  }
  Object.assign(context, { globalAlpha: 1 }).scale(devicePixelRatio, devicePixelRatio);
  drawOverlay(context);

  const { level, selection, tool } = state;
  const cell = pointedAt()?.map((it) => Math.floor(it / level.cell));
  const moves = camera.isSolid ? "The right button turns the view." : "The right button pans.";
  stage.style.cursor = isSpaceDown ? "grab" : tool === "select" ? "" : "crosshair";
  fill(
    status,
    h("span", { "data-tone": remark.tone }, remark.text || `${HINTS[tool]} ${moves}`),
    cell ? h("span", {}, `Cell ${cell.join(", ")}`) : null,
    h(
      "span",
      {},
      `${selection.size ? `${selection.size} of ` : ""}${counted(drawOrder().length, "object")}`,
    ),
    h("span", {}, `${Math.round(camera.zoom * 100)}%`),
  );
}

for (const event of /** @type {const} */ (["state", "art", "stage"])) {
  on(event, () => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  });
}

export function measure() {
  camera.size = [stage.clientWidth, stage.clientHeight];
  const [width, height] = camera.size.map((it) => Math.round(it * devicePixelRatio));
  for (const canvas of [below, solid.canvas, above]) Object.assign(canvas, { width, height });
  forget();
  draw();
}
new ResizeObserver(measure).observe(stage);

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

stage.oncontextmenu = (event) => event.preventDefault();
stage.onpointerdown = (event) => {
  if (gesture) return;
  // A field that is being typed in applies to what is selected now.
  stage.focus();
  stage.setPointerCapture(event.pointerId);
  gesture = press(event, (pointer = pointOf(event)), isSpaceDown);
  emit("stage");
};
stage.onpointermove = (event) => {
  pointer = pointOf(event);
  gesture?.move(pointer);
  emit("stage");
};
stage.onpointerup = () => {
  gesture?.end?.();
  stopDragging();
};
stage.onpointercancel = stopDragging;
stage.onpointerleave = () => {
  pointer = null;
  emit("stage");
};
stage.onwheel = (event) => {
  event.preventDefault();
  const [point, pixels] = [pointOf(event), event.deltaMode ? 30 : 1];
  // A pinch on a touchpad comes with Ctrl, and in small steps.
  if (event.shiftKey || event.deltaX)
    hold(toLevel(point), [point[0] - event.deltaX * pixels, point[1] - event.deltaY * pixels]);
  else
    zoomBy(
      Math.exp(-Math.max(-40, Math.min(40, event.deltaY * pixels)) / (event.ctrlKey ? 100 : 200)),
      point,
    );
};
for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  addEventListener(type, (event) => {
    if (event.key !== " " || (event.target instanceof HTMLInputElement && type === "keydown"))
      return;
    // Over the stage, it must not press the button that was last clicked.
    if (pointer) event.preventDefault();
    isSpaceDown = type === "keydown";
    emit("stage");
  });
}
addEventListener("blur", () => (isSpaceDown = false));
