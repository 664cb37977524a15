// Which variant lost which drop, and why.

/** @import { Device, Reason } from "./data.js" */
import { ladder, report } from "./data.js";
import { h, section } from "./dom.js";
import { paged } from "./listing.js";
import { dropLink, label, mark, namedMark } from "./widgets.js";

/** @type {Reason[]} */
const REASONS = ["profile", "capability", "memory", "speed", "size"];
const MATRIX_ROWS = 25;
const MATRIX_CELLS = 2000;

export function matrixView() {
  const legend = REASONS.map((reason) => h("li", {}, namedMark(reason)));
  const rows = Math.min(MATRIX_ROWS, Math.ceil(MATRIX_CELLS / ladder.length));
  return section(
    "drops",
    "Drops by variant",
    "Devices with one class and one set of drops form a variant. The ladder runs from what is " +
      "missed least to what is missed most, and a mark tells why a drop was made.",
    h("ul", { class: "legend" }, legend),
    paged(report.variants, rows, grid),
  );
}

/** @param {Device[][]} variants */
function grid(variants) {
  const headings = ladder.map((drop) =>
    h("th", { scope: "col", title: drop }, h("span", {}, dropLink(drop))),
  );
  const rows = variants.map((variant) => {
    const reasons = reasonsIn(variant);
    const cells = ladder.map((drop) => cell(drop, reasons.get(drop)));
    return h("tr", {}, h("th", { scope: "row" }, label(variant)), cells);
  });
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Variant"), headings));
  return h(
    "div",
    { class: "card matrix", tabindex: "0", role: "group", "aria-labelledby": "drops-title" },
    h("table", {}, head, h("tbody", {}, rows)),
  );
}

/**
 * The devices of a variant may have made one drop for different reasons.
 * @param {Device[]} variant
 */
function reasonsIn(variant) {
  const lists = [...new Set(variant.map((it) => it.dropped))];
  return Map.groupBy(
    lists.flatMap((it) => report.losses[it]),
    ([drop]) => drop,
  );
}

/**
 * @param {string} drop
 * @param {[string, Reason][]} losses
 */
function cell(drop, losses = []) {
  const reasons = REASONS.filter((reason) => losses.some(([, it]) => it === reason));
  if (reasons.length === 0) return h("td", { "aria-label": "kept" });
  const why = `dropped for ${reasons.join(" or ")}`;
  return h("td", { title: `${drop}: ${why}`, "aria-label": why }, h("div", {}, reasons.map(mark)));
}
