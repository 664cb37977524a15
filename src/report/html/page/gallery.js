// The screenshots that `dropfit shot` took of the packages.

/** @import { Device } from "./data.js" */
import { packageOf, report, sharers } from "./data.js";
import { h, paged, section } from "./dom.js";
import { counted, dotted, roughly } from "./text.js";
import { label, screenshot } from "./widgets.js";

const SHOTS_A_PAGE = 12;

export function gallery() {
  const pictured = [...sharers.values()].filter(([it]) => packageOf(it)?.thumbnail);
  if (pictured.length === 0) return null;
  const leftOut = report.thumbnailsLeftOut;
  const rest =
    leftOut > 0 ? ` The page has no room for ${counted(leftOut, "more screenshot")}.` : "";
  return section(
    "screenshots",
    "Screenshots",
    `How each package looks on its screen.${rest}`,
    paged(pictured, SHOTS_A_PAGE, (page) => h("div", { class: "gallery" }, page.map(figure))),
  );
}

/** @param {Device[]} group */
function figure(group) {
  const [device] = group;
  const details = dotted(device.screen, roughly(packageOf(device)?.bytes ?? 0));
  const caption = h("figcaption", {}, label(group), h("p", { class: "also" }, details));
  return h("figure", { class: "card" }, screenshot(device), caption);
}
