// The drops that a device made: why, and what each saves.

/** @import { Device, Reason, Saves } from "./data.js" */
/** @import { Column } from "./listing.js" */
import { effects, reasonFor, report, savesOf } from "./data.js";
import { h, panel } from "./dom.js";
import { paged, table } from "./listing.js";
import { counted, grouped } from "./text.js";
import { dropLink, namedMark } from "./widgets.js";

/** @typedef {{device: Device, drop: string, reason: Reason}} Loss */

const LOSSES_A_PAGE = 50;

/** @param {Device} device */
export function lossesOf(device) {
  const losses = report.losses[device.dropped].map(([drop, reason]) => ({ device, drop, reason }));
  if (losses.length === 0) return null;
  const first = { name: "Drop", cell: (/** @type {Loss} */ it) => dropLink(it.drop) };
  const title = `It made ${counted(losses.length, "drop")}, the most missed first`;
  return panel("losses", title, lossTable(first, losses.reverse()));
}

/**
 * @param {Column<Loss>} first
 * @param {Loss[]} losses
 */
export function lossTable(first, losses) {
  /**
   * @param {string} name
   * @param {"bytes" | "memory" | "work"} key
   * @returns {Column<Loss>[]}
   */
  const saving = (name, key) =>
    losses.some((it) => savesOf(it.device, it.drop)?.[key] !== undefined)
      ? [{ name, class: "number saving", cell: (it) => saved(savesOf(it.device, it.drop), key) }]
      : [];
  /** @type {Column<Loss>[]} */
  const columns = [
    first,
    { name: "For", cell: (it) => namedMark(it.reason) },
    { name: "Because", class: "prose", cell: because },
    ...saving("Bytes saved", "bytes"),
    ...saving("Memory saved", "memory"),
    ...saving("Work saved", "work"),
  ];
  /** @param {Loss[]} page */
  const draw = (page) => h("div", { class: "losses" }, table(columns, page));
  return paged(losses, LOSSES_A_PAGE, draw, "drops-page");
}

/**
 * @param {Saves | undefined} saves
 * @param {"bytes" | "memory" | "work"} key
 */
function saved(saves, key) {
  const figure = saves?.[key];
  if (figure === undefined) return null;
  return `${saves?.margin ? "about " : ""}${grouped(figure)}`;
}

/** @param {Loss} loss */
function because({ device, drop, reason }) {
  if (reason === "profile") return "The profile asks for it.";
  const lacked = effects.get(drop)?.unless;
  if (reason === "capability" && lacked === "pixels") return "The handset does the drawing.";
  if (reason === "capability" && lacked) return `The device has no ${lacked}.`;

  const saves = savesOf(device, drop);
  const about = saves?.margin ? "about " : "";
  const [bytes, memory] = [
    (device.bytes ?? 0) + (saves?.bytes ?? 0),
    (device.memory ?? 0) + (saves?.memory ?? 0),
  ];
  if (reason === "size" && saves && device.budget !== null && bytes > device.budget) {
    return `With it, the package is ${about}${counted(bytes - device.budget, "byte")} over its budget.`;
  }
  if (
    reason === "memory" &&
    device.memoryLimit !== null &&
    saves?.memory &&
    memory > device.memoryLimit
  ) {
    return `With it, the game is ${about}${counted(memory - device.memoryLimit, "byte")} over its memory.`;
  }
  if (reason === "speed" && saves?.fps !== undefined) {
    return `With it, the game reaches ${grouped(saves.fps)} fps, and needs ${device.minFps}.`;
  }

  for (const [other, { takes, overrides }] of [...effects].reverse()) {
    if (takes?.includes(drop) && reasonFor(device, other)) return `It goes with ${other}.`;
    if (overrides?.includes(drop) && reasonFor(device, other)) return `${other} goes further.`;
  }
  if (reason === "memory" || reason === "speed")
    return `The device's ${reason} level is ${device.levels[reason]}.`;
  return reason === "size" ? "The budget has no room for it." : null;
}
