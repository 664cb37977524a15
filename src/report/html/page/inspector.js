// All that is known of one device: the one that the page's address names.

/** @import { Device } from "./data.js" */
import { devices, packageOf, report, sharers, tightest } from "./data.js";
import { fill, h, section } from "./dom.js";
import { explorer } from "./explorer.js";
import { counted, dotted } from "./text.js";
import { treeOf } from "./tree.js";
import { addressOf, badge, mark, memoryGauge, screenshot, sizeGauge } from "./widgets.js";

/** The most packages in the menu. The search reaches the others. */
const CHOICES = 100;

export function inspector() {
  if (devices.length === 0) return null;
  const menu = h("select", { "aria-label": "Package" });
  const card = h("div", { class: "card inspector" });
  const lead = "Choose a package here, or a device anywhere on this page.";
  const element = section("bytes", "Where the bytes are", lead, menu, card);

  /** @param {Device} device */
  function show(device) {
    const tree = treeOf(device);
    fill(menu, choices(device)).value = device.id;
    fill(card, facts(device), tree && explorer(tree), lossesOf(device));
  }

  function follow() {
    const id = new URLSearchParams(location.hash.slice(1)).get("device");
    const device = devices.find((it) => it.id === id);
    if (!device) return;
    show(device);
    element.scrollIntoView();
    element.focus({ preventScroll: true });
  }

  menu.addEventListener("change", () => {
    const device = devices.find((it) => it.id === menu.value) ?? devices[0];
    history.replaceState(null, "", addressOf(device));
    show(device);
  });
  addEventListener("hashchange", follow);
  // A link to the address that the page has already causes no `hashchange`.
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.hash === location.hash) follow();
  });
  show(tightest.at(0)?.[0] ?? devices[0]);
  requestAnimationFrame(follow);
  return element;
}

/**
 * A device for each package near that of `chosen`.
 * @param {Device} chosen
 */
function choices(chosen) {
  const all = [...sharers.values()].map(([it]) => (it.package === chosen.package ? chosen : it));
  if (!all.includes(chosen)) all.unshift(chosen);
  const start = Math.max(0, all.indexOf(chosen) - CHOICES / 2);
  return all.slice(start, start + CHOICES).map((device) => {
    const file = packageOf(device);
    const size = file ? counted(file.bytes, "byte") : device.status;
    return h("option", { value: device.id }, dotted(device.class, device.id, size));
  });
}

/** @param {Device} device */
function facts(device) {
  const file = packageOf(device);
  const others = (sharers.get(device.package)?.length ?? 1) - 1;
  const shared = others > 0 && `shared with ${counted(others, "other device")}`;
  const text = h(
    "div",
    {},
    h("h3", {}, device.id, badge(device.status)),
    h("p", { class: "also" }, dotted(device.name, device.screen, `class ${device.class}`, shared)),
    file && h("p", { class: "also" }, h("code", {}, file.path)),
    device.fault && h("p", { class: "message" }, device.fault),
    sizeGauge(device),
    memoryGauge(device),
  );
  return h("div", { class: "facts" }, text, screenshot(device));
}

/** @param {Device} device */
function lossesOf(device) {
  const byReason = Map.groupBy(report.losses[device.dropped], ([, reason]) => reason);
  const lines = [...byReason].flatMap(([reason, losses]) => [
    h("dt", {}, mark(reason), `Dropped for ${reason}`),
    h("dd", {}, losses.map(([drop]) => drop).join(", ")),
  ]);
  return lines.length > 0 && h("dl", { class: "losses" }, lines);
}
