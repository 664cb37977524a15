// Brings a dropped or chosen model into the project, and gives a model its size.

import { takeUp } from "./edits.js";
import { refresh } from "./files.js";
import { Problem, ask } from "./server.js";
import { state } from "./state.js";
import { counted, dialog, fill, h, tell } from "./widgets.js";

const MODEL = /\.(obj|gltf|glb)$/i;
/** A folder may hold much else, such as the artist's own files. */
const PART = /\.(mtl|bin|png|jpe?g|webp|gif|bmp|tga|tiff?|dds|ktx2)$/i;
const MOST_MEGABYTES = 250;
export const SIZE_TIP =
  "The longer side of the ground that it covers, in cells. It counts in every level.";

/** @typedef {[path: string, file: File][]} Dropped */

/** @type {((more: Dropped) => void) | undefined} Takes further files while the dialog is open. */
let addFiles;

/**
 * @param {string} asset
 * @param {number} cells
 */
export async function resize(asset, cells) {
  await ask("resize", undefined, { asset, span: cells * state.level.cell });
  await refresh();
}

export function chooseFiles() {
  const input = h("input", { type: "file", multiple: "" });
  input.onchange = () => receive([...(input.files ?? [])].map((it) => [it.name, it]));
  input.click();
}

/** @param {Dropped} dropped */
async function receive(dropped) {
  if (addFiles) return addFiles(dropped);
  const models = dropped.map(([path]) => path).filter((it) => MODEL.test(it));
  if (!models.length)
    return tell("None of these is an OBJ, glTF or GLB file. Put images in the assets' folder.");
  for (const model of models) {
    const parts = dropped.filter(([path]) => path === model || PART.test(path));
    if (!(await offer(model, parts))) break;
  }
}

/**
 * Tells whether it was imported.
 * @param {string} model
 * @param {Dropped} dropped
 */
async function offer(model, dropped) {
  const file = model.split("/").at(-1) ?? "";
  const folder = state.assets.find((it) => it.isModel)?.name.match(/.*\//)?.[0] ?? "models/";
  const plain = file
    .replace(MODEL, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "");
  const name = h("input", { value: folder + plain });
  const cells = h("input", {
    type: "number",
    value: "1",
    min: "0.1",
    max: "64",
    step: "any",
    required: "",
  });
  const [company, problem] = [h("span"), h("p", { "data-tone": "bad", role: "alert" })];
  addFiles = (more) => {
    dropped.push(...more);
    fill(company, `With it: ${counted(dropped.length - 1, "other file")}`);
    fill(problem);
  };
  addFiles([]);

  /** @param {string} choice */
  const accept = async (choice) => {
    if (choice !== "Import") return true;
    if (dropped.reduce((sum, [, it]) => sum + it.size, 0) > MOST_MEGABYTES * 2 ** 20) {
      fill(
        problem,
        `These files are past the limit of ${MOST_MEGABYTES} MB. Drop only the model and its parts.`,
      );
      return false;
    }
    try {
      const files = Object.fromEntries(
        await Promise.all(dropped.map(async ([path, it]) => [path, await base64(it)])),
      );
      await ask("import", undefined, { name: name.value.trim(), model, files });
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const { missing = [] } = error.details;
      fill(
        problem,
        missing.length
          ? `It also needs ${[...new Set(missing)].join(", ")}. Drop or add what is missing.`
          : error.message,
      );
      return false;
    }
  };
  const content = [
    h("label", {}, h("small", {}, "Its folder and name among the assets"), name),
    h("label", {}, h("small", {}, "Its size, in cells"), cells),
    h(
      "div",
      { class: "row" },
      company,
      h("button", { type: "button", click: chooseFiles }, "Add files"),
    ),
    problem,
  ];
  const choice = await dialog(`Import ${file}`, content, ["Import", "Cancel"], accept);
  addFiles = undefined;
  if (choice !== "Import") return false;
  await refresh();
  await resize(name.value.trim(), cells.valueAsNumber);
  await takeUp(name.value.trim());
  return true;
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Dropped>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...ends) =>
      /** @type {FileSystemFileEntry} */ (entry).file(...ends),
    );
    return [[entry.fullPath, file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
  return files;
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const found = [...event.dataTransfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesIn(entry) : /** @type {Dropped} */ (file ? [[file.name, file]] : []);
  });
  await receive((await Promise.all(found)).flat());
});
