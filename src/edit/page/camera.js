// From the level's places to the stage's pixels, and back. Neither view has perspective.

import { emit, state } from "./state.js";

/** @typedef {[number, number]} Point */

export const camera = {
  isSolid: false,
  /** @type {Point} The place on the ground that is in the middle of the stage. */
  centre: [0, 0],
  zoom: 1,
  /** These two count only in three dimensions, and are in radians. */
  yaw: -0.5,
  pitch: 0.6,
  /** @type {Point} */
  size: [1, 1],
};

/** The flat view shows the ground and the heights both at their full size, as a game does. */
export function angles() {
  const { isSolid, yaw, pitch } = camera;
  if (!isSolid) return { cosine: 1, sine: 0, ground: 1, rise: 1 };
  return {
    cosine: Math.cos(yaw),
    sine: Math.sin(yaw),
    ground: Math.sin(pitch),
    rise: Math.cos(pitch),
  };
}

/**
 * @param {number[]} place
 * @returns {Point}
 */
export function toStage([x, y, z = 0]) {
  const [{ cosine, sine, ground, rise }, { centre, zoom, size }] = [angles(), camera];
  const [right, down] = [x - centre[0], y - centre[1]];
  return [
    (right * cosine - down * sine) * zoom + size[0] / 2,
    ((right * sine + down * cosine) * ground - z * rise) * zoom + size[1] / 2,
  ];
}

/**
 * The place at a height that is seen at a `point` of the stage.
 * @param {Point} point
 * @param {number} z
 * @returns {Point}
 */
export function toLevel(point, z = 0) {
  const [{ cosine, sine, ground, rise }, { centre, zoom, size }] = [angles(), camera];
  const across = (point[0] - size[0] / 2) / zoom;
  const nearer = ((point[1] - size[1] / 2) / zoom + z * rise) / ground;
  return [centre[0] + across * cosine + nearer * sine, centre[1] - across * sine + nearer * cosine];
}

/**
 * Moves so that a `place` on the ground is seen at a `point`.
 * @param {Point} place
 * @param {Point} point
 */
export function hold(place, point) {
  const now = toLevel(point);
  camera.centre = [camera.centre[0] + place[0] - now[0], camera.centre[1] + place[1] - now[1]];
  // With the level's corner on a whole pixel, what was drawn before a pan lines up with what is drawn after.
  const [x, y] = toStage([0, 0]).map(
    (it) => (it - Math.round(it * devicePixelRatio) / devicePixelRatio) / camera.zoom,
  );
  if (!camera.isSolid) camera.centre = [camera.centre[0] + x, camera.centre[1] + y];
  emit("stage");
}

/**
 * @param {number} factor
 * @param {Point} point It stays where it is.
 */
export function zoomBy(factor, point = [camera.size[0] / 2, camera.size[1] / 2]) {
  const place = toLevel(point);
  camera.zoom = Math.min(Math.max(camera.zoom * factor, 0.005), 32);
  hold(place, point);
}

/** @param {Point} pixels */
export function orbit([across, down]) {
  camera.yaw -= across / 150;
  camera.pitch = Math.min(Math.max(camera.pitch + down / 150, 0.1), Math.PI / 2);
  emit("stage");
}

export function showAll() {
  const [width, depth] = state.level.size.map((it) => it * state.level.cell);
  Object.assign(camera, { centre: [width / 2, depth / 2], zoom: 1 });
  const corners = [toStage([0, 0]), toStage([width, 0])];
  const reach = [0, 1].map((axis) =>
    Math.max(...corners.map((it) => Math.abs(it[axis] / camera.size[axis] - 0.5))),
  );
  zoomBy(0.45 / Math.max(...reach));
}
