// Uses the editor's page with the mouse, in cells of the level.

export async function open(browser, url, viewport = { width: 1400, height: 860 }) {
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.on("pageerror", (it) => errors.push(it.message));
  page.on("console", (it) => it.text().includes("Content Security") && errors.push(it.text()));
  /** Those that have no answer yet. */
  const requests = new Set();
  page.on("request", (it) => requests.add(it));
  for (const end of ["requestfinished", "requestfailed"]) page.on(end, (it) => requests.delete(it));
  page.on("framenavigated", () => requests.clear());
  await page.goto(url);
  await page.waitForSelector("body[data-ready]");

  /** The page's own module tells where a place is on the stage, and nothing else. */
  const pointOf = ([column, row, height = 0]) =>
    page.evaluate(
      async (cells) => {
        const modules = ["camera", "state"].map(
          (it) => import(new URL(`edit/page/${it}.js`, location.href)),
        );
        const [{ toStage }, { state }] = await Promise.all(modules);
        const [x, y] = toStage(cells.map((it) => it * state.level.cell));
        const { left, top } = document.querySelector(".stage").getBoundingClientRect();
        return [left + x, top + y];
      },
      [column + 0.5, row + 0.5, height],
    );

  /** Presses in the first cell, and lets go in the last. */
  async function drag(cells, key) {
    if (key) await page.keyboard.down(key);
    for (const [at, cell] of cells.entries()) {
      await page.mouse.move(...(await pointOf(cell)), { steps: at ? 3 : 1 });
      if (!at) await page.mouse.down();
    }
    await page.mouse.up();
    if (key) await page.keyboard.up(key);
    await settled();
  }

  const settled = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

  return {
    page,
    errors,
    requests,
    drag,
    pointOf,
    settled,
    click: (cell, key) => drag([cell], key),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      await settled();
    },
    async takeUp(asset) {
      await page.locator(`[data-asset="${asset}"]`).click();
      await page.getByRole("heading", { name: `Placing ${asset || "markers"}` }).waitFor();
    },
    async type(label, text) {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press("Tab");
      await settled();
    },
    /** Waits until the page has this text. */
    shows: (text) => page.getByText(text).first().waitFor({ timeout: 120_000 }),
  };
}
