// Bundles and minifies the pages' scripts into `../dist`, so that installing dropfit needs no Node.js.

import { build } from "esbuild";

const own = ["bindgen", "install", "miniquad", "own", "redirect", "unpack"];
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: {
    ...Object.fromEntries(own.map((name) => [name, `./${name}.js`])),
    engine: "./engine/main.js",
    pads: "./engine/pads.js",
    sw: "./worker/sw.js",
  },
  outdir: "../dist",
  bundle: true,
  minify: true,
  target: "es2021",
});
