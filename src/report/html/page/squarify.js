// Divides a box into boxes of given areas that are as nearly square as a greedy choice makes them.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Lays a strip along the shorter side of what is left, for as long as its boxes grow squarer.
 * @param {number[]} sizes Above zero, the largest first.
 * @param {Box} box
 * @returns {Box[]}
 */
export function squarify(sizes, { x, y, width, height }) {
  if (sizes.length === 0) return [];
  if (width < height) {
    return squarify(sizes, flipped({ x, y, width, height })).map(flipped);
  }
  /** @param {number} count */
  const breadth = (count) => (width * sum(sizes.slice(0, count))) / sum(sizes);
  /** @param {number} count */
  const heights = (count) => {
    const strip = sizes.slice(0, count);
    return strip.map((size) => (height * size) / sum(strip));
  };
  /** @param {number} count */
  const worstRatio = (count) => {
    const across = breadth(count);
    return Math.max(...heights(count).map((it) => Math.max(it / across, across / it)));
  };

  let count = 1;
  while (count < sizes.length && worstRatio(count + 1) <= worstRatio(count)) count++;
  const across = breadth(count);
  const strip = heights(count).map((height, at, all) => {
    return { x, y: y + sum(all.slice(0, at)), width: across, height };
  });
  const rest = { x: x + across, y, width: width - across, height };
  return [...strip, ...squarify(sizes.slice(count), rest)];
}

/** @param {Box} box */
const flipped = ({ x, y, width, height }) => ({ x: y, y: x, width: height, height: width });

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);
