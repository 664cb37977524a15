// The level as one device gets it: first by its plan, and then as a build of the saved level measures it.

/** @import { Device } from "./state.js" */
import { afterChange } from "./files.js";
import { ask } from "./server.js";
import { emit, isDirty, on, set, state } from "./state.js";
import { counted, fill, h, iconButton } from "./widgets.js";

const choices = h("datalist", { id: "devices" });
export const chooser = h("input", {
  list: choices.id,
  placeholder: "See it on a device",
  "aria-label": "Device",
  "data-tip": "Shows the level with a device's class and drops, and measures its bytes.",
});
document.body.append(choices);

/** Only the answer to the latest question counts. */
let question = 0;

/** @param {Device | null} device */
function show(device) {
  /** @param {Device | null} it */
  const look = (it) => JSON.stringify([it?.id, it?.class, it?.drops]);
  const hasChanged = look(device) !== look(state.device);
  set({ device });
  if (hasChanged) emit("art");
}

/** @param {string} id */
async function choose(id) {
  const [own, query] = [++question, { device: id, level: state.name }];
  chooser.value = id;
  if (!id) return show(null);
  const guess =
    state.device?.id === id
      ? { ...state.device, bytes: undefined, problem: undefined }
      : await ask("plan", query);
  if (own === question) show(guess);
  const built = await ask("build", query).catch((error) => ({
    ...guess,
    problem: error.message,
  }));
  if (own === question) show(built);
}

chooser.oninput = (event) => {
  const { value } = chooser;
  // While it is typed, one id may be the start of another.
  const isTyped = event instanceof InputEvent && event.inputType.startsWith("insertText");
  const fitting = state.devices.filter((it) =>
    isTyped ? it.id.startsWith(value) : it.id === value,
  );
  if (!value || (fitting.length === 1 && fitting[0].id === value)) chooser.blur();
};
chooser.onfocus = () => chooser.select();
chooser.onchange = chooser.onblur = () => {
  const [id, now] = [chooser.value.trim(), state.device?.id ?? ""];
  if (id !== now && (!id || state.devices.some((it) => it.id === id))) return choose(id);
  chooser.value = now;
};
afterChange.push(() => state.device && choose(state.device.id));

let listed = state.devices;
on("state", () => {
  if (listed === state.devices) return;
  listed = state.devices;
  chooser.hidden = !listed.length;
  fill(
    choices,
    listed.map((it) => h("option", { value: it.id }, it.screen.join("×"))),
  );
});

/** @param {Device} device */
export function deviceSection({ id, class: name, drops, leftOut, budget, bytes, problem }) {
  const lost = state.level.objects.filter((it) => leftOut.includes(it.asset ?? ""));
  const essential = lost.find((it) => it.essential);
  /** @type {(label: string, value: string, tone?: string) => HTMLElement} */
  const row = (label, value, tone = "") =>
    h("div", { class: "row" }, h("span", {}, label), h("b", { "data-tone": tone }, value));
  const figures = bytes && [
    row("The level", counted(bytes.level, "byte")),
    row("Its art", counted(bytes.art, "byte")),
    row("The package", counted(bytes.package, "byte"), bytes.fits ? "good" : "bad"),
    budget !== null && row("The budget", counted(budget, "byte")),
    !bytes.fits &&
      h(
        "p",
        { "data-tone": "bad" },
        "No variant is within this device's limits. This is the nearest.",
      ),
    isDirty() && h("p", { class: "hint" }, "These are for the level as it was last saved."),
  ];
  return h(
    "section",
    { "aria-label": "Device", "aria-busy": `${!bytes && !problem}` },
    h(
      "div",
      { class: "row" },
      h("h2", {}, id),
      iconButton("close", "Show the level as it is drawn", () => choose("")),
    ),
    row("Class", name),
    row("Left out", counted(lost.length, "object"), lost.length ? "doubt" : ""),
    essential
      ? h(
          "p",
          { "data-tone": "bad" },
          `${essential.asset} is essential here, so this device will not build.`,
        )
      : null,
    figures ??
      h(
        "p",
        { class: "hint" },
        problem ? `It cannot be built, so this is only its plan. ${problem}` : "Measuring…",
      ),
    h("p", { class: "hint" }, drops.length ? `Drops: ${drops.join(", ")}` : "It makes no drop."),
  );
}
