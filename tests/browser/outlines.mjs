// Has three.js read and draw models in Chromium. It prints, as JSON, five PNGs in base 64 for each.
//
//     node outlines.mjs FOLDER MODEL…

import path from "node:path";

import { launchChromium, serve } from "./support.mjs";

const [models, ...paths] = process.argv.slice(2);
const server = await serve({
  models,
  page: path.join(import.meta.dirname, "page"),
  three: path.join(import.meta.dirname, "../../node_modules/three"),
});
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const imports = { three: "/three/build/three.module.js" };
  await page.addScriptTag({ type: "importmap", content: JSON.stringify({ imports }) });
  const views = await page.evaluate(
    async (paths) => (await import("/page/three.js")).draw(paths),
    paths,
  );
  console.log(JSON.stringify(views));
} finally {
  await browser.close();
  server.close();
}
