// The keyboard and the gamepads, as the buttons of the engine's joypad.

import { ifAllowed } from "./browser.js";
import { GAMEPAD, KEYS, noteUse } from "./controller.js";

/** A gamepad's button for each of the joypad's, in the order of `pack::BUTTONS`. */
const PAD = [0, 2, 8, 9, 12, 13, 14, 15, 1, 3, 4, 5];
/** The button of Space and Enter, which also work whatever has the focus. */
const CONFIRM = 8;

/**
 * Whether a key is meant for the browser, or for an element of the page.
 * @param {KeyboardEvent} event
 */
export const isForOthers = (event, takers = ":read-write") =>
  event.ctrlKey || event.metaKey || event.altKey || document.activeElement?.matches(takers);

/**
 * Listens to keys, and gives a function that tells which buttons are down.
 * @param {string[]} keys For each button, the codes that press it, with spaces between them.
 */
export function keyboard(keys) {
  /** @type {Map<string, number>} */
  const held = new Map();
  // A press counts for one frame, even if it ended before that.
  let pressed = 0;
  addEventListener("keydown", (event) => {
    const button = keys.findIndex((codes) => codes.split(" ").includes(event.code));
    if (button < 0 || isForOthers(event, button == CONFIRM ? ":not(body)" : undefined)) return;
    event.preventDefault();
    noteUse(KEYS);
    held.set(event.code, 1 << button);
    pressed |= 1 << button;
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());
  return () => {
    let down = pressed;
    for (const button of held.values()) down |= button;
    pressed = 0;
    return down;
  };
}

/** Gives a function that tells which buttons are down on each gamepad. */
export function gamepads() {
  /** @type {number[]} */
  let before = [];
  return () =>
    (before = Array.from(ifAllowed(() => navigator.getGamepads()) ?? [], (pad, number) => {
      const [x, y] = pad?.axes ?? [];
      const stick = [-y, y, -x, x];
      let down = 0;
      PAD.forEach((index, button) => {
        if (pad?.buttons[index]?.pressed || stick[index - 12] > 0.5) down |= 1 << button;
      });
      if (down & ~before[number]) noteUse(GAMEPAD);
      return down;
    }));
}
