// The loop of a page for a game on the engine.

import { element } from "./browser.js";
import { controller } from "./controller.js";
import { fit, show } from "./display.js";
import { fingers } from "./fingers.js";
import { bytes, game, words } from "./game.js";
import { pause } from "./pause.js";
import { saves } from "./saves.js";
import { sound } from "./sound.js";
import { hasSensor, lean, listenToTilt } from "./tilt.js";

/** @param {boolean} hasSound */
function toolbar(hasSound) {
  const [bar, full] = [element("buttons"), element("full")];
  element("mute").hidden = !hasSound;
  full.hidden = !document.fullscreenEnabled;
  full.onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A button that kept the focus would take Space and Enter from the game.
  bar.onclick = ({ target }) => /** @type {Element} */ (target).closest("button")?.blur();
  return bar;
}

/** @param {() => number} readButtons Tells which buttons of the first pad are down. */
export async function play(readButtons) {
  const [, , storage, storageBytes, sampleRate, samples, hasTilt] = words(game.facts(), 7);
  const [readFingers, mayRun, bar] = [fingers(), pause(), toolbar(!!sampleRate)];
  const queueSound = sampleRate ? sound(sampleRate, samples) : () => {};
  const [reloadSave, storeSave] = saves(() => bytes(storage, storageBytes));
  if (hasTilt) listenToTilt();

  // A button that is down in a pause does not count until it has been let go.
  let ignored = 0;
  for (let last; ; ) {
    /** @type {number} */
    const now = await new Promise(requestAnimationFrame);
    const micros = Math.min(Math.round((now - (last ?? now)) * 1e3), 1e6);
    last = now;
    const down = readButtons();
    const isRunning = mayRun(down & ~ignored);
    ignored = isRunning ? ignored & down : down;
    game.follow?.(controller, hasSensor);
    const isCleared = fit();
    readFingers(isRunning);
    if (isRunning) {
      reloadSave();
      show(game.frame(micros, down & ~ignored, lean));
      queueSound();
      storeSave();
    } else if (isCleared) show(game.frame(0, 0, lean));
    bar.hidden = !isRunning || !!game.is_in_action?.();
  }
}
