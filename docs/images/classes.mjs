// Draws classes.png from what dropfit makes of one of the sample's sprites.
// Run it from the repository's root: node docs/images/classes.mjs target/debug/dropfit

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import sharp from "sharp";

const SPRITE = "scenery/sun.png";
const MODES = { full: [], binary: [], none: ["--matte", "#8fd3ff"] };
/** @type {[name: string, zoom: number][]} */
const COLUMNS = [["R6", 1], ["R5", 1], ["R4", 1], ["R3", 1], ["R2", 1], ["R2", 4]];
const [LEFT, TOP, ROW, GAP] = [96, 58, 120, 20];

/** @type {(x: number, y: number, text: string, style: string) => string} */
const label = (x, y, text, style) => `<text x="${x}" y="${y}" ${style}>${text}</text>`;

const shapes = [];
const sprites = [];
let [left, bottom] = [LEFT, TOP - GAP];
for (const [alpha, flags] of Object.entries(MODES)) {
  execFileSync(process.argv[2], ["assets", "--alpha", alpha, ...flags]);
  [left, bottom] = [LEFT, bottom + GAP + ROW];
  shapes.push(label(GAP, bottom - 40, "alpha", 'fill="#667" font-size="12"'));
  shapes.push(label(GAP, bottom - 22, alpha, 'font-weight="bold"'));

  for (const [name, zoom] of COLUMNS) {
    const file = sharp(readFileSync(`out/assets/${name}/${SPRITE}`));
    const side = (await file.metadata()).width * zoom;
    const top = bottom - side;
    sprites.push({ input: await file.resize(side, side, { kernel: "nearest" }).toBuffer(), left, top });
    shapes.push(`<rect transform="translate(${left} ${top})" width="${side}" height="${side}" fill="url(#clear)"/>`);
    if (alpha === "full") {
      const note = zoom === 1 ? `${side} px` : `enlarged ${zoom}×`;
      shapes.push(label(left + side / 2, 28, name, 'text-anchor="middle" font-weight="bold"'));
      shapes.push(label(left + side / 2, 46, note, 'text-anchor="middle" fill="#667" font-size="12"'));
    }
    left += side + GAP;
  }
}

const ground = `<svg xmlns="http://www.w3.org/2000/svg" width="${left}" height="${bottom + GAP}"
    font-family="DejaVu Sans" font-size="15" fill="#1d2951">
  <pattern id="clear" width="16" height="16" patternUnits="userSpaceOnUse">
    <path d="M0 0H16V16H0Z" fill="#f6f7fa"/><path d="M0 0H8V16H16V8H0Z" fill="#e4e7ee"/>
  </pattern>
  <rect width="100%" height="100%" fill="#fff"/>${shapes.join("")}
</svg>`;
await sharp(Buffer.from(ground))
  .composite(sprites)
  .removeAlpha()
  .png({ compressionLevel: 9 })
  .toFile("docs/images/classes.png");
