// The project's sprites and models, by folder. An icon is rendered once it scrolls into view.

/** @import { Query } from "./art.js" */
import { icons } from "./art.js";
import { takeUp } from "./edits.js";
import { chooseFiles } from "./importer.js";
import { on, state } from "./state.js";
import { fill, h, icon, iconButton } from "./widgets.js";

const ICON_SIDE = 128;

export const search = h("input", {
  type: "search",
  placeholder: "Search",
  "aria-label": "Search the library",
  input: list,
});
const shelves = h("div", { class: "shelves" });
const importButton = iconButton(
  "plus",
  "Import a model. You can also drop one on the page.",
  chooseFiles,
);
export const library = h(
  "aside",
  { class: "library", "aria-label": "Library" },
  h("header", {}, search, importButton),
  shelves,
);

/** @type {WeakMap<Element, Query>} */
const wanted = new WeakMap();
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const [query, canvas] = [wanted.get(target), target.querySelector("canvas")];
    if (!isIntersecting || !query || !canvas) continue;
    observer.unobserve(target);
    icons.get(query).promise.then((sprite) => {
      const context = canvas.getContext("2d");
      if (!sprite || !context) return;
      const zoom = ICON_SIDE / Math.max(sprite.image.width, sprite.image.height);
      [canvas.width, canvas.height] = [sprite.image.width, sprite.image.height].map((it) =>
        Math.ceil(it * zoom),
      );
      Object.assign(context, {
        imageSmoothingEnabled: !sprite.isSharp,
        imageSmoothingQuality: "high",
      });
      context.drawImage(sprite.image, 0, 0, canvas.width, canvas.height);
    });
  }
});

/**
 * Puts an icon first in a button.
 * @param {HTMLElement} button
 * @param {Query} query
 */
export function withIcon(button, query) {
  button.prepend(h("canvas", { width: "1", height: "1" }));
  wanted.set(button, query);
  observer.observe(button);
  return button;
}

/** @param {{name: string, isModel: boolean}} asset */
function entry({ name, isModel }) {
  const attributes = {
    "data-asset": name,
    "aria-label": name,
    "data-tip": isModel ? `${name}, a model` : name,
  };
  const label = h("span", {}, name.split("/").at(-1) ?? "");
  return withIcon(
    h("button", { ...attributes, click: () => takeUp(name) }, label, isModel && icon("solid")),
    { asset: name },
  );
}

function list() {
  const words = search.value.toLowerCase().split(/\s+/);
  const found = state.assets.filter((it) =>
    words.every((word) => it.name.toLowerCase().includes(word)),
  );
  const folders = Map.groupBy(found, (it) => it.name.split("/").slice(0, -1).join("/"));
  const tip =
    "An object with no picture, such as a starting place. Its parameter `name` is shown beside it.";
  const marker = h(
    "button",
    { "data-asset": "", "data-tip": tip, click: () => takeUp(undefined) },
    "◆ Marker",
  );
  const nothing = state.assets.length
    ? "Nothing has that name."
    : "Drop a model here, or put images in the assets' folder.";
  fill(
    shelves,
    marker,
    [...folders].flatMap(([folder, assets]) => [
      h("h2", {}, folder),
      h("div", { class: "shelf" }, assets.map(entry)),
    ]),
    !found.length && h("p", { class: "hint" }, h("br"), nothing),
  );
  mark();
}

function mark() {
  for (const button of shelves.querySelectorAll("button")) {
    const { asset = "" } = button.dataset;
    button.ariaPressed = `${state.tool === "place" && asset === (state.brush.asset ?? "")}`;
    button.toggleAttribute("data-left-out", Boolean(state.device?.leftOut.includes(asset)));
  }
}

search.onkeydown = ({ key }) => {
  const first = shelves.querySelector(".shelf button");
  if (key !== "Enter" || !(first instanceof HTMLElement)) return;
  first.click();
  search.blur();
};
on("art", list);
on("state", mark);
