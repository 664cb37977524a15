// A package's parts as a tree: kind, crate and module, or kind, folder and asset.

/** @import { Device } from "./data.js" */
import { packageOf, report } from "./data.js";

/**
 * @typedef {object} Branch
 * @property {string} name
 * @property {string} kind
 * @property {number} bytes
 * @property {Branch[]} children The largest first. Their bytes add up to this one's.
 *
 * @typedef {{path: string[], kind: string, bytes: number}} Leaf
 */

/** @type {Record<string, string | undefined>} */
const SEPARATORS = { code: "::", asset: "/", file: "/" };
/** Stands for the bytes of a name that is a parent too. */
const ITSELF = "(itself)";

/**
 * What is known of a device's bytes. Of one that is over a limit, that is only the largest parts.
 * @param {Device} device
 */
export function treeOf(device) {
  const { parts = [], sizes = [] } = packageOf(device) ?? {};
  const leaves = parts.map((part, at) => {
    const [kind, name] = report.parts[part];
    const separator = SEPARATORS[kind];
    return {
      path: [kind, ...(separator ? name.split(separator) : [name])],
      kind,
      bytes: sizes[at],
    };
  });
  if (leaves.length > 0) return branch("package", leaves, 0);
  const largest = device.largest.map(({ name, bytes }) => ({ path: [name], kind: "file", bytes }));
  return largest.length > 0 ? branch("largest parts", largest, 0) : null;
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
    children: children.sort((a, b) => b.bytes - a.bytes),
  };
}
