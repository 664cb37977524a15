// All that is known of one device.

/** @import { Device } from "./data.js" */
import { addressOf } from "./address.js";
import { deviceNamed, groupOf, packageOf, report, tightest } from "./data.js";
import { h, panel, section } from "./dom.js";
import { explorer } from "./explorer.js";
import { deviceField } from "./fields.js";
import { LIMITS } from "./limits.js";
import { table } from "./listing.js";
import { lossesOf } from "./losses.js";
import { screenshot } from "./picture.js";
import { counted, dotted, grouped, percent } from "./text.js";
import { badge, gauge, groupLink, link, unknownDevice } from "./widgets.js";

/** @param {string} id */
export function deviceView(id) {
  const device = id ? deviceNamed(id) : tightest;
  const fields = h(
    "div",
    { class: "search" },
    deviceField("Device", device?.id ?? id, (id) => addressOf("device", id)),
    device
      ? deviceField("Compare with", "", (id) => addressOf("compare", device.id, { with: id }))
      : null,
  );
  const cards = device
    ? [facts(device), memoryOf(device), explorer(device), lossesOf(device)]
    : [unknownDevice(id)];
  return section(
    "device",
    "One device",
    "Its limits, where its bytes are, and what it lost.",
    fields,
    ...cards,
  );
}

/** @param {Device} device */
export function facts(device) {
  const [path, others] = [packageOf(device)?.path, groupOf(device).length - 1];
  const alike = `${counted(others, "other device")} with its ${device.fault ? "fault" : "drops"}`;
  const gauges = Object.entries(LIMITS).flatMap(([name, of]) => {
    const bar = gauge(of(device));
    return bar ? [h("dt", {}, name), h("dd", {}, bar)] : [];
  });
  const isOutdated = report.outdatedScreenshots.includes(device.id);
  const text = h(
    "div",
    {},
    h("h3", {}, link(device), badge(device.status)),
    h(
      "p",
      { class: "also" },
      dotted(device.name, device.screen, `class ${device.class}`),
      others > 0 && [" · ", groupLink(device, alike)],
    ),
    path ? h("p", { class: "also" }, h("code", {}, path)) : null,
    device.fault && h("p", { class: "message" }, device.fault),
    h("dl", { class: "limits" }, gauges),
    isOutdated &&
      h(
        "p",
        { class: "caveat" },
        "Its screenshot is of another package. Run `dropfit shot` again.",
      ),
  );
  return h("div", { class: "card facts" }, text, screenshot(device));
}

/** @param {Device} device */
function memoryOf({ over, largest, memory }) {
  if (over !== "memory" || largest.length === 0) return null;
  const parts = table(
    [
      { name: "Part", cell: (it) => it.name },
      { name: "Bytes", class: "number", cell: (it) => grouped(it.bytes) },
      { name: "Share", class: "number", cell: (it) => percent(it.bytes, memory ?? 0) },
    ],
    largest,
  );
  return panel("memory", "What takes its memory", parts);
}
