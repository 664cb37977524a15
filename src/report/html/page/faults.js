// The devices that have no package, and why.

/** @import { Device } from "./data.js" */
import { report } from "./data.js";
import { h, paged, section } from "./dom.js";
import { grouped } from "./text.js";
import { badge, link, memoryGauge, sizeGauge } from "./widgets.js";

const FAULTS_A_PAGE = 6;
const NAMED = 5;

export function faults() {
  if (report.faults.length === 0) return null;
  const lead = "These devices have no package. Those with one cause are shown together.";
  const cards = paged(report.faults, FAULTS_A_PAGE, (page) => page.map(faultCard));
  return section("faults", "Faults", lead, cards);
}

/** @param {Device[]} group */
function faultCard(group) {
  const [worst] = group;
  const others = group.slice(1, NAMED).flatMap((it) => [", ", link(it)]);
  const more = group.length > NAMED && ` and ${grouped(group.length - NAMED)} more`;
  return h(
    "article",
    { class: "card fault", "data-status": worst.status },
    h("h3", {}, link(worst), badge(worst.status)),
    h("p", { class: "message" }, worst.fault),
    worst.over === "memory" ? memoryGauge(worst) : sizeGauge(worst),
    others.length > 0 && h("p", { class: "also" }, "Also ", others.slice(1), more),
  );
}
