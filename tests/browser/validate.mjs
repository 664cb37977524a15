// Has Khronos's validator check a GLB file. It prints a summary, and each error and warning.
//
//     node validate.mjs FILE

import { readFile } from "node:fs/promises";

import validator from "gltf-validator";

const file = await readFile(process.argv[2]);
const { numErrors, numWarnings, messages } = (await validator.validateBytes(file)).issues;
const { nodes } = JSON.parse(file.subarray(20, 20 + file.readUInt32LE(12)));
console.log(`${numErrors} errors, ${numWarnings} warnings, ${nodes.length} nodes`);
messages.filter((it) => it.severity < 2).forEach((it) => console.log(it.pointer, it.message));
