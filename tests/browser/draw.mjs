// Draws a scene with a game engine in headless Chromium, and writes it to standard output as PNG.
//
//     node draw.mjs pixi|phaser FOLDER SCENE
//
// FOLDER is one class's output of `dropfit assets`. SCENE is JSON: `size`, the `font` to load if
// any, and `items`, each with `at` and one of `frame`, `animation` (with `index`) and `text`.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".png": "image/png" };
const TIMEOUT_MS = 120_000;

/** Serves each of `folders` under its name, and an empty page at the root. */
async function serve(folders) {
  const server = createServer(async (request, response) => {
    const [, name, ...rest] = new URL(request.url, "http://127.0.0.1").pathname.split("/");
    if (!name) {
      return response.setHeader("Content-Type", "text/html").end("<!doctype html>");
    }
    try {
      const file = path.join(folders[name], ...rest);
      const body = await readFile(file);
      response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "text/plain").end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

function launchChromium() {
  const candidates = process.env.PATH.split(path.delimiter).map((it) => path.join(it, "chromium"));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
  // SwiftShader gives WebGL without a graphics card, and the same pixels on every machine.
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  return chromium.launch({ executablePath, args });
}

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
