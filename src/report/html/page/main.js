// Puts the page together. A section with nothing to show is left out.

import { budgets } from "./budgets.js";
import { report } from "./data.js";
import { h } from "./dom.js";
import { faults } from "./faults.js";
import { gallery } from "./gallery.js";
import { headline } from "./headline.js";
import { inspector } from "./inspector.js";
import { matrix } from "./matrix.js";
import { search } from "./search.js";
import { dotted } from "./text.js";

const sections = [faults(), budgets(), matrix(), inspector(), gallery(), search()].filter(
  (it) => it !== null,
);
const contents = sections.map(({ id }) => h("a", { href: `#${id}` }, id));

document.title = dotted(report.game, document.title);
document.body.append(
  headline(),
  h("nav", { class: "contents", "aria-label": "Sections" }, h("div", {}, contents)),
  h("main", {}, sections),
);
