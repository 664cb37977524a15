// Makes elements. A string only ever becomes a text node, so no name can be taken for markup.

import { grouped } from "./text.js";

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | EventListener>} attributes A function listens to that event.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string") element.setAttribute(name, value);
    else element.addEventListener(name, value);
  }
  return fill(element, ...children);
}

/**
 * Replaces what `element` holds.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter((it) => it !== null && it !== false));
  return element;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string} lead
 * @param {Child[]} children
 */
export function section(id, title, lead, ...children) {
  const heading = h("h2", { id: `${id}-title` }, title);
  const attributes = { id, "aria-labelledby": heading.id, tabindex: "-1" };
  return h("section", attributes, heading, h("p", { class: "lead" }, lead), children);
}

/**
 * @param {Record<string, string>} columns The class of each heading's cells.
 * @param {Child[][]} rows
 */
export function table(columns, rows) {
  const classes = Object.values(columns);
  const headings = Object.keys(columns).map((it, at) => h("th", { class: classes[at] }, it));
  const body = rows.map((row) => row.map((cell, at) => h("td", { class: classes[at] }, cell)));
  return h(
    "table",
    { class: "list" },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, ...body.map((cells) => h("tr", {}, cells))),
  );
}

/**
 * Draws `size` of the `items` at a time. This is what keeps the page small for any fleet.
 * @template T
 * @param {T[]} items
 * @param {number} size
 * @param {(items: T[]) => Child | Child[]} draw
 */
export function paged(items, size, draw) {
  const page = h("div", { class: "page" });
  if (items.length <= size) return fill(page, draw(items));

  let start = 0;
  const place = h("span", { "aria-live": "polite" });
  const previous = h("button", { click: () => turn(-size) }, "Previous");
  const next = h("button", { click: () => turn(size) }, "Next");
  /** @param {number} step */
  function turn(step) {
    if (start + step < 0 || start + step >= items.length) return;
    start += step;
    const end = Math.min(start + size, items.length);
    fill(page, draw(items.slice(start, end)));
    fill(place, `${grouped(start + 1)}–${grouped(end)} of ${grouped(items.length)}`);
    // A button that was really disabled would lose the keyboard's focus.
    previous.ariaDisabled = String(start === 0);
    next.ariaDisabled = String(end === items.length);
    if (page.offsetHeight > innerHeight) page.scrollIntoView();
  }
  turn(0);
  return h("div", {}, page, h("div", { class: "pager" }, place, previous, next));
}
