import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  BUILT,
  buildWithCommand,
  clickButton,
  exportRecipe,
  openLink,
  PLAYGROUND_URL,
  readExportedRecipe,
  readProperties,
  runCommand,
  SCRATCH,
  selectRadio,
  setField,
  testPage,
  waitUntilIdle,
} from "./harness.js";
import { hashCanvas } from "./pixels.js";
import { SPECIAL_TEXT } from "./special-text.js";

const POINTS = JSON.stringify([{ tag: SPECIAL_TEXT }]);

/** Returns the notice that `action` causes. An observer captures it before it times out. */
async function captureNotice(page, action) {
  const watcher = await page.locator("#notice").evaluateHandle((notice) => ({
    text: new Promise((resolve) => {
      const read = () => notice.textContent && resolve(notice.textContent);
      new MutationObserver(read).observe(notice, { childList: true });
    }),
  }));
  await action();
  return watcher.evaluate(({ text }) => text);
}

function importFile(page, name, buffer) {
  const file = { name, mimeType: "application/json", buffer };
  return captureNotice(page, () => page.setInputFiles("#import-file", file));
}

testPage("a link restores the recipe and the view", { points: POINTS }, async (page) => {
  await page.fill("#seed", "a bat & a #1 cave");
  await setField(page, "wall_fraction", "0.5");
  await selectRadio(page, "views", "cells");
  await selectRadio(page, "stages", "fill");
  await selectRadio(page, "tools", "automaton");
  await page.locator("#automaton-tool").getByLabel("Birth at 4").check();
  await clickButton(page, "Step");
  const [recipe, image] = [await readExportedRecipe(page), await hashCanvas(page)];
  assert.match(await captureNotice(page, () => clickButton(page, "Copy link")), /is copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.waitForURL(link);

  await page.goto("about:blank");
  await page.goto(link);
  assert.equal(await hashCanvas(page), image);
  assert.deepEqual(await readExportedRecipe(page), recipe);
  assert.equal(await page.inputValue("#seed"), "a bat & a #1 cave");
});

testPage("recipes import as people save them", {}, async (page) => {
  const json = '{"preset": "mines",\r\n"seed": 9007199254740993, "width": 60.0, "spiky": 0}';
  writeFileSync(join(SCRATCH, "saved.json"), json);
  const expected = JSON.parse(runCommand("recipe", "saved.json"));
  for (const encoding of ["utf8", "utf16le"]) {
    await selectRadio(page, "presets", "cave");
    await importFile(page, `${encoding}.json`, Buffer.from(`\ufeff${json}`, encoding));
    assert.deepEqual(await readExportedRecipe(page), expected);
  }
  await importFile(page, "typo.json", Buffer.from('{"preset": "cave", "hieght": 9}'));
  assert.match(await page.textContent("#notice"), /did you mean height/);
  await importFile(page, "nul.json", Buffer.from('{"preset": "cave"}\0 and more'));
  assert.match(await page.textContent("#notice"), /NUL/);
  assert.deepEqual(await readExportedRecipe(page), expected);
});

testPage(
  "text from a link or a file stays text",
  {
    seed: SPECIAL_TEXT,
    points: POINTS,
    "view.as": SPECIAL_TEXT,
    "view.stage": SPECIAL_TEXT,
    "view.camera": "NaN_1_x",
  },
  async (page) => {
    const markup = page.locator("b, img:not(h1 img)");
    assert.equal(await page.inputValue('[data-path="points.0.tag"] > input'), SPECIAL_TEXT);
    assert.equal((await readProperties(page, "summary")).Size, "80 × 50");
    await setField(page, "points.0.count", "100000");
    assert.match(await page.textContent("#failure"), /<img src=x>/);
    assert.equal(await markup.count(), 0);

    await openLink(page, { preset: SPECIAL_TEXT });
    assert.match(await page.textContent("#notice"), /cannot be opened.*<img src=x>/);
    await importFile(page, "<b>.json", Buffer.from("<b>"));
    assert.equal(await markup.count(), 0);
  },
);

async function readSnippet(page, language) {
  await clickButton(page, "Get the code");
  await selectRadio(page, "languages", language);
  const text = await page.textContent("#code");
  await page.keyboard.press("Escape");
  return text;
}

function runC(source) {
  const program = join(SCRATCH, "pasted");
  writeFileSync(`${program}.c`, source);
  const strict = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"];
  const library = [`-L${BUILT}`, `-Wl,-rpath,${BUILT}`, "-ltilewright"];
  execFileSync("cc", [...strict, "-Iinclude", `${program}.c`, ...library, "-o", program]);
  return execFileSync(program, { encoding: "utf8" });
}

testPage(
  "the C program gives the page's level and world",
  { points: POINTS, pins: '["", " ??.?#"]' },
  async (page) => {
    const source = await readSnippet(page, "C");
    runCommand(await exportRecipe(page), "-o", "c.json");
    const { cells, recipe } = JSON.parse(readFileSync(join(SCRATCH, "c.json")));
    const image = cells.map((row) => `${row.map((cell) => ".#"[cell & 1]).join("")}\n`).join("");
    assert.equal(runC(source), image);
    const printing = source.replace("int main(void) {", "$& return puts(RECIPE) < 0;");
    assert.deepEqual(JSON.parse(runC(printing)), recipe);
    assert.equal(recipe.points[0].tag, SPECIAL_TEXT);

    await openLink(page, { preset: "world_small" });
    await page.focus("#map");
    for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
    const { At, Height } = await readProperties(page, "readout");
    assert.equal(runC(await readSnippet(page, "C")), `start ${At} at height ${Height}\n`);
  },
);

testPage("a text seed stays text in exports, code and imports", {}, async (page) => {
  const seed = 'red/dragon: "é"';
  await page.fill("#seed", seed);
  const path = await exportRecipe(page);
  assert.equal(JSON.parse(readFileSync(path)).seed, seed);
  assert.deepEqual(buildWithCommand(path).cells, buildWithCommand("cave", "--seed", seed).cells);
  assert.match(await readSnippet(page, "GML"), /red\/dragon/);
  await page.fill("#seed", "1");
  await importFile(page, "saved.json", readFileSync(path));
  assert.equal(await page.inputValue("#seed"), seed);
});

testPage("a map that the command exported imports as its recipe", {}, async (page) => {
  const level = buildWithCommand("mines", "--seed=3", "--set=width=40");
  await importFile(page, "level.json", Buffer.from(JSON.stringify(level)));
  assert.deepEqual(await readExportedRecipe(page), level.recipe);
});

testPage("links copied from release 0.1.0 open", {}, async (page) => {
  const links = JSON.parse(readFileSync(new URL("links-0.1.0.json", import.meta.url)));
  for (const { hash, recipe, controls } of links) {
    await page.goto("about:blank");
    await page.goto(PLAYGROUND_URL + hash);
    await waitUntilIdle(page);
    assert.equal(await page.textContent("#notice"), "");
    for (const [selector, value] of Object.entries(controls)) {
      assert.equal(await page.inputValue(selector), value, selector);
    }
    if (await page.isVisible("#tools")) await selectRadio(page, "tools", "automaton");
    if (await page.isEnabled("#undo-steps")) await clickButton(page, "Clear steps");
    writeFileSync(join(SCRATCH, "released.json"), JSON.stringify(recipe));
    assert.equal(
      runCommand("recipe", await exportRecipe(page)),
      runCommand("recipe", "released.json"),
    );
  }
});
