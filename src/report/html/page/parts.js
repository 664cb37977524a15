// A flat list of parts, of one package or of all, with a search.

/** @import { Device, Part } from "./data.js" */
/** @import { Column } from "./listing.js" */
import { address, addressOf } from "./address.js";
import { deviceNamed, packageOf, partsOf, removersOf, sharers } from "./data.js";
import { fill, h, section } from "./dom.js";
import { deviceField, searchField } from "./fields.js";
import { sortable } from "./listing.js";
import { sum } from "./squarify.js";
import { counted, grouped, percent } from "./text.js";
import { dropLink, link, unknownDevice, withCommas } from "./widgets.js";

/** @typedef {Part & {device: Device, packages: number}} Found */

const FOUND_A_PAGE = 25;

/** @param {string} id The device whose package is searched, or none for all. */
export function partsView(id) {
  const [device, drop] = [deviceNamed(id), address().get("drop")];
  const query = searchField("Search the parts", "A name, or a pattern such as *.wav");
  const among = largest(device ? [device] : sharers.map(([it]) => it)).filter(
    (it) => !drop || removersOf(it).includes(drop),
  );
  const list = sortable(partColumns(device, among), among, FOUND_A_PAGE, "bytes");
  const count = h("p", { class: "also", role: "status" });

  function update() {
    const patterns = query.value.split(/\s+/).map(pattern);
    const found = list.show(({ kind, name }) => patterns.every((it) => it.test(`${kind} ${name}`)));
    const bytes = sum(found.map((it) => it.bytes));
    const weight = device
      ? `: ${counted(bytes, "byte")}, or ${percent(bytes, packageOf(device)?.bytes ?? 0)} of the package`
      : "";
    fill(
      count,
      `${grouped(found.length)} of ${counted(among.length, "part")}`,
      drop && ` that go with ${drop}`,
      weight,
    );
  }

  query.addEventListener("input", update);
  update();
  const field = deviceField("Every package", device?.id ?? id, (id) =>
    addressOf("parts", id, { q: query.value, drop }),
  );
  const lead = device
    ? "The parts of one package, the largest first."
    : "Each part in the package where it is largest. Name a device for its own.";
  const results = id && !device ? [unknownDevice(id)] : [count, list.element];
  return section(
    "parts",
    "Parts",
    lead,
    h("div", { class: "search", role: "search" }, query, field),
    ...results,
  );
}

/**
 * Each part of these devices' packages, where it is largest.
 * @param {Device[]} owners
 */
function largest(owners) {
  /** @type {Map<number, Found>} */
  const found = new Map();
  for (const device of owners) {
    for (const part of partsOf(device)) {
      const known = found.get(part.id);
      if (known) known.packages++;
      if (!known || part.bytes > known.bytes)
        found.set(part.id, { ...part, device, packages: known?.packages ?? 1 });
    }
  }
  return [...found.values()];
}

/**
 * @param {Device | undefined} device
 * @param {Found[]} parts
 * @returns {Column<Found>[]}
 */
function partColumns(device, parts) {
  /** @type {Column<Found>[]} */
  const unpacked = [
    {
      name: "Unpacked",
      class: "number",
      cell: (it) => grouped(it.unpacked ?? it.bytes),
      order: (it) => [it.unpacked ?? it.bytes],
    },
  ];
  /** @type {Column<Found>[]} */
  const place = device
    ? [
        {
          name: "Share",
          class: "number wide",
          cell: (it) => percent(it.bytes, packageOf(device)?.bytes ?? 0),
        },
      ]
    : [
        { name: "Largest in", class: "wide", cell: (it) => link(it.device) },
        {
          name: "Packages",
          class: "number wide",
          cell: (it) => grouped(it.packages),
          order: (it) => [it.packages],
        },
      ];
  return [
    { name: "Part", cell: partName, order: (it) => it.name },
    { name: "Bytes", class: "number", cell: (it) => grouped(it.bytes), order: (it) => [it.bytes] },
    ...(parts.some((it) => it.unpacked !== null) ? unpacked : []),
    ...place,
  ];
}

/** @param {Part} part */
function partName(part) {
  const drops = removersOf(part);
  const details = h(
    "small",
    {},
    part.kind,
    drops.length > 0 && [" · goes with ", ...withCommas(drops.map(dropLink))],
  );
  // A narrow column breaks a name after a folder or a module.
  const name = part.name.split(/(?<=\/|::)/).flatMap((it) => [it, h("wbr")]);
  return h("span", { class: "part", "data-kind": part.kind }, h("span", {}, name, details));
}

/**
 * A word may be anywhere in a name. One with `*` or `?` must match to the name's end.
 * @param {string} word
 */
function pattern(word) {
  const literal = word
    .replace(/[^\w*?]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  return new RegExp(/[*?]/.test(word) ? `[ /:]${literal}$` : literal, "is");
}
