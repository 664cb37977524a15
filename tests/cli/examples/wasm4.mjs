// As much of the WASM-4 console as the example uses. Plays a cart, and prints what it saw as JSON.
//
//     node wasm4.mjs CART SCRIPT
//
// SCRIPT is a JSON list of [gamepad, frames]. The screen is read after each.

import { readFileSync } from "node:fs";

const [PALETTE, GAMEPAD, FRAME_BUFFER, SIDE] = [0x04, 0x16, 0xa0, 160];

const [file, script] = process.argv.slice(2);
const cart = new WebAssembly.Module(readFileSync(file));
const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
let tones = 0;
const { exports } = new WebAssembly.Instance(cart, { env: { memory, tone: () => tones++ } });

const bytes = new Uint8Array(memory.buffer);
const frame = bytes.subarray(FRAME_BUFFER, FRAME_BUFFER + (SIDE * SIDE) / 4);

/** The red, green and blue of each of a byte's four pixels. */
function colors(byte) {
  const entries = [0, 2, 4, 6].map((shift) => PALETTE + 4 * ((byte >> shift) & 3));
  return entries.flatMap((at) => [bytes[at + 2], bytes[at + 1], bytes[at]]);
}

const screens = JSON.parse(script).map(([gamepad, frames]) => {
  bytes[GAMEPAD] = gamepad;
  for (let count = 0; count < frames; count++) {
    frame.fill(0);
    exports.update();
  }
  return Array.from(frame).flatMap(colors);
});

const imports = WebAssembly.Module.imports(cart).map((it) => `${it.module}.${it.name}`);
console.log(JSON.stringify({ imports: imports.sort(), tones, screens }));
