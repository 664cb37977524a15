// Size against budget, for each variant.

/** @import { Device } from "./data.js" */
import { tightest } from "./data.js";
import { h, paged, section } from "./dom.js";
import { label, sizeGauge } from "./widgets.js";

const BUDGETS_A_PAGE = 25;

export function budgets() {
  const built = tightest.filter(([it]) => it.bytes !== null);
  if (built.length === 0) return null;
  /** @param {Device[]} variant */
  const row = (variant) => h("li", {}, label(variant), sizeGauge(variant[0]));
  return section(
    "budgets",
    "Size against budget",
    "Devices with one class and one set of drops form a variant. The one with the least room " +
      "stands for it.",
    paged(built, BUDGETS_A_PAGE, (page) => h("ul", { class: "card budgets" }, page.map(row))),
  );
}
