// Uses the page of `dropfit report --format html` in headless Chromium, and fails if it is amiss.
//
//     node report.mjs FILE TOUR [NAME…]
//
// Each tour expects the report that `tests/cli/formats/page.rs` writes for it.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { launchChromium } from "./support.mjs";

const PHONE = { width: 375, height: 700 };
const DESKTOP = { width: 1280, height: 800 };
const MOST_ELEMENTS = 4000;

const TOURS = {
  async mixed() {
    assert.equal(await page.title(), "luge · dropfit report");
    await shows(".verdict", ["5 of 10 devices fit: 1 failed, 3 over-budget, 1 skipped"]);
    await shows(".fault .message", [
      "the game does not compile",
      "over its budget by 2,000 bytes, even in class R2 with 0 drops",
      "over its memory by 1,000 bytes, even in class R4 with 0 drops",
      "the target is not installed",
    ]);
    await shows(".budgets .figures", [
      "10,000 of 10,001 bytes",
      "50,000 of 100,000 bytes unpacked",
      "20,000 bytes",
      "700 bytes",
    ]);
    const [bar, used] = await boxes(".budgets li:nth-child(2) :is(.bar, .bar i)");
    assert.ok(Math.abs(used.width / bar.width - 0.5) < 0.01);

    await shows(".matrix thead th", ["Variant", "snow", "crowd", "trees"]);
    const cells = page.locator(".matrix tr", { hasText: "phone" }).locator("td");
    assert.deepEqual(await cells.evaluateAll((all) => all.map((it) => it.ariaLabel)), [
      "dropped for speed",
      "kept",
      "dropped for memory or size",
    ]);
    const picture = page.getByAltText("The game on tv");
    assert.equal(await picture.evaluate((it) => it.decode().then(() => it.naturalWidth)), 32);

    await maps({ code: 5000, asset: 4000, container: 1000 });
    await page.locator('.tile[title^="luge:"]').click();
    await maps({ track: 2000, hud: 1500, "(itself)": 500 });
    await page.keyboard.press("Escape");
    await maps({ luge: 4000, core: 1000 });
    await page.setViewportSize(PHONE);
    for (const key of ["Shift+Tab", "Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await maps({ scenery: 3000, "logo.png": 1000 });

    await finds("fone", ["phone"]);
    await finds("640×360 r5", ["portal"]);
    await finds("over-budget", ["forgetful", "ring", "watch"]);
    await page.getByLabel("class", { exact: true }).selectOption("R2");
    await shows("#devices td a", ["ring", "watch"]);
    await page.locator("#devices td a").last().press("Enter");
    await inspects("watch");
    await maps({ "code luge": 4000 });
    await page.getByLabel("Package", { exact: true }).selectOption("tv");
    await page.reload();
    await inspects("tv");
  },

  async hostile(names) {
    await shows("h1", [names[0]]);
    await shows(".matrix thead span", names);
    await shows('.fault[data-status="failed"] .message', names);
    for (const name of names) {
      await page.getByRole("searchbox").fill(`${name.replace(/\s+/g, " ")} ok`);
      await shows("#devices td:first-child :is(a, small)", [name, name]);
      await page.locator("#devices td a").click();
      await inspects(name);
      await page.locator(".parts button").first().click();
      await shows(".part", [name]);
    }
    assert.equal(await page.locator("img, body script").count(), 0);
  },

  async fleet() {
    await shows("#devices [role=status]", ["25,000 of 25,000 devices"]);
    await isSmall();
    await page.locator("#devices").getByRole("button", { name: "Next" }).click();
    await shows("#devices .pager span", ["16–30 of 25,000"]);
    await finds("model 24999", ["device-24999"]);
    await page.locator("#devices td a").click();
    await inspects("device-24999");
    await maps({ container: 2500, asset: 100 });
    await page.locator(".parts button").last().click();
    await shows(".parts .pager span", ["1–10 of 100"]);
    await isSmall();
    await finds("no such device", []);
  },
};

async function shows(selector, texts) {
  assert.deepEqual(await page.locator(selector).allTextContents(), texts);
}

async function finds(query, ids) {
  await page.getByRole("searchbox").fill(query);
  await shows("#devices td a", ids);
}

const inspects = (id) =>
  page.waitForFunction((id) => document.querySelector(".facts h3")?.firstChild.data === id, id);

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

async function isSmall() {
  const count = await page.locator("*").count();
  assert.ok(count < MOST_ELEMENTS, `there are ${count} elements`);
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
  await boxes("body");
  assert.equal(await page.locator("html").evaluate((it) => it.scrollWidth), PHONE.width);
} finally {
  await browser.close();
  assert.deepEqual(complaints, []);
}
