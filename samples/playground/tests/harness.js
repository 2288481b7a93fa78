// The browser, the command and the page, as `cargo xtask test playground` provides them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const { BUILT, CHROMIUM, PLAYGROUND_URL } = process.env;
/** Test files run concurrently, so each has its own directory. */
export const SCRATCH = mkdtempSync(join(process.env.SCRATCH, "test-"));
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const DESKTOP = { viewport: { width: 1280, height: 800 } };

const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
after(() => browser.close());

export function runCommand(...args) {
  return execFileSync(join(BUILT, "tilewright"), args, { encoding: "utf8", cwd: SCRATCH });
}

/** A test on a page of its own, opened at a link. It fails if the console shows any error. */
export function testPage(name, link, body, options = DESKTOP) {
  test(name, { timeout: 300_000 }, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ permissions, ...options });
    page.setDefaultTimeout(90_000);
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    try {
      await openLink(page, link);
      await body(page);
      await waitUntilIdle(page);
      assert.deepEqual(errors, []);
    } catch (error) {
      await page.screenshot({ path: join(SCRATCH, `${name.replace(/\W+/g, "-")}.png`) });
      throw error;
    } finally {
      await page.close();
    }
  });
}

export async function openLink(page, link) {
  await page.goto(`${PLAYGROUND_URL}#${new URLSearchParams(link)}`);
  await waitUntilIdle(page);
}

/** Waits until the workers have had nothing to do for a few frames. */
export function waitUntilIdle(page) {
  return page.evaluate(async () => {
    for (let idleFrameCount = 0; idleFrameCount < 3; ) {
      await new Promise(requestAnimationFrame);
      idleFrameCount = document.documentElement.hasAttribute("data-busy") ? 0 : idleFrameCount + 1;
    }
  });
}

export async function selectRadio(page, group, value) {
  await page.check(`#${group} [value="${value}"]`);
  await waitUntilIdle(page);
}

export async function clickButton(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await waitUntilIdle(page);
}

export function getField(page, path) {
  return page.locator(`#settings [data-path="${path}"]`);
}

export async function setField(page, path, text) {
  await getField(page, path).locator("> [aria-describedby]").fill(text);
  await waitUntilIdle(page);
}

/** Saves the page's recipe, and returns the file's path. */
export async function exportRecipe(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    clickButton(page, "Export"),
  ]);
  const path = join(SCRATCH, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function readProperties(page, id) {
  await waitUntilIdle(page);
  const [names, values] = await Promise.all(
    ["dt", "dd"].map((tag) => page.locator(`#${id} ${tag}`).allTextContents()),
  );
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

export async function readExportedRecipe(page) {
  return JSON.parse(readFileSync(await exportRecipe(page)));
}

/** Returns the level that the command builds with these arguments. */
export function buildWithCommand(...args) {
  runCommand(...args, "-o", "level.json");
  return JSON.parse(readFileSync(join(SCRATCH, "level.json")));
}

export async function dropFile(page, bytes, name = "sheet.png", type = "image/png") {
  const dataTransfer = await page.evaluateHandle(
    ([bytes, name, type]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name, { type }));
      return transfer;
    },
    [[...bytes], name, type],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  // Reading a recipe is asynchronous, and does not count as a job.
  if (type === "application/json") await page.locator("#notice p", { hasText: name }).waitFor();
  await waitUntilIdle(page);
}

export async function pressKeys(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await waitUntilIdle(page);
  }
}

/** Returns a function that dispatches a touch event, with a finger at each [x, y]. */
export async function createTouchscreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...fingers) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
    });
}
