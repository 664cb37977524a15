// The report that the page carries, as `../data.rs` lays it out.

import { nearestLimit } from "./limits.js";

/**
 * @typedef {"planned" | "ok" | "over-budget" | "failed" | "skipped"} Status
 * @typedef {"profile" | "capability" | "memory" | "speed" | "size"} Reason
 *
 * @typedef {object} Device
 * @property {string} id
 * @property {string | null} name
 * @property {string | null} screen
 * @property {string} class
 * @property {Status} status
 * @property {Record<"memory" | "speed" | "size", number | null>} levels
 * @property {number} dropped A position in the report's `losses`.
 * @property {number} saves A position in the report's `saves`.
 * @property {number | null} package A position in the report's `packages`.
 * @property {number | null} bytes The size that the budget applies to.
 * @property {number | null} budget
 * @property {"package" | "unpacked" | "gzip" | "brotli"} budgetOn
 * @property {number | null} memory
 * @property {number | null} memoryLimit
 * @property {number | null} work
 * @property {number | null} workLimit
 * @property {number | null} fps
 * @property {number | null} minFps
 * @property {"size" | "memory" | "speed" | null} over
 * @property {{name: string, bytes: number}[]} largest
 * @property {string | null} fault Why it has no package.
 *
 * @typedef {object} Package
 * @property {string | null} path None if it is over a limit.
 * @property {number} bytes
 * @property {number[]} parts Positions in the report's `parts`.
 * @property {number[]} sizes The bytes of each of them.
 * @property {number[] | null} unpacked The same before compression.
 * @property {string | null} thumbnail A PNG file, in base 64.
 *
 * @typedef {{bytes: number, margin?: number, memory?: number, work?: number, fps?: number}} Saves
 *
 * @typedef {object} Effect What a drop does.
 * @property {string} [unless]
 * @property {string[]} [features]
 * @property {string[]} [takes]
 * @property {string[]} [overrides]
 * @property {string[]} [assets]
 * @property {string[]} [stub]
 * @property {boolean} [quality]
 * @property {boolean} [cargo]
 *
 * @typedef {{id: number, kind: string, name: string, bytes: number, unpacked: number | null}} Part
 *
 * @typedef {object} Report Each device is in one of `faults` or `variants`, and the first of a
 *   group is the one with the least room.
 * @property {string | null} game
 * @property {string} verdict
 * @property {string[]} caveats
 * @property {string[]} drops
 * @property {[drop: string, effect: Effect][]} effects
 * @property {Device[][]} faults
 * @property {Device[][]} variants
 * @property {[drop: string, reason: Reason][][]} losses
 * @property {[drop: string, saves: Saves][][]} saves
 * @property {Package[]} packages
 * @property {[kind: string, name: string][]} parts
 * @property {number} thumbnailsLeftOut
 * @property {string[]} outdatedScreenshots
 */

/** @returns {Promise<Report>} */
function unpack() {
  const text = atob(document.getElementById("report")?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(json).json();
}

export const report = await unpack();

const groups = [...report.faults, ...report.variants];

/** Every device, in the order of the ids. */
export const devices = groups
  .flat()
  .sort((a, b) => (a.id.toLowerCase() < b.id.toLowerCase() ? -1 : 1));

/** Of the devices with no fault, the one that is nearest to a limit. */
export const tightest = report.variants
  .flat()
  .reduce(
    (most, it) => (nearestLimit(it).share > nearestLimit(most).share ? it : most),
    report.variants.at(0)?.[0] ?? devices[0],
  );

/** A report need not list its ladder. */
export const ladder = [
  ...new Set([...report.drops, ...report.losses.flat().map(([drop]) => drop)]),
];

export const effects = new Map(
  report.effects.sort(([a], [b]) => ladder.indexOf(a) - ladder.indexOf(b)),
);

/** @param {Device} device */
export const packageOf = (device) =>
  device.package === null ? null : report.packages[device.package];

/** The devices that share each package, with the packages in the order of the variants. */
export const sharers = [
  ...Map.groupBy(report.variants.flat().filter(packageOf), (it) => it.package).values(),
];

/**
 * In any letter case.
 * @param {string} id
 */
export const deviceNamed = (id) =>
  devices.find((it) => it.id === id) ??
  devices.find((it) => it.id.toLowerCase() === id.toLowerCase());

/**
 * Its variant, or all with its fault.
 * @param {Device} device
 */
export const groupOf = (device) => groups.find((it) => it.includes(device)) ?? [device];

/**
 * @param {Device} device
 * @param {string} drop
 */
export const reasonFor = (device, drop) =>
  report.losses[device.dropped].find(([it]) => it === drop)?.[1];

/**
 * @param {Device} device
 * @param {string} drop
 */
export const savesOf = (device, drop) =>
  report.saves[device.saves].find(([it]) => it === drop)?.[1];

/**
 * @param {Device} device
 * @returns {Part[]}
 */
export function partsOf(device) {
  const { parts = [], sizes = [], unpacked } = packageOf(device) ?? {};
  return parts.map((id, at) => {
    const [kind, name] = report.parts[id];
    return { id, kind, name, bytes: sizes[at], unpacked: unpacked?.[at] ?? null };
  });
}

/**
 * Converting an asset may change its extension.
 * @param {string} path
 */
const stem = (path) => path.replace(/\.\w+$/, "");

const removers = Map.groupBy(
  [...effects].flatMap(([drop, { assets = [], stub = [] }]) =>
    [...assets, ...stub].map((it) => [stem(it), drop]),
  ),
  ([asset]) => asset,
);

/**
 * The drops that remove a part, or leave a stub of it.
 * @param {{kind: string, name: string}} part
 */
export const removersOf = ({ kind, name }) =>
  kind === "asset" ? [...new Set(removers.get(stem(name))?.map(([, drop]) => drop))] : [];

/** @param {string} text */
const folded = (text) => text.toLowerCase().replaceAll("×", "x");

const texts = new Map(
  devices.map((it) => [it, folded([it.id, it.name, it.screen, it.class, it.status].join(" "))]),
);

/**
 * Whether a device has every word of `query`. The word `ok` is the status, and not a part of Nokia.
 * @param {string} query
 * @returns {(device: Device) => boolean}
 */
export function matcher(query) {
  const words = folded(query).split(/\s+/);
  return (device) =>
    words.every((it) => (it === "ok" ? device.status === it : texts.get(device)?.includes(it)));
}

/** @param {string} query */
export const devicesLike = (query) => devices.filter(matcher(query));
