// The devices that have no package, and why.

/** @import { Device } from "./data.js" */
import { report } from "./data.js";
import { h, section } from "./dom.js";
import { LIMITS } from "./limits.js";
import { paged } from "./listing.js";
import { grouped } from "./text.js";
import { badge, gauge, groupLink, link, withCommas } from "./widgets.js";

const FAULTS_A_PAGE = 12;
const NAMED = 5;

export function faultsView() {
  const lead = "These devices have no package. Those with one cause are shown together.";
  const cards = paged(report.faults, FAULTS_A_PAGE, (page) => page.map(faultCard));
  return section("faults", "Faults", lead, cards);
}

/** @param {Device[]} group */
function faultCard(group) {
  const [worst] = group;
  const others = withCommas(group.slice(1, NAMED).map(link));
  const more = group.length > NAMED && [
    " and ",
    groupLink(worst, `${grouped(group.length - NAMED)} more`),
  ];
  return h(
    "article",
    { class: "card fault", "data-status": worst.status },
    h("h3", {}, link(worst), badge(worst.status)),
    h("p", { class: "message" }, worst.fault),
    gauge(LIMITS[worst.over ?? "size"](worst)),
    others.length > 0 && h("p", { class: "also" }, "Also ", others, more),
  );
}
