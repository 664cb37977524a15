// A package's screenshot, which a click enlarges.

/** @import { Device } from "./data.js" */
import { amend } from "./address.js";
import { packageOf } from "./data.js";
import { h } from "./dom.js";
import { dotted } from "./text.js";

/** @param {Device} device */
function image(device) {
  const png = packageOf(device)?.thumbnail;
  if (!png) return null;
  return h("img", { src: `data:image/png;base64,${png}`, alt: `The game on ${device.id}` });
}

/** @param {Device} device */
export function screenshot(device) {
  const small = image(device);
  return (
    small && h("button", { class: "screen", title: "Enlarge", click: () => enlarge(device) }, small)
  );
}

/** @param {Device} device */
export function enlarge(device) {
  const large = image(device);
  if (!large) return;
  const caption = h("p", {}, dotted(device.id, device.screen), h("button", {}, "Close"));
  const dialog = h(
    "dialog",
    { "aria-label": large.alt, click: () => dialog.close() },
    large,
    caption,
  );
  dialog.addEventListener("close", () => (amend({ picture: null }), dialog.remove()));
  amend({ picture: device.id });
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
