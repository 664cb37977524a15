// Long lists, of which one page is drawn at a time. That keeps the page small for any fleet.

/** @import { Child } from "./dom.js" */
import { address, amend } from "./address.js";
import { fill, h } from "./dom.js";
import { grouped } from "./text.js";

/**
 * @template T
 * @typedef {object} Column
 * @property {string} name
 * @property {string} [class]
 * @property {(item: T) => Child | Child[]} cell
 * @property {(item: T) => number[] | string} [order] The largest numbers come first, and text in
 *   the order of the alphabet.
 */

const ALPHABET = new Intl.Collator("en", { numeric: true });

/**
 * @template T
 * @param {T[]} items
 * @param {number} size
 * @param {(items: T[]) => Child | Child[]} draw
 * @param {string} setting The name under which the address has the page's number.
 */
export function paged(items, size, draw, setting = "page") {
  const page = h("div", { class: "page" });
  if (items.length <= size) return fill(page, draw(items));

  const last = Math.ceil(items.length / size);
  let number = Math.min(Math.max(Number.parseInt(address().get(setting) ?? "") || 1, 1), last);
  const place = h("span", { "aria-live": "polite" });
  const previous = h("button", { click: () => turn(-1) }, "Previous");
  const next = h("button", { click: () => turn(1) }, "Next");

  function show() {
    const [start, end] = [(number - 1) * size, Math.min(number * size, items.length)];
    fill(page, draw(items.slice(start, end)));
    fill(place, `${grouped(start + 1)}–${grouped(end)} of ${grouped(items.length)}`);
    // A button that was really disabled would lose the keyboard's focus.
    previous.ariaDisabled = String(number === 1);
    next.ariaDisabled = String(number === last);
  }

  /** @param {number} step */
  function turn(step) {
    if (number + step < 1 || number + step > last) return;
    number += step;
    amend({ [setting]: number > 1 ? String(number) : null });
    show();
    if (page.getBoundingClientRect().top < 0) page.scrollIntoView();
  }

  show();
  return h("div", {}, page, h("div", { class: "pager" }, place, previous, next));
}

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} items
 * @param {(column: Column<T>) => HTMLElement} heading
 */
export function table(
  columns,
  items,
  heading = (it) => h("th", { class: it.class ?? "" }, it.name),
) {
  /** @param {T} item */
  const cells = (item) =>
    columns.map((it) => h("td", { class: it.class ?? "", "data-name": it.name }, it.cell(item)));
  return h(
    "table",
    { class: "list" },
    h("thead", {}, h("tr", {}, columns.map(heading))),
    h("tbody", {}, ...items.map((item) => h("tr", {}, cells(item)))),
  );
}

/**
 * A table that its headings sort. `show` draws the items that pass a test.
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} items
 * @param {number} size
 * @param {string} usual The column that sorts it unless the address names another.
 */
export function sortable(columns, items, size, usual) {
  const element = h("div");
  /** @type {(item: T) => boolean} */
  let passes = () => true;
  let [sort, sorted] = [address().get("sort") ?? usual, items];
  /** @param {Column<T>} column */
  const nameOf = (column) => column.name.toLowerCase();

  function order() {
    const key = columns.find((it) => nameOf(it) === sort.replace(/^-/, ""))?.order;
    const keyed = items.map((item) => ({ item, key: key?.(item) ?? [] }));
    const sign = sort.startsWith("-") ? -1 : 1;
    sorted = keyed.sort((a, b) => sign * compared(a.key, b.key)).map((it) => it.item);
  }

  /** @param {Column<T>} column */
  function heading(column) {
    const attributes = { class: column.class ?? "" };
    if (!column.order) return h("th", attributes, column.name);
    const name = nameOf(column);
    function click() {
      sort = sort === name ? `-${name}` : name;
      amend({ sort, page: null });
      order();
      show();
      element.querySelectorAll("th")[columns.indexOf(column)].querySelector("button")?.focus();
    }
    const cell = h("th", attributes, h("button", { click }, column.name));
    const isText = typeof column.order(items[0]) === "string";
    if (sort.replace(/^-/, "") === name) {
      cell.ariaSort = isText === (sort === name) ? "ascending" : "descending";
    }
    return cell;
  }

  /** @param {(item: T) => boolean} test */
  function show(test = passes) {
    passes = test;
    const found = sorted.filter(test);
    /** @param {T[]} page */
    const card = (page) => h("div", { class: "card" }, table(columns, page, heading));
    fill(element, found.length > 0 && paged(found, size, card));
    return found;
  }

  order();
  return { element, show };
}

/**
 * @param {number[] | string} a
 * @param {number[] | string} b
 */
export function compared(a, b) {
  if (typeof a === "string" || typeof b === "string") return ALPHABET.compare(`${a}`, `${b}`);
  const at = a.findIndex((it, at) => it !== b[at]);
  return at < 0 ? 0 : b[at] - a[at];
}
