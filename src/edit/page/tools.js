// What the pointer does on the stage. A press starts a gesture, which follows it until it is let go.

/** @import { Item } from "./state.js" */
/** @import { Point } from "./camera.js" */
import { camera, hold, orbit, toLevel, toStage } from "./camera.js";
import { replacing, unselected } from "./edits.js";
import { spriteAt } from "./flat.js";
import { Ground, isOnGrid, shifted, snapped } from "./grid.js";
import { markerAt, overlay, remark } from "./overlay.js";
import { between, brushAt, filling, painting } from "./placing.js";
import { shapeAt } from "./solid.js";
import { changed, commit, isInReach, layerOf, on, selected, set, state } from "./state.js";
import { tell } from "./widgets.js";

/** @typedef {{move: (point: Point) => void, end?: () => void}} Gesture */

/** A press that moves fewer pixels than this is a click. */
const LEAST_DRAG = 4;

/** @param {Point} point */
const itemAt = (point) => markerAt(point) ?? (camera.isSolid ? shapeAt(point) : spriteAt(point));

/**
 * @param {PointerEvent} event
 * @param {Point} point
 * @param {boolean} isPanning
 * @returns {Gesture | undefined}
 */
export function press(event, point, isPanning) {
  if (event.button === 2 && camera.isSolid && !event.shiftKey) return orbiting(point);
  if (event.button !== 0 || isPanning) {
    const place = toLevel(point);
    return { move: (to) => hold(place, to) };
  }
  if (event.altKey) {
    const item = itemAt(point);
    if (item)
      set({
        tool: "place",
        selection: new Set(),
        brush: changed(item, { id: 0, origin: undefined }),
      });
    return undefined;
  }
  if (state.tool === "erase") return erasing(point);
  if (state.tool === "place")
    return (event.shiftKey ? filling : painting)(point, event.ctrlKey || event.metaKey);
  const item = itemAt(point);
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  return item && !adds ? moving(point, item) : boxing(point, adds, item);
}

/** @type {{objects: Item[], ground: Ground} | undefined} */
let known;
on("art", () => (known = undefined));

/** @param {Point | null} point Where the pointer is, with no button down. */
export function hover(point) {
  overlay.ghosts = [];
  Object.assign(remark, { text: "", tone: "" });
  if (point && state.tool === "place") {
    const [{ objects }, item] = [state.level, brushAt(toLevel(point, state.brush.at[2]))];
    if (known?.objects !== objects) known = { objects, ground: new Ground(objects) };
    const { tone, reason } = known.ground.judge(item);
    overlay.ghosts = [{ item, tone }];
    Object.assign(remark, { text: reason, tone });
  } else if (point && !camera.isSolid) {
    const item = itemAt(point);
    if (item) remark.text = `${item.asset ?? "A marker"}, on layer ${layerOf(item)}`;
  }
}

/**
 * @param {Point} from
 * @returns {Gesture}
 */
const orbiting = (from) => ({
  move(to) {
    orbit([to[0] - from[0], to[1] - from[1]]);
    from = to;
  },
});

/**
 * It keeps to the layer of the first object that it meets, so that the ground under that stays.
 * @param {Point} last
 * @returns {Gesture}
 */
function erasing(last) {
  /** @type {number | undefined} */
  let layer;
  /** @param {Point} point */
  const erase = (point) => {
    const item = itemAt(point);
    layer ??= item && layerOf(item);
    if (item && layerOf(item) === layer)
      state.draft = (state.draft ?? state.level.objects).filter((it) => it !== item);
  };
  erase(last);
  return {
    move(point) {
      (camera.isSolid ? [point] : between(last, point, 4)).forEach(erase);
      last = point;
    },
    end: () => state.draft && commit({ objects: state.draft }, new Set()),
  };
}

/**
 * @param {Point} start
 * @param {Item} held
 * @returns {Gesture}
 */
function moving(start, held) {
  if (!state.selection.has(held.id)) set({ selection: new Set([held.id]) });
  const [items, from] = [selected(), toLevel(start, held.at[2])];
  /** @type {Ground | undefined} */
  let ground;
  let moved = items;
  return {
    move(point) {
      if (!ground && Math.hypot(point[0] - start[0], point[1] - start[1]) < LEAST_DRAG) return;
      const others = (ground ??= new Ground(unselected()));
      const by = toLevel(point, held.at[2]).map((it, axis) => it - from[axis]);
      // Of several, those on the grid stay on it, whichever one is held.
      const leader = isOnGrid(held) ? held : (items.find(isOnGrid) ?? held);
      const to = state.snaps ? snapped(shifted(leader, by)) : shifted(leader, by);
      moved = items.map((it) => shifted(it, [to.at[0] - leader.at[0], to.at[1] - leader.at[1]]));
      const verdicts = moved.map((it) => others.judge(it));
      overlay.ghosts = moved.map((item, at) => ({ item, tone: verdicts[at].tone }));
      const { reason, tone } =
        verdicts.find((it) => it.tone === "bad") ??
        verdicts.find((it) => it.tone === "doubt") ??
        verdicts[0];
      Object.assign(remark, { text: reason, tone });
      state.draft = replacing(moved);
    },
    end() {
      if (!ground) return set({ selection: new Set([held.id]) });
      if (remark.tone === "bad") tell(remark.text);
      else if (`${moved[0].at}` !== `${items[0].at}`) commit({ objects: replacing(moved) });
    },
  };
}

/**
 * Selects what stands in a box. A click on an object adds it to the selection, or takes it out.
 * @param {Point} start
 * @param {boolean} adds
 * @param {Item | undefined} clicked
 * @returns {Gesture}
 */
function boxing(start, adds, clicked) {
  const selection = new Set(adds ? state.selection : []);
  return {
    move(point) {
      if (overlay.box || Math.hypot(point[0] - start[0], point[1] - start[1]) >= LEAST_DRAG)
        overlay.box = [start, point];
    },
    end() {
      const [, end] = overlay.box ?? [];
      /** @param {Item} item */
      const isInside = (item) =>
        end && toStage(item.at).every((it, axis) => (it - start[axis]) * (it - end[axis]) <= 0);
      state.level.objects
        .filter((it) => isInReach(it) && isInside(it))
        .forEach((it) => selection.add(it.id));
      if (!end && clicked && !selection.delete(clicked.id)) selection.add(clicked.id);
      set({ selection });
    },
  };
}
