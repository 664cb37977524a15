// Lays the editor out, and opens the level.

import { showAll } from "./camera.js";
import { toolbar } from "./commands.js";
import { refresh } from "./files.js";
import { inspector } from "./inspector.js";
import { library } from "./library.js";
import { measure, stage, status } from "./stage.js";
import { tell } from "./widgets.js";

// Whatever the tool refuses ends here, unless the part that asked has a better place to say it.
addEventListener("unhandledrejection", (event) => tell(event.reason.message));

document.body.append(toolbar, library, stage, inspector, status);
measure();
await refresh().catch((error) => tell(error.message));
showAll();
stage.focus();
document.body.dataset.ready = "";
addEventListener("focus", refresh);
