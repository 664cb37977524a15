// The fields by which a reader searches and chooses.

/** @import { Device } from "./data.js" */
import { address, amend } from "./address.js";
import { deviceNamed, devicesLike } from "./data.js";
import { fill, h } from "./dom.js";

const TYPED = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
const SUGGESTIONS = 40;

/**
 * A search, whose text is the setting `q`.
 * @param {string} label
 * @param {string} placeholder
 */
export function searchField(label, placeholder) {
  const field = h("input", { type: "search", "aria-label": label, placeholder, ...TYPED });
  field.value = address().get("q") ?? "";
  field.addEventListener("input", () => amend({ q: field.value, page: null }));
  return field;
}

/**
 * @param {string} setting
 * @param {[value: string, text: string][]} choices The first has the empty value.
 */
export function menu(setting, choices) {
  const chosen = address().get(setting);
  const options = choices.map(([value, text]) =>
    h("option", value === chosen ? { value, selected: "" } : { value }, text),
  );
  const field = h("select", { "aria-label": setting }, options);
  field.addEventListener("input", () => amend({ [setting]: field.value, page: null }));
  return field;
}

/**
 * Takes a device's id, and suggests some as it is typed.
 * @param {string} label
 * @param {string} id
 * @param {(id: string) => string} target The address to go to.
 */
export function deviceField(label, id, target) {
  const list = h("datalist", { id: `devices-${label.replaceAll(" ", "-")}` });
  const field = h("input", { "aria-label": label, placeholder: label, list: list.id, ...TYPED });
  /** @param {string} text */
  function suggest(text) {
    const found = devicesLike(text).slice(0, SUGGESTIONS);
    fill(list, ...found.map((it) => h("option", { value: it.id }, it.name)));
  }
  field.value = id;
  field.addEventListener("focus", () => (field.select(), suggest("")));
  field.addEventListener("input", () => suggest(field.value));
  field.addEventListener("change", () => {
    location.hash = target(deviceNamed(field.value.trim())?.id ?? field.value.trim());
  });
  return h("span", { class: "chooser" }, field, list);
}
