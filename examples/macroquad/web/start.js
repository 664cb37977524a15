// Starts the game, by the `load` that loader.js defines.

const page = /** @type {typeof window & {load: (wasm: string) => void}} */ (window);

// The first request for a context decides its options. This one lets the picture be saved.
document.querySelector("canvas")?.getContext("webgl", { alpha: false, preserveDrawingBuffer: true });
page.load("updraft.wasm");
