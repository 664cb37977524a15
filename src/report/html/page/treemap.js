// Draws a branch's children as tiles whose areas are their bytes, with their own children inside.

/** @import { Box } from "./squarify.js" */
/** @import { Branch } from "./tree.js" */
import { h } from "./dom.js";
import { squarify, sum } from "./squarify.js";
import { counted, grouped, roughly } from "./text.js";

/** The most tiles in one box. */
const TILES = 40;
/** In pixels: a tile's heading, the frame around its children, and the least room for them. */
const [HEADING, FRAME, ROOM] = [24, 3, 84];

/**
 * @param {Branch} parent
 * @param {Box} box
 * @param {(...path: Branch[]) => void} open Is given the way down to the tile that was clicked.
 * @param {number} levels
 * @returns {HTMLElement[]}
 */
export function tiles(parent, box, open, levels = 3) {
  const branches = largestOf(parent);
  const boxes = squarify(
    branches.map((it) => it.bytes),
    box,
  );
  return branches.map((branch, at) => {
    const { x, y, width, height } = boxes[at];
    const isParent = branch.children.length > 0;
    const isNested = isParent && levels > 1 && Math.min(width, height) >= ROOM;
    const inside = {
      x: FRAME,
      y: HEADING,
      width: width - 2 * FRAME,
      height: height - HEADING - FRAME,
    };
    const caption = [h("b", {}, branch.name), h("span", {}, roughly(branch.bytes))];
    return h(
      "div",
      {
        class: `tile ${isNested ? "nested" : isParent ? "parent" : "leaf"}`,
        "data-kind": branch.kind,
        title: `${branch.name}: ${counted(branch.bytes, "byte")}`,
        style: `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`,
        click(event) {
          if (!isParent) return;
          event.stopPropagation();
          open(branch);
        },
      },
      width >= 40 && height >= 22 && h("p", {}, caption),
      isNested && tiles(branch, inside, (...path) => open(branch, ...path), levels - 1),
    );
  });
}

/**
 * The children that get a tile, and one more for all the others.
 * @param {Branch} parent
 * @returns {Branch[]}
 */
function largestOf({ children }) {
  const visible = children.filter((it) => it.bytes > 0);
  if (visible.length <= TILES) return visible;
  const rest = visible.splice(TILES - 1);
  const [name, bytes] = [`${grouped(rest.length)} more`, sum(rest.map((it) => it.bytes))];
  const others = { name, kind: rest[0].kind, bytes, drops: [], children: [] };
  return [...visible, others].sort((a, b) => b.bytes - a.bytes);
}
