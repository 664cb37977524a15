// A treemap and a table of the same branch, and the way down into it and back. The table is what
// a keyboard or a screen reader uses.

/** @import { Device } from "./data.js" */
/** @import { Column } from "./listing.js" */
/** @import { Branch } from "./tree.js" */
import { address, addressOf, amend } from "./address.js";
import { packageOf } from "./data.js";
import { fill, h, panel } from "./dom.js";
import { menu } from "./fields.js";
import { paged, table } from "./listing.js";
import { counted, grouped, percent } from "./text.js";
import { treeOf } from "./tree.js";
import { tiles } from "./treemap.js";
import { dropLink, withCommas } from "./widgets.js";

const PARTS_A_PAGE = 10;

/** @param {Device} device */
export function explorer(device) {
  let trail = trailIn(device);
  if (trail.length === 0) return null;
  const crumbs = h("nav", { class: "crumbs", "aria-label": "Place in the package" });
  const map = h("div", { class: "treemap", "aria-hidden": "true" });
  const list = h("div", { class: "parts" });
  const here = () => trail[trail.length - 1];

  /** @param {Branch[]} to */
  function go(to) {
    amend({ at: to.slice(1).map((it) => it.name), page: null });
    draw(to);
    crumbs.querySelector("b")?.focus({ preventScroll: true });
  }

  /** @param {Branch[]} path */
  const descend = (...path) => go([...trail, ...path]);

  function drawMap() {
    const box = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
    fill(map, box.width > 0 && tiles(here(), box, descend));
  }

  /** @param {Branch[]} to */
  function draw(to) {
    trail = to;
    const above = trail.slice(0, -1).map(({ name }, at) => {
      return h("button", { click: () => go(trail.slice(0, at + 1)) }, name);
    });
    const current = h("b", { tabindex: "-1", "aria-current": "location" }, here().name);
    fill(crumbs, above, current, h("span", {}, counted(here().bytes, "byte")));
    /** @type {Column<Branch>[]} */
    const columns = [
      { name: "Part", cell: branchName },
      { name: "Bytes", class: "number", cell: (it) => grouped(it.bytes) },
      { name: "Share", class: "number", cell: (it) => percent(it.bytes, here().bytes) },
    ];
    fill(
      list,
      paged(here().children, PARTS_A_PAGE, (page) => table(columns, page)),
    );
    drawMap();
  }

  /** @param {Branch} branch */
  function branchName(branch) {
    const attributes = { class: "part", "data-kind": branch.kind };
    const name =
      branch.children.length > 0
        ? h("button", { ...attributes, click: () => descend(branch) }, branch.name)
        : h("span", attributes, branch.name);
    return [
      name,
      branch.drops.length > 0 &&
        h("small", {}, "goes with ", withCommas(branch.drops.map(dropLink))),
    ];
  }

  /** @param {Event} event */
  function keydown(event) {
    const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
    if (isEscape && trail.length > 1) go(trail.slice(0, -1));
  }

  const sizes = menu("sizes", [
    ["", "As stored"],
    ["unpacked", "Unpacked"],
  ]);
  sizes.addEventListener("input", () => draw(trailIn(device)));
  const { parts = [], unpacked = null } = packageOf(device) ?? {};
  const flat = h(
    "a",
    { href: addressOf("parts", device.id) },
    `Search its ${counted(parts.length, "part")}`,
  );
  const tools = h("div", { class: "tools" }, parts.length > 0 && flat, unpacked && sizes);

  draw(trail);
  new ResizeObserver(drawMap).observe(map);
  return panel(
    "bytes",
    "Where its bytes are",
    tools,
    h("div", { class: "explorer", keydown }, crumbs, map, list),
  );
}

/**
 * The way down to the branch that the address names, as far as the package has it.
 * @param {Device} device
 */
function trailIn(device) {
  const root = treeOf(device, address().get("sizes") === "unpacked");
  if (!root) return [];
  const trail = [root];
  for (const name of address().getAll("at")) {
    const next = trail[trail.length - 1].children.find((it) => it.name === name);
    if (!next?.children.length) break;
    trail.push(next);
  }
  return trail;
}
