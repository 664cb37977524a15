// The screenshots that `dropfit shot` took of the packages.

/** @import { Device } from "./data.js" */
import { packageOf, report, sharers } from "./data.js";
import { h, section } from "./dom.js";
import { paged } from "./listing.js";
import { screenshot } from "./picture.js";
import { counted, dotted, roughly } from "./text.js";
import { label } from "./widgets.js";

const SHOTS_A_PAGE = 24;

const photographed = sharers.filter(([it]) => packageOf(it)?.thumbnail);
export const hasScreenshots = photographed.length + report.outdatedScreenshots.length > 0;

export function galleryView() {
  const [leftOut, outdated] = [report.thumbnailsLeftOut, report.outdatedScreenshots.length];
  const rest =
    leftOut > 0 ? ` The page has no room for ${counted(leftOut, "more screenshot")}.` : "";
  const caveat =
    `Left out: ${counted(outdated, "screenshot")} of packages that are not in this report. ` +
    "Run `dropfit shot` with the sources and the Rust of the build.";
  return section(
    "screenshots",
    "Screenshots",
    `How each package looks on its screen.${rest}`,
    outdated > 0 && h("p", { class: "card notice caveat" }, caveat),
    paged(photographed, SHOTS_A_PAGE, (page) => h("div", { class: "gallery" }, page.map(figure))),
  );
}

/** @param {Device[]} group */
function figure(group) {
  const [device] = group;
  const details = dotted(device.screen, roughly(packageOf(device)?.bytes ?? 0));
  const caption = h("figcaption", {}, label(group), h("p", { class: "also" }, details));
  return h("figure", { class: "card" }, screenshot(device), caption);
}
