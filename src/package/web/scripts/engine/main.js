// The page of a game on the engine. The keyboard and every gamepad are its one pad.

import { run } from "../loader.js";
import { gamepads, keyboard } from "./buttons.js";
import { load } from "./game.js";
import { play } from "./loop.js";

// In the order of `pack::BUTTONS`.
const CODES = [
  "KeyZ",
  "KeyV",
  "Backspace",
  "Escape KeyP",
  "ArrowUp KeyW",
  "ArrowDown KeyS",
  "ArrowLeft KeyA",
  "ArrowRight KeyD",
  "Space Enter KeyX",
  "KeyC",
  "KeyQ",
  "KeyE",
];

run(load, () => {
  const [readKeys, readGamepads] = [keyboard(CODES), gamepads()];
  return play(() => readGamepads().reduce((all, pad) => all | pad, readKeys()));
});
