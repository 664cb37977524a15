// Draws a scene with a game engine in headless Chromium, and writes it to standard output as PNG.
//
//     node draw.mjs pixi|phaser FOLDER SCENE
//
// FOLDER is one class's output of `dropfit assets`. SCENE is JSON: `size`, the `font` to load if
// any, and `items`, each with `at` and one of `frame`, `animation` (with `index`) and `text`.

import path from "node:path";
import { fileURLToPath } from "node:url";

import { launchChromium, serve } from "./support.mjs";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const TIMEOUT_MS = 120_000;

/** Rejects when the page throws outside our own call, or takes too long. */
function failure(page) {
  return new Promise((_, reject) => {
    page.on("pageerror", reject);
    setTimeout(reject, TIMEOUT_MS, new Error("the scene was not drawn in time")).unref();
  });
}

const [engine, art, scene] = process.argv.slice(2);
const browser = await launchChromium();
const server = await serve({
  art,
  page: path.join(HERE, "page"),
  modules: path.join(HERE, "../../node_modules"),
});
try {
  const page = await browser.newPage();
  page.on("console", (message) => console.error(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const drawing = page.evaluate(
    async ([engine, scene]) => (await import(`/page/${engine}.js`)).draw(scene),
    [engine, JSON.parse(scene)],
  );
  const dataUrl = await Promise.race([drawing, failure(page)]);
  process.stdout.write(Buffer.from(dataUrl.split(",")[1], "base64"));
} finally {
  await browser.close();
  server.close();
}
