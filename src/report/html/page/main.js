// Draws the view that the address names. One with nothing to show is not offered.

/** @import { Child } from "./dom.js" */
import { address, addressOf } from "./address.js";
import { compareView } from "./compare.js";
import { deviceNamed, devices, ladder, report } from "./data.js";
import { deviceView } from "./device.js";
import { devicesView } from "./devices.js";
import { fill, h } from "./dom.js";
import { dropView } from "./drop.js";
import { faultsView } from "./faults.js";
import { galleryView, hasScreenshots } from "./gallery.js";
import { headline } from "./headline.js";
import { matrixView } from "./matrix.js";
import { partsView } from "./parts.js";
import { enlarge } from "./picture.js";
import { dotted } from "./text.js";

/** @type {{name: string, draw: (subject: string) => Child | Child[], isOffered: boolean}[]} */
const VIEWS = [
  { name: "devices", draw: devicesView, isOffered: true },
  { name: "faults", draw: faultsView, isOffered: report.faults.length > 0 },
  { name: "device", draw: deviceView, isOffered: devices.length > 0 },
  { name: "compare", draw: compareView, isOffered: devices.length > 1 },
  { name: "parts", draw: partsView, isOffered: report.parts.length > 0 },
  { name: "drops", draw: matrixView, isOffered: ladder.length > 0 && report.variants.length > 0 },
  { name: "drop", draw: dropView, isOffered: false },
  { name: "screenshots", draw: galleryView, isOffered: hasScreenshots },
];

const [banner, tabs, main] = [headline(), h("div"), h("main", { tabindex: "-1" })];

function route() {
  const [[name, subject] = ["devices", ""]] = address();
  // Earlier pages had the section `bytes`.
  const view = VIEWS.find((it) => it.name === (name === "bytes" ? "device" : name)) ?? VIEWS[0];
  // The views of one device pass it on to each other.
  const ofDevice = ["device", "compare", "parts"];
  const links = VIEWS.filter((it) => it.isOffered).map(({ name }) => {
    const href = addressOf(
      name,
      ofDevice.includes(name) && ofDevice.includes(view.name) ? subject : "",
    );
    return h("a", { href, "aria-current": String(name === view.name) }, name);
  });
  fill(tabs, links);
  fill(main, view.draw(subject));
  document.title = dotted(subject, report.game, "dropfit report");
  const pictured = deviceNamed(address().get("picture") ?? "");
  if (pictured) enlarge(pictured);
}

document.body.append(banner, h("nav", { class: "contents", "aria-label": "Views" }, tabs), main);
route();
addEventListener("hashchange", () => {
  route();
  scrollTo(0, Math.min(scrollY, banner.offsetHeight));
  main.focus({ preventScroll: true });
});
