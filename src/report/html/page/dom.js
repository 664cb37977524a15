// Makes elements. A string only ever becomes a text node, so no name can be taken for markup.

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
  // An `id` would make the browser scroll to it.
  const attributes = { "data-view": id, "aria-labelledby": heading.id };
  return h("section", attributes, heading, h("p", { class: "lead" }, lead), children);
}

/**
 * A card with a heading.
 * @param {string} name
 * @param {string} title
 * @param {Child[]} children
 */
export const panel = (name, title, ...children) =>
  h("div", { class: "card panel", "data-panel": name }, h("h3", {}, title), children);
