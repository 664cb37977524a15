// A treemap and a table of the same branch, and the way down into it and back. The table is what
// a keyboard or a screen reader uses.

/** @import { Branch } from "./tree.js" */
import { fill, h, paged, table } from "./dom.js";
import { counted, grouped, percent } from "./text.js";
import { tiles } from "./treemap.js";

const PARTS_A_PAGE = 10;

/** @param {Branch} root */
export function explorer(root) {
  let trail = [root];
  const crumbs = h("nav", { class: "crumbs", "aria-label": "Place in the package" });
  const map = h("div", { class: "treemap", "aria-hidden": "true" });
  const list = h("div", { class: "parts" });
  const here = () => trail[trail.length - 1];

  /** @param {Branch[]} to */
  function go(to) {
    trail = to;
    drawText();
    drawMap();
    crumbs.querySelector("b")?.focus({ preventScroll: true });
  }

  /** @param {Branch[]} path */
  const descend = (...path) => go([...trail, ...path]);

  function drawMap() {
    const box = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
    fill(map, tiles(here(), box, descend));
  }

  function drawText() {
    const above = trail.slice(0, -1).map(({ name }, at) => {
      return h("button", { click: () => go(trail.slice(0, at + 1)) }, name);
    });
    const current = h("b", { tabindex: "-1", "aria-current": "location" }, here().name);
    fill(crumbs, above, current, h("span", {}, counted(here().bytes, "byte")));
    const columns = { Part: "", Bytes: "number", Share: "number" };
    fill(
      list,
      paged(here().children, PARTS_A_PAGE, (page) => table(columns, page.map(row))),
    );
  }

  /** @param {Branch} branch */
  function row(branch) {
    const attributes = { class: "part", "data-kind": branch.kind };
    const name =
      branch.children.length > 0
        ? h("button", { ...attributes, click: () => descend(branch) }, branch.name)
        : h("span", attributes, branch.name);
    return [name, grouped(branch.bytes), percent(branch.bytes, here().bytes)];
  }

  /** @param {Event} event */
  function keydown(event) {
    const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
    if (isEscape && trail.length > 1) go(trail.slice(0, -1));
  }

  drawText();
  new ResizeObserver(drawMap).observe(map);
  return h("div", { class: "explorer", keydown }, crumbs, map, list);
}
