// The peer's side of the benchmark: node sharp.mjs SOURCES OUT full|plain|dithered

import { mkdir, readdir } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import sharp from "sharp";

const ART_SIDE = 480;
const CLASSES = { R2: 128, R3: 176, R4: 240, R5: 320 };
/** @type {Record<string, import("sharp").PngOptions>} */
const ENCODINGS = {
  full: {},
  plain: { palette: true, effort: 1, dither: 0 },
  dithered: { palette: true, effort: 1 },
};

const [sources, out, encoding] = process.argv.slice(2);

/**
 * Decodes one file once, and writes it for every class.
 * @param {string} name
 * @returns {Promise<void>}
 */
async function convert(name) {
  const { data, info } = await sharp(join(sources, name)).raw().toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: info.height, channels: info.channels };
  for (const [folder, side] of Object.entries(CLASSES)) {
    const [width, height] = [raw.width, raw.height].map((it) => Math.max(1, Math.round((it * side) / ART_SIDE)));
    const path = join(out, folder, name);
    await mkdir(dirname(path), { recursive: true });
    await sharp(data, { raw }).resize(width, height, { fit: "fill" }).png(ENCODINGS[encoding]).toFile(path);
  }
}

// One thread an image and several images a core is sharp's fastest way through small files.
sharp.concurrency(1);
const queue = (await readdir(sources, { recursive: true })).filter((name) => name.endsWith(".png")).values();
await Promise.all(
  Array.from({ length: 2 * availableParallelism() }, async () => {
    for (const name of queue) await convert(name);
  }),
);
