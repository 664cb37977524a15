// Uses the level editor in headless Chromium, and fails if it is amiss.
//
//     node editor.mjs URL TOUR [PROJECT]
//
// Each tour expects the project that `tests/cli/levels/editor.rs` writes for it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

import { open } from "./editing.mjs";
import { launchChromium, serve } from "./support.mjs";

const TOURS = {
  async build() {
    await type("Columns", "12");
    await drop("Old Chest.obj", "chest.mtl");
    await page.getByLabel("Its size, in cells").fill("2");
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await shows("It also needs Lid Paint.png");
    await drop("lid paint.png");
    await shows("With it: 2 other files");
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await shows("Placing props/old-chest");

    await click([2.5, 2]);
    await page.mouse.move(...(await pointOf([3.5, 2])));
    await shows("props/old-chest is there on layer 1");
    await click([3.5, 2]);
    await counts("1 object");
    await press("g");
    await click([3.2, 2.2]);
    await counts("2 objects");
    await press("Control+z", "g");

    await page.getByLabel("Search the library").fill("fla");
    assert.equal(await page.locator(".shelf button").count(), 1);
    await takeUp("ground/flag");
    await drag(
      [
        [1, 1],
        [4, 3],
      ],
      "Shift",
    );
    await drag([
      [3, 3],
      [7, 3],
    ]);
    await counts("16 objects");
    await drag(
      [
        [1, 1],
        [3, 1],
      ],
      "Control",
    );
    await counts("16 objects");
    await press("e");
    await drag([
      [6, 3],
      [7, 3],
    ]);
    await counts("14 objects");

    await press("v");
    await drag([
      [2.5, 2],
      [5.5, 2],
    ]);
    await press("r", "r", "r", "r", "r", "r", "s", "Shift+s", "PageUp", "PageDown");
    await type("X", "208");
    await type("Y", "96");
    await page.getByLabel("Essential").check();
    await type("New parameter", "gold");
    await page.keyboard.type("3\n");
    await page.locator(".stage").focus();
    await press(
      "Control+d",
      "Control+d",
      "Delete",
      "Control+z",
      "Control+z",
      "Control+Shift+z",
      "Control+z",
    );
    await counts("1 of 15 objects");

    // The same tools work in three dimensions.
    await press("Escape", "3");
    await takeUp("");
    await click([9, 9]);
    await press("Escape");
    await page.waitForLoadState("networkidle");
    await click([6, 2.5, 0.4]);
    await page.getByRole("heading", { name: "props/old-chest" }).waitFor();
    await press("Control+s");
    await shows("Saved");
    await page.reload();
    await printPicture();
  },

  async reopen() {
    await counts("16 objects");
    await press("Control+s");
    await press("Control+a", "Delete", "Control+z", "Escape", "Control+s");
    await printPicture();
  },

  async guards() {
    const file = `${project}/assets-src/levels/yard.toml`;
    const [text, other, site] = [
      await readFile(file, "utf8"),
      await browser.newPage(),
      await serve({}),
    ];
    await other.goto(`http://127.0.0.1:${site.address().port}/`);
    const attempts = await other.evaluate(async (url) => {
      const read = await fetch(`${url}level`).then(
        () => "read",
        () => "refused",
      );
      const image = Object.assign(new Image(), { src: `${url}sprite?{"asset":"ground/flag"}` });
      return [
        read,
        await image.decode().then(
          () => "read",
          () => "refused",
        ),
      ];
    }, url);
    assert.deepEqual(attempts, ["refused", "refused"]);
    site.close();

    await type("Rows", "9");
    await writeFile(file, text.replace("10x8", "11x8"));
    await press("Control+s");
    await shows("The level has changed on disk");
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download my version" }).click();
    assert.equal(
      await readFile(await (await download).path(), "utf8"),
      text.replace("10x8", "10x9"),
    );

    const question = page.waitForEvent("dialog");
    const leaving = page.evaluate(() => location.assign("about:blank"));
    assert.equal((await question).type(), "beforeunload");
    await (await question).dismiss();
    await leaving;
  },

  async device() {
    await type("Device", "small");
    await shows("Drops: chests");
    await shows("The package");
    await page.getByRole("region", { name: "Device" }).getByText("1 object").waitFor();
    await click([0, 0]);
    await press("Delete");
    await shows("as it was last saved");
    const before = await packageBytes();
    await press("Control+s");
    await shows("Saved");
    await page.locator('section[aria-busy="false"]').waitFor();
    assert.notEqual(await packageBytes(), before);
    console.log(await packageBytes());
  },

  /** For `benches/models`: prints the milliseconds from each kind of input to the frame after it. */
  async timing() {
    const medians = {};
    const time = async (name, act) => {
      const times = [];
      for (let round = 0; round < 21; round++) {
        const started = performance.now();
        await act(round);
        await settled();
        times.push(performance.now() - started);
      }
      medians[name] = times.sort((a, b) => a - b)[10];
    };
    const dragging = async (name, button) => {
      const [x, y] = await pointOf([2, 2]);
      await page.mouse.move(x, y);
      await page.mouse.down({ button });
      await time(name, (round) => page.mouse.move(x + 6 * round, y + 4 * round));
      await page.mouse.up({ button });
    };
    await page.waitForLoadState("networkidle");
    await dragging("panning, with all in view", "middle");
    await press("f", "g");
    await dragging("moving an object", "left");
    await time("turning it", () => page.keyboard.press("r"));
    await time("undoing that", () => page.keyboard.press("Control+z"));
    await takeUp("tile");
    await dragging("painting", "left");
    await press("Escape", "3");
    await page.waitForTimeout(2000);
    await dragging("turning the three-dimensional view", "right");
    console.log(JSON.stringify(Object.entries(medians)));
  },
};

const counts = (text) => page.locator(".status").getByText(text, { exact: true }).waitFor();

const packageBytes = async () =>
  (await page.locator('.row:has-text("The package") b').innerText()).replace(/\D/g, "");

async function drop(...names) {
  const files = await Promise.all(
    names.map(async (it) => [it, [...(await readFile(`${project}/art/${it}`))]]),
  );
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    files.forEach(([name, bytes]) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
    return transfer;
  }, files);
  await page.locator("body").dispatchEvent("drop", { dataTransfer });
}

/** Prints a digest of what the stage shows. */
async function printPicture() {
  await page.waitForSelector("body[data-ready]");
  // Drawing asks for sprites, and each that comes is drawn.
  let picture, before;
  do {
    before = requests.size ? undefined : picture;
    await sleep(300);
    await settled();
    // The grid's lines are smoothed a little differently where only a part is drawn again.
    picture = await page.evaluate(async () => {
      const backdrop = await import(new URL("edit/page/backdrop.js", location.href));
      backdrop.forget();
      backdrop.drawBackdrop();
      return backdrop.canvas.toDataURL();
    });
  } while (requests.size || picture != before);
  console.log(createHash("sha256").update(picture).digest("hex"));
}

const [url, tour, project] = process.argv.slice(2);
const browser = await launchChromium();
const { page, errors, requests, click, drag, pointOf, press, settled, shows, takeUp, type } =
  await open(browser, url);
try {
  await TOURS[tour]();
  assert.deepEqual(errors, []);
} catch (error) {
  if (process.env.DROPFIT_TEST_SHOT) await page.screenshot({ path: process.env.DROPFIT_TEST_SHOT });
  throw error;
} finally {
  await browser.close();
}
