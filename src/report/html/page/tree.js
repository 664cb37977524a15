// A package's parts as a tree: kind, crate and module, or kind, folder and asset.

/** @import { Device } from "./data.js" */
import { packageOf, partsOf, removersOf } from "./data.js";

/**
 * @typedef {object} Branch
 * @property {string} name
 * @property {string} kind
 * @property {number} bytes
 * @property {string[]} drops Those that remove all of it.
 * @property {Branch[]} children The largest first. Their bytes add up to this one's.
 *
 * @typedef {{path: string[], kind: string, bytes: number, drops: string[]}} Leaf
 */

/** @type {Record<string, string | undefined>} */
const SEPARATORS = { code: "::", asset: "/", file: "/" };
/** Stands for the bytes of a name that is a parent too. */
const ITSELF = "(itself)";

/**
 * @param {Device} device
 * @param {boolean} isUnpacked
 */
export function treeOf(device, isUnpacked) {
  const leaves = partsOf(device).map((part) => {
    const { kind, name } = part;
    const separator = SEPARATORS[kind];
    const path = [kind, ...(separator ? name.split(separator) : [name])];
    return {
      path,
      kind,
      bytes: (isUnpacked ? part.unpacked : null) ?? part.bytes,
      drops: removersOf(part),
    };
  });
  const known = leaves.length > 0 ? leaves.filter((it) => it.bytes > 0) : largestParts(device);
  return known.length > 0 ? branch("package", known, 0) : null;
}

/**
 * A report of dropfit 0.1.0 has only these of a package that is over its budget.
 * @param {Device} device
 * @returns {Leaf[]}
 */
function largestParts(device) {
  if (device.over !== "size") return [];
  const rest = device.largest.reduce((rest, it) => rest - it.bytes, packageOf(device)?.bytes ?? 0);
  const parts = [...device.largest, { name: "(the rest)", bytes: rest }].filter(
    (it) => it.bytes > 0,
  );
  return parts.map(({ name, bytes }) => ({ path: [name], kind: "file", bytes, drops: [] }));
}

/**
 * @param {string} name
 * @param {Leaf[]} leaves They agree in the first `depth` steps of their paths.
 * @param {number} depth
 * @returns {Branch}
 */
function branch(name, leaves, depth) {
  const isParent = leaves.some((it) => it.path.length > depth);
  const groups = Map.groupBy(isParent ? leaves : [], (it) => it.path[depth] ?? ITSELF);
  const children = [...groups].map(([name, group]) => branch(name, group, depth + 1));
  return {
    name,
    kind: leaves[0].kind,
    bytes: leaves.reduce((sum, it) => sum + it.bytes, 0),
    drops: leaves[0].drops.filter((drop) => leaves.every((it) => it.drops.includes(drop))),
    children: children.sort((a, b) => b.bytes - a.bytes),
  };
}
