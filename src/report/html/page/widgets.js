// The small pieces by which every view shows a device or a drop.

/** @import { Device, Reason, Status } from "./data.js" */
/** @import { Load } from "./limits.js" */
import { addressOf } from "./address.js";
import { devicesLike } from "./data.js";
import { h } from "./dom.js";
import { counted, grouped, percent } from "./text.js";

/** From this share of a limit on, there is little room. */
const TIGHT = 0.95;
const NEAR_MISSES = 5;

/** @param {Device} device */
export const link = ({ id }) => h("a", { href: addressOf("device", id), title: id }, id);

/** @param {string} name */
export const dropLink = (name) => h("a", { href: addressOf("drop", name) }, name);

/**
 * @param {Node[]} nodes
 * @returns {(Node | string)[]}
 */
export const withCommas = (nodes) => nodes.flatMap((it) => [", ", it]).slice(1);

/**
 * A link to the list of a device's variant, or of those with its fault.
 * @param {Device} device
 * @param {string} text
 */
export const groupLink = ({ id }, text) =>
  h("a", { href: addressOf("devices", "", { like: id }) }, text);

/**
 * The first of a group by name, and a count of the others.
 * @param {Device[]} group
 */
export function label(group) {
  const more =
    group.length > 1 && h("small", {}, groupLink(group[0], `+${grouped(group.length - 1)}`));
  return h("span", { class: "label" }, h("b", {}, group[0].class), link(group[0]), more);
}

/** @param {Status} status */
export const badge = (status) => h("span", { class: "badge", "data-status": status }, status);

/**
 * Reasons differ in shape as well as in colour.
 * @param {Reason} reason
 */
export const mark = (reason) => h("i", { class: "mark", "data-reason": reason });

/** @param {Reason} reason */
export const namedMark = (reason) => h("span", { class: "reason" }, mark(reason), reason);

/**
 * A bar as long as the limit. What is over the limit is drawn in another colour.
 * @param {Load | null} load
 */
export function gauge(load) {
  if (!load) return null;
  const { share } = load;
  const state = share === null ? "open" : share > 1 ? "over" : share >= TIGHT ? "tight" : "";
  const filled = share !== null && h("i", { style: `width: ${100 * Math.min(share, 1 / share)}%` });
  return h(
    "div",
    { class: `gauge ${state}` },
    h("span", { class: "bar" }, filled),
    h("span", { class: "figures" }, h("b", {}, load.figure), ` ${load.rest}`),
    h("span", { class: "share" }, share === null ? "no limit" : percent(share, 1)),
  );
}

/**
 * What a view says in the place of a device that the report does not have.
 * @param {string} id
 */
export function unknownDevice(id) {
  const similar = devicesLike(id.replace(/[-_]/g, " "));
  const more =
    similar.length > NEAR_MISSES && `, and ${counted(similar.length - NEAR_MISSES, "other")}`;
  const hint = [" It has ", ...withCommas(similar.slice(0, NEAR_MISSES).map(link)), more, "."];
  return h(
    "p",
    { class: "card notice", role: "alert" },
    `This report has no device “${id}”.`,
    similar.length > 0 && hint,
  );
}
