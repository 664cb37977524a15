// How near a device is to each of its three limits.

/** @import { Device } from "./data.js" */
import { grouped } from "./text.js";

/**
 * @typedef {object} Load
 * @property {string} figure
 * @property {string} rest What follows the figure: the limit, and the unit.
 * @property {number} amount What orders the devices that have no limit.
 * @property {number | null} share Of the limit, if there is one.
 */

/** Each gives null for a device of which it is not known. */
export const LIMITS = {
  /** @param {Device} device */
  size({ bytes, budget, budgetOn }) {
    const units = { package: "bytes", unpacked: "bytes unpacked" };
    const isServed = budgetOn === "gzip" || budgetOn === "brotli";
    return ceiling(bytes, budget, isServed ? `bytes with ${budgetOn}` : units[budgetOn]);
  },

  /** @param {Device} device */
  memory: ({ memory, memoryLimit }) => ceiling(memory, memoryLimit, "bytes"),

  /**
   * @param {Device} device
   * @returns {Load | null}
   */
  speed({ work, workLimit, fps, minFps }) {
    if (work === null || workLimit === null || fps === null || minFps === null) return null;
    const rest = `fps, needs ${grouped(minFps)}`;
    return { figure: grouped(fps), rest, amount: -fps, share: work / workLimit };
  },
};

/**
 * @param {number | null} amount
 * @param {number | null} limit
 * @param {string} unit
 * @returns {Load | null}
 */
function ceiling(amount, limit, unit) {
  if (amount === null) return null;
  return {
    // These two are read for a screenful of devices, and the share for all.
    get figure() {
      return grouped(amount);
    },
    get rest() {
      return limit === null ? unit : `of ${grouped(limit)} ${unit}`;
    },
    amount,
    share: limit === null ? null : amount / limit,
  };
}

/**
 * The limit of which a device uses the largest share. That is 0 if it has none.
 * @param {Device} device
 */
export function nearestLimit(device) {
  const shares = Object.entries(LIMITS).map(([name, of]) => ({
    name,
    share: of(device)?.share ?? 0,
  }));
  return shares.reduce((most, it) => (it.share > most.share ? it : most));
}
