// The top of the page: the verdict, and the figures that sum a build up.

/** @import { Child } from "./dom.js" */
import { devices, packageOf, report, sharers, tightest } from "./data.js";
import { h } from "./dom.js";
import { nearestLimit } from "./limits.js";
import { counted, grouped, percent, roughly } from "./text.js";
import { link } from "./widgets.js";

/** The worst first. */
const STATUSES = /** @type {const} */ (["failed", "over-budget", "skipped", "planned", "ok"]);

export function headline() {
  const byStatus = Map.groupBy(devices, (it) => it.status);
  const present = STATUSES.filter((it) => byStatus.has(it));
  const shares = present.map((status) =>
    h("i", { "data-status": status, style: `flex-grow: ${byStatus.get(status)?.length}` }),
  );
  return h(
    "header",
    {},
    h("p", { class: "eyebrow" }, "dropfit report"),
    h("h1", {}, report.game ?? "Sizes"),
    h("p", { class: "verdict", "data-status": present[0] ?? "planned" }, verdict()),
    h("div", { class: "shares" }, shares.reverse()),
    report.caveats.map((it) => h("p", { class: "caveat" }, it)),
  );
}

/** Lines break between its clauses, and not within one. */
const verdict = () => report.verdict.split(/(?<=[:,] )/).map((it) => h("span", {}, it));

export function totals() {
  const sizes = sharers.map(([it]) => packageOf(it)?.bytes ?? 0).sort((a, b) => a - b);
  const classes = new Set(devices.map((it) => it.class));
  const nearest = report.variants.length > 0 ? nearestLimit(tightest) : null;
  const span = classes.size === 1 ? "1 class" : `${classes.size} classes`;
  return h("dl", { class: "totals" }, [
    total("Devices", grouped(devices.length), `in ${span}`),
    total("Variants", grouped(report.variants.length), `in ${counted(sizes.length, "package")}`),
    sizes.length > 0 &&
      total("Largest package", roughly(sizes[sizes.length - 1]), `smallest ${roughly(sizes[0])}`),
    nearest !== null &&
      nearest.share > 0 &&
      total(`Tightest fit: ${nearest.name}`, percent(nearest.share, 1), link(tightest)),
  ]);
}

/**
 * @param {string} name
 * @param {string} figure
 * @param {Child} detail
 */
const total = (name, figure, detail) =>
  h("div", { class: "card" }, h("dt", {}, name), h("dd", {}, figure), h("dd", {}, detail));
