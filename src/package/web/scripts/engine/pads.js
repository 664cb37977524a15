// The page of a game that tells pads apart. The keyboard is the first two, and gamepad n is pad n.

import { run } from "../loader.js";
import { gamepads, keyboard } from "./buttons.js";
import { game, load } from "./game.js";
import { play } from "./loop.js";

// In the order of `pack::BUTTONS`. `engine/src/keys.rs` has their names for the player.
const FIRST = "Period KeyN Backspace Escape ArrowUp ArrowDown ArrowLeft ArrowRight Enter Comma KeyK KeyL";
const SECOND = "KeyC KeyX KeyZ KeyP KeyW KeyS KeyA KeyD Space KeyV KeyQ KeyE";

run(load, () => {
  const [first, second] = [FIRST, SECOND].map((codes) => keyboard(codes.split(" ")));
  const readGamepads = gamepads();
  return play(() => {
    const pads = readGamepads();
    game.hold_pads?.(second() | pads[1], pads[2] | 0, pads[3] | 0);
    return first() | pads[0];
  });
});
