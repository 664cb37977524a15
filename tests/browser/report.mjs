// Uses the page of `dropfit report --format html` in headless Chromium, and fails if it is amiss.
//
//     node report.mjs FILE TOUR [NAME…]
//
// Each tour expects the report that `tests/cli/formats/page.rs` writes for it.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

import { launchChromium } from "./support.mjs";

const PHONE = { width: 375, height: 700 };
const DESKTOP = { width: 1280, height: 800 };
const MOST_ELEMENTS = 4000;

const TOURS = {
  async mixed() {
    assert.equal(await page.title(), "luge · dropfit report");
    await shows(".verdict", ["5 of 10 devices fit: 1 failed, 3 over-budget, 1 skipped"]);
    await lists("forgetful watch ring phone portal pager desktop tv broken far");
    await shows('tr:has([title="phone"]) .tight .figures', ["10,000 of 10,001 bytes"]);
    const [bar, used] = await boxes('tr:has([title="portal"]) :is(.bar, .bar i)');
    assert.ok(Math.abs(used.width / bar.width - 0.5) < 0.01);

    await finds("fone", "phone");
    await finds("640×360 r5", "portal");
    await finds("over-budget", "forgetful watch ring");
    await page.getByLabel("class", { exact: true }).selectOption("R2");
    await page.getByRole("button", { name: "Device" }).click();
    await page.reload();
    await lists("ring watch");
    await page.getByRole("link", { name: "watch" }).press("Enter");
    await inspects("watch");
    await maps({ "code luge": 4000, "(the rest)": 2000 });
    await page.goBack();
    await lists("ring watch");

    await opens("faults");
    await shows(".fault .message", [
      "the game does not compile",
      "over its budget by 2,000 bytes, even in class R2 with 0 drops",
      "over its memory by 1,000 bytes, even in class R4 with 0 drops",
      "the target is not installed",
    ]);

    await opens("drops");
    await shows(".matrix thead th", ["Variant", "snow", "crowd", "trees"]);
    const variant = page.locator(".matrix tr", { hasText: "phone" });
    assert.deepEqual(
      await variant.locator("td").evaluateAll((all) => all.map((it) => it.ariaLabel)),
      ["dropped for speed", "kept", "dropped for memory or size"],
    );
    await variant.getByText("+1").click();
    await lists("phone pager");

    await opens("device=phon");
    await shows("[role=alert]", ["This report has no device “phon”. It has phone."]);
    await opens("device=PHONE");
    await inspects("phone");
    await maps({ code: 5000, asset: 4000, container: 1000 });
    await page.locator('.tile[title^="luge:"]').click();
    await page.reload();
    await maps({ track: 2000, hud: 1500, "(itself)": 500 });
    await page.locator(".crumbs b").press("Escape");
    await maps({ luge: 4000, core: 1000 });
    await page.setViewportSize(PHONE);
    for (const key of ["Shift+Tab", "Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await maps({ scenery: 3000, "logo.png": 1000 });

    await opens("parts=phone");
    await page.getByRole("searchbox").fill("*.svg");
    await shows("[role=status]", ["1 of 7 parts: 3,000 bytes, or 30.0% of the package"]);

    await opens("screenshots");
    assert.equal(await widthOfPicture("tv"), 32);
  },

  async hostile(names) {
    await shows("h1", [names[0]]);
    await opens("drops");
    await shows(".matrix thead span", names);
    await opens("faults");
    await shows('.fault[data-status="failed"] .message', names);
    for (const name of names) {
      await opens("devices");
      await page.getByRole("searchbox").fill(`${name.replace(/\s+/g, " ")} ok`);
      await shows("td:first-child a", [name]);
      await page.locator("td a").click();
      await inspects(name);
      await page.locator(".parts button").first().click();
      await page.reload();
      await shows(".part", [name]);
      await page.locator(".losses a").click();
      await shows("h2", [name]);
      assert.equal(await page.locator("img, body script").count(), 0);
    }
  },

  async fleet() {
    await shows("[role=status]", ["25,000 of 25,000 devices"]);
    await page.getByRole("button", { name: "Next" }).press("Enter");
    await page.reload();
    await shows(".pager span", ["26–50 of 25,000"]);
    await finds("no such device", "");
    await finds("model 24999", "device-24999");
    await page.locator("td a").click();
    await inspects("device-24999");
    await maps({ container: 2500, asset: 100 });
    await page.locator(".parts button").last().click();
    await shows(".parts .pager span", ["1–10 of 100"]);
    for (const view of ["devices", "faults", "drops", "drop=drop-0", "parts"]) {
      await opens(view);
      const count = await page.locator("*").count();
      assert.ok(count < MOST_ELEMENTS, `${view} has ${count} elements`);
    }
  },

  /** The game of `dropfit new`, really built and played. */
  async built() {
    for (const size of [DESKTOP, PHONE]) {
      await page.setViewportSize(size);
      await opens("devices");
      await shows(".verdict", ["All 3 devices fit"]);
      await lists("tight handset web");
      assert.match(await page.locator("td.nearest").first().innerText(), /^9\d\.\d%\s+memory$/);
      await page.getByRole("link", { name: "tight" }).last().click();
      await inspects("tight");
      await shows(".limits dt", ["size", "memory", "speed"]);
      const loss = page.locator(".losses tr", { hasText: "forest" });
      assert.match(await loss.innerText(), /With it, the game is [\d,]+ bytes over its memory/);

      await page.getByLabel("Compare with").fill("handset");
      await page.keyboard.press("Enter");
      await shows('[data-panel="differing-drops"] td', ["forest", "memory", "kept"]);
      assert.deepEqual(
        [await widthOfPicture("tight"), await widthOfPicture("handset")],
        [128, 128],
      );
      await fitsItsWindow();
      await page.getByTitle("Enlarge").first().click();
      await page.reload();
      const [enlarged] = await boxes("dialog img");
      assert.ok(enlarged.width > 2 * 128);
      await page.keyboard.press("Escape");

      await page.locator('[data-panel="differing-drops"] a').click();
      await page.getByText("some assets").click();
      await page.locator('[data-view="parts"]').waitFor();
      const parts = await page.locator(".part").allTextContents();
      assert.ok(parts.length > 0 && parts.every((it) => it.startsWith("forest/")), `${parts}`);
      await fitsItsWindow();
    }
  },
};

/** Waits for the texts, since a view is drawn only after its address has changed. */
async function shows(selector, texts) {
  const found = () => page.locator(selector).allTextContents();
  for (let tries = 0; tries < 100 && !isDeepStrictEqual(await found(), texts); tries++) {
    await page.waitForTimeout(100);
  }
  assert.deepEqual(await found(), texts);
}

async function opens(view) {
  await page.goto(`${address}#${view}`);
  await page.locator(`[data-view="${view.split("=")[0]}"]`).waitFor();
}

const lists = (ids) => shows('[data-view="devices"] td:first-child a', ids.match(/\S+/g) ?? []);

async function finds(query, ids) {
  await page.getByRole("searchbox").fill(query);
  await lists(ids);
}

const inspects = (id) => shows('[data-view="device"] .facts h3 a', [id]);

const widthOfPicture = (id) =>
  page.getByAltText(`The game on ${id}`).evaluate((it) => it.decode().then(() => it.naturalWidth));

async function fitsItsWindow() {
  await boxes("body");
  const width = await page.locator("html").evaluate((it) => it.scrollWidth);
  assert.equal(width, page.viewportSize().width, page.url());
}

/** The table gives these `parts`, and the tiles divide the treemap in their proportions. */
async function maps(parts) {
  const sizes = Object.values(parts);
  await shows(".part", Object.keys(parts));
  await shows(
    ".parts td:nth-child(2)",
    sizes.map((it) => it.toLocaleString("en")),
  );
  const [map, ...tiles] = await boxes(".treemap, .treemap > .tile");
  const total = sizes.reduce((sum, it) => sum + it);
  assert.equal(tiles.length, sizes.length);
  for (const [at, tile] of tiles.entries()) {
    assert.ok(Math.abs(overlap(tile, map) / overlap(map, map) - sizes[at] / total) < 0.005);
    assert.ok(tiles.slice(0, at).every((other) => overlap(tile, other) < 20));
  }
}

function overlap(a, b) {
  const along = (start, end) => Math.min(a[end], b[end]) - Math.max(a[start], b[start]);
  return Math.max(along("left", "right"), 0) * Math.max(along("top", "bottom"), 0);
}

/** Measures once the page has been laid out and drawn. */
function boxes(selector) {
  return page.locator("body").evaluate(async (body, selector) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return [...body.querySelectorAll(selector)].map((it) => it.getBoundingClientRect().toJSON());
  }, selector);
}

const [file, tour, ...names] = process.argv.slice(2);
const address = pathToFileURL(file).href;
const browser = await launchChromium();
const page = await browser.newPage({ viewport: DESKTOP });
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => complaints.push(message.text()));
page.on("request", (it) => it.url().startsWith(address) || complaints.push(it.url()));
try {
  await page.goto(address);
  await page.locator("main").waitFor();
  await TOURS[tour](names);
  await page.setViewportSize(PHONE);
  for (const tab of await page.locator(".contents a").allTextContents()) {
    await opens(tab);
    await fitsItsWindow();
  }
} finally {
  await browser.close();
  assert.deepEqual(complaints, []);
}
