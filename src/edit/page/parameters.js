// The table of a level's or an object's own values.

/** @import { Values } from "./state.js" */
import { h, iconButton } from "./widgets.js";

const VALUE_TIP =
  "A number, true, false, or text. Put text in quotes if it looks like one of the others.";

/**
 * @param {string} typed
 * @returns {Values[string]}
 */
function parse(typed) {
  const text = typed.trim();
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^-?\d*\.?\d+$/.test(text) && Math.abs(Number(text)) < 2 ** 31) return Number(text);
  return /^".*"$/s.test(text) ? text.slice(1, -1) : text;
}

/** @param {Values[string]} value */
const print = (value) => (parse(`${value}`) === value ? `${value}` : `"${value}"`);

/**
 * @param {Values[]} all Those of each thing that is being edited.
 * @param {(edit: (values: Values) => Values) => void} change
 */
export function parameterRows(all, change) {
  const names = [...new Set(all.flatMap(Object.keys))];
  /**
   * @param {string} name
   * @param {(value: Values[string]) => [string, Values[string]][]} replace
   */
  const edit = (name, replace) =>
    change((values) =>
      Object.fromEntries(
        Object.entries(values).flatMap((it) => (it[0] === name ? replace(it[1]) : [it])),
      ),
    );

  const rows = names.map((name, at) => {
    const key = h("input", {
      value: name,
      name: `name-${at}`,
      "aria-label": "Name of a parameter",
    });
    const isShared = all.every((it) => it[name] === all[0][name]);
    const attributes = {
      name: `value-${at}`,
      placeholder: isShared ? "" : "mixed",
      "data-tip": VALUE_TIP,
    };
    const value = h("input", {
      ...attributes,
      value: isShared ? print(all[0][name]) : "",
      "aria-label": `Value of ${name}`,
    });
    key.onchange = () => {
      const typed = key.value.trim();
      key.value = name;
      if (typed && !names.includes(typed)) edit(name, (it) => [[typed, it]]);
    };
    value.onchange = () => change((values) => ({ ...values, [name]: parse(value.value) }));
    return h(
      "div",
      { class: "row" },
      key,
      value,
      iconButton("close", `Remove ${name}`, () => edit(name, () => [])),
    );
  });

  // It has the name of the row that it becomes, so that Tab goes on to that row's value.
  const fresh = h("input", {
    name: `name-${names.length}`,
    placeholder: "New parameter",
    "aria-label": "New parameter",
  });
  const freshValue = h("input", {
    name: `value-${names.length}`,
    placeholder: "Value",
    "aria-label": "Value of the new parameter",
  });
  fresh.onchange = freshValue.onchange = () => {
    const name = fresh.value.trim();
    if (name) change((values) => ({ ...values, [name]: parse(freshValue.value) }));
  };
  return [h("small", {}, "Parameters"), ...rows, h("div", { class: "row" }, fresh, freshValue)];
}
