// Icons, buttons, fields, tooltips, notices and dialogs.

/** @import { Child } from "../../report/html/page/dom.js" */
import { fill, h } from "../../report/html/page/dom.js";

export { fill, h };

const ICONS = {
  select: "M5 3l13 8-6 1.5L9 19z",
  place: "M19 3l2 2-9 10-3-3zM8 14c-3 0-2 4-5 5 4 2 8 0 7-3",
  erase: "M8 20l-5-5L14 4l7 7-9 9zM8 10l7 7M12 20h9",
  grid: "M9 3v18M15 3v18M3 9h18M3 15h18",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h3",
  flat: "M4 5h16v14H4zM4 15l5-4 6 5 2-2 3 2",
  solid: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  help: "M9 9a3 3 0 115 2.2c-1 .8-2 1.3-2 2.8M12 18v.1",
  plus: "M12 5v14M5 12h14",
  close: "M7 7l10 10M17 7L7 17",
  shown: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0zM14.5 12a2.5 2.5 0 11-5 0 2.5 2.5 0 015 0",
  hidden: "M3 10c5 6 13 6 18 0M6 13l-2 3M12 15v3M18 13l2 3",
  locked: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  unlocked: "M6 11h12v9H6zM8.5 11V7a3.5 3.5 0 016.8-1",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((it) =>
    document.createElementNS("http://www.w3.org/2000/svg", it),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", ICONS[name]);
  return fill(svg, path);
}

/**
 * @param {Icon} name
 * @param {string} tip
 * @param {() => void} click
 */
export const iconButton = (name, tip, click) =>
  h("button", { class: "quiet", "aria-label": tip, "data-tip": tip, click }, icon(name));

/**
 * A labelled number. It is empty where the things that it stands for differ.
 * @param {string} label
 * @param {string} tip
 * @param {number | undefined} value
 * @param {[least: number, most: number, step: number]} range
 * @param {(value: number) => void} change
 */
export function numberField(label, tip, value, [least, most, step], change) {
  const input = h("input", { type: "number", step: `${step}`, name: label, placeholder: "mixed" });
  input.value = `${value ?? ""}`;
  input.onchange = () => {
    const typed = input.valueAsNumber;
    input.value = `${value ?? ""}`;
    if (!Number.isNaN(typed))
      change(Math.min(Math.max(step >= 1 ? Math.round(typed) : typed, least), most));
  };
  return h("label", { "data-tip": tip }, h("small", {}, label), input);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const [tooltip, notice] = ["tooltip", "notice"].map((it) => h("div", { class: it, hidden: "" }));
const timers = { tooltip: 0, notice: 0 };
tooltip.role = "tooltip";
notice.role = "status";
document.body.append(tooltip, notice);

/** @param {Event} event */
function offerTooltip({ type, target }) {
  clearTimeout(timers.tooltip);
  tooltip.hidden = true;
  const owner = target instanceof Element && target.closest("[data-tip]");
  if (!(owner instanceof HTMLElement) || type !== "pointerover") return;
  timers.tooltip = window.setTimeout(() => {
    if (!owner.isConnected) return;
    const [{ tip = "", keys }, { left, top, bottom }] = [
      owner.dataset,
      owner.getBoundingClientRect(),
    ];
    fill(tooltip, tip, keys ? h("kbd", {}, keys) : null).hidden = false;
    tooltip.style.left = "0";
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    tooltip.style.left = `${Math.min(left, innerWidth - width - 8)}px`;
    tooltip.style.top = `${bottom + height + 12 > innerHeight ? top - height - 6 : bottom + 6}px`;
  }, 400);
}
for (const type of ["pointerover", "pointerdown", "keydown"]) addEventListener(type, offerTooltip);

/**
 * Shows a message for as long as it takes to read.
 * @param {string} text
 * @param {"good" | "bad"} tone
 */
export function tell(text, tone = "bad") {
  fill(notice, text).hidden = false;
  notice.dataset.tone = tone;
  clearTimeout(timers.notice);
  timers.notice = window.setTimeout(() => (notice.hidden = true), 2000 + 50 * text.length);
}

/**
 * Asks something, and comes to the choice that was made, or to "" if it was dismissed.
 * @param {string} title
 * @param {Child[]} content
 * @param {string[]} choices The first is the usual one.
 * @param {(choice: string) => Promise<boolean>} accept The dialog stays open unless this agrees.
 * @returns {Promise<string>}
 */
export function dialog(title, content, choices, accept = async () => true) {
  const buttons = choices.map((it, at) =>
    h("button", { value: it, class: at ? "" : "primary" }, it),
  );
  const form = h("form", {}, h("h2", {}, title), content, h("footer", {}, buttons));
  const element = h("dialog", { "aria-label": title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const choice = event.submitter?.getAttribute("value") ?? choices[0];
    buttons.forEach((it) => (it.disabled = true));
    if (await accept(choice).finally(() => buttons.forEach((it) => (it.disabled = false))))
      element.close(choice);
  };
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.onclose = () => {
      element.remove();
      resolve(element.returnValue);
    };
  });
}
