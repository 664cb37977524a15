// Two devices side by side.

/** @import { Device } from "./data.js" */
/** @import { Column } from "./listing.js" */
import { address, addressOf } from "./address.js";
import { deviceNamed, ladder, partsOf, reasonFor, tightest } from "./data.js";
import { facts } from "./device.js";
import { h, panel, section } from "./dom.js";
import { deviceField } from "./fields.js";
import { paged, table } from "./listing.js";
import { counted, grouped, signed } from "./text.js";
import { dropLink, namedMark, unknownDevice } from "./widgets.js";

/** @typedef {{kind: string, name: string, sizes: number[]}} Pair */

const DIFFERENCES_A_PAGE = 15;

/** @param {string} first */
export function compareView(first) {
  const ids = [first || (tightest?.id ?? ""), address().get("with") ?? ""];
  const [a, b] = ids.map(deviceNamed);
  const sides = [a, b].map((device, at) => {
    /** @param {string} id */
    const target = (id) =>
      addressOf("compare", at === 0 ? id : ids[0], { with: at === 0 ? ids[1] : id });
    const field = deviceField(at === 0 ? "Device" : "Compare with", device?.id ?? ids[at], target);
    return h("div", {}, field, device ? facts(device) : ids[at] !== "" && unknownDevice(ids[at]));
  });
  const differences = a && b ? [differingDrops(a, b), differingBytes(a, b)] : [];
  const lead = "Two devices side by side, and what only one of them has.";
  return section("compare", "Compare", lead, h("div", { class: "sides" }, sides), ...differences);
}

/** @param {Device[]} both */
function differingDrops(...both) {
  /** @param {number} count */
  const madeBy = (count) =>
    ladder.filter((drop) => both.filter((it) => reasonFor(it, drop)).length === count);
  const columns = both.map((device) => ({
    name: device.id,
    cell(/** @type {string} */ drop) {
      const reason = reasonFor(device, drop);
      return reason ? namedMark(reason) : "kept";
    },
  }));
  const differing = madeBy(1).reverse();
  /** @param {string[]} page */
  const draw = (page) => table([{ name: "Drop", cell: dropLink }, ...columns], page);
  const title = `They differ in ${counted(differing.length, "drop")}, and have ${madeBy(2).length} in common`;
  return panel(
    "differing-drops",
    title,
    differing.length > 0 && paged(differing, 50, draw, "drops-page"),
  );
}

/** @param {Device[]} both */
function differingBytes(...both) {
  const parts = both.flatMap((device, side) => partsOf(device).map((part) => ({ ...part, side })));
  if (new Set(parts.map((it) => it.side)).size < 2) return null;
  /**
   * @param {(part: {kind: string, name: string}) => string} nameOf
   * @returns {Pair[]}
   */
  const pairs = (nameOf) =>
    [...Map.groupBy(parts, (it) => `${it.kind} ${nameOf(it)}`).values()].map((group) => ({
      kind: group[0].kind,
      name: nameOf(group[0]),
      sizes: [0, 1].map((side) =>
        group.reduce((sum, it) => sum + (it.side === side ? it.bytes : 0), 0),
      ),
    }));
  /** @param {Pair} pair */
  const change = ({ sizes }) => sizes[1] - sizes[0];
  /**
   * @param {string} name
   * @returns {Column<Pair>[]}
   */
  const columns = (name) => [
    { name, cell: (it) => h("span", { class: "part", "data-kind": it.kind }, it.name) },
    ...both.map(({ id }, side) => ({
      name: id,
      class: "number",
      cell: (/** @type {Pair} */ it) => (it.sizes[side] ? grouped(it.sizes[side]) : "–"),
    })),
    { name: "Change", class: "number", cell: (it) => signed(change(it)) },
  ];
  const changed = pairs((it) => it.name).filter(change);
  changed.sort((a, b) => Math.abs(change(b)) - Math.abs(change(a)));
  return panel(
    "differing-bytes",
    "Bytes, and the parts that differ most",
    table(
      columns("Kind"),
      pairs((it) => it.kind),
    ),
    changed.length > 0 &&
      paged(changed, DIFFERENCES_A_PAGE, (page) => table(columns("Part"), page)),
  );
}
