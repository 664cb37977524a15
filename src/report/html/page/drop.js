// One drop: what it does, and which devices made it.

/** @import { Effect } from "./data.js" */
import { addressOf } from "./address.js";
import { devices, effects, ladder, reasonFor } from "./data.js";
import { h, panel, section } from "./dom.js";
import { lossTable } from "./losses.js";
import { counted, grouped } from "./text.js";
import { dropLink, link, withCommas } from "./widgets.js";

/** @param {string} drop */
export function dropView(drop) {
  if (!ladder.includes(drop)) {
    const notice = h(
      "p",
      { class: "card notice", role: "alert" },
      `This report has no drop “${drop}”.`,
    );
    return section("drop", "One drop", "", notice);
  }
  const losses = devices.flatMap((device) => {
    const reason = reasonFor(device, drop);
    return reason ? [{ device, drop, reason }] : [];
  });
  const makers = h(
    "a",
    { href: addressOf("devices", "", { lost: drop }) },
    `${grouped(losses.length)} of ${counted(devices.length, "device")}`,
  );
  return section(
    "drop",
    drop,
    `Step ${ladder.indexOf(drop) + 1} of ${ladder.length} on the ladder, which starts with what is missed least.`,
    h(
      "ul",
      { class: "card notice" },
      deeds(drop, effects.get(drop) ?? {}),
      h("li", {}, makers, " made it."),
    ),
    losses.length > 0 &&
      panel(
        "losses",
        "Why, and what it saves",
        lossTable({ name: "Device", cell: (it) => link(it.device) }, losses),
      ),
  );
}

/**
 * @param {string} drop
 * @param {Effect} effect
 */
function deeds(drop, { features, takes, assets, stub, quality, cargo, unless }) {
  /** @param {string} text */
  const parts = (text) => h("a", { href: addressOf("parts", "", { drop }) }, text);
  const all = [
    features && [
      `It turns off the feature${features.length > 1 ? "s" : ""} ${features.join(", ")}.`,
    ],
    takes && ["It takes ", ...withCommas(takes.map(dropLink)), " along."],
    assets && ["It removes ", parts("some assets"), "."],
    stub && ["It replaces ", parts("some assets"), " with stubs."],
    quality && ["It lowers the quality of art or sound."],
    cargo && ["It changes how cargo compiles the game."],
    unless && [`Every device that has no ${unless} makes it.`],
  ];
  return all.flatMap((it) => (it ? [h("li", {}, it)] : []));
}
