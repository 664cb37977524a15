// Numbers as people read them.

const GROUPED = new Intl.NumberFormat("en");

/** @param {number} number */
export const grouped = (number) => GROUPED.format(number);

/** @param {number} number */
export const signed = (number) =>
  `${number > 0 ? "+" : number < 0 ? "−" : ""}${grouped(Math.abs(number))}`;

/**
 * `1 device`, `2 devices`.
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Rounded down, so that only what is full reads as 100%.
 * @param {number} part
 * @param {number} whole
 */
export const percent = (part, whole) =>
  Number.isFinite(part / whole)
    ? `${(Math.floor((part * 1000) / whole + 1e-9) / 10).toFixed(1)}%`
    : "–";

/**
 * A size at a glance, where a KB is 1,024 bytes.
 * @param {number} bytes
 */
export function roughly(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  const [size, unit] = bytes < 1024 ** 2 ? [bytes / 1024, "KB"] : [bytes / 1024 ** 2, "MB"];
  return `${size.toFixed(size < 100 ? 1 : 0)} ${unit}`;
}

/** @param {(string | null | false)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");
