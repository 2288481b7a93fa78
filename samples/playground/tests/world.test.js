import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ENUMS } from "../src/generated/api.js";
import {
  clickButton,
  exportRecipe,
  getField,
  openLink,
  readProperties,
  runCommand,
  SCRATCH,
  setField,
  testPage,
  waitUntilIdle,
} from "./harness.js";
import { hashCanvas, measureSimilarity } from "./pixels.js";

/** Neither side is a multiple of the patch size. */
const WORLD = { preset: "world_small", width: 3000, height: 1100 };
const createCameraLink = (x, y, zoom) => ({ ...WORLD, "view.camera": [x, y, zoom].join("_") });

/** Drags from the canvas's center, then returns the readout for the center. */
async function drag(page, right = 0, down = 0) {
  const box = await page.locator("#map").boundingBox();
  const [x, y] = [Math.floor(box.x + box.width / 2), Math.floor(box.y + box.height / 2)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 2 });
  await page.mouse.up();
  await page.mouse.move(x, y);
  return readProperties(page, "readout");
}

function countTransparentPixels(page) {
  return page.locator("#map").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 3 && value < 255).length;
  });
}

testPage(
  "the world pans across both seams, and zooms",
  createCameraLink(10.5, 10.5, 4),
  async (page) => {
    assert.equal((await drag(page)).At, "10, 10");
    assert.equal((await drag(page, 200, 120)).At, "2960, 1080");
    assert.equal(await countTransparentPixels(page), 0);
    await page.mouse.move(0, 0);
    const dragged = await hashCanvas(page);
    await openLink(page, createCameraLink(2960.5 + 3000 * 1000, 1080.5 - 1100 * 1000, 4));
    assert.equal(await hashCanvas(page), dragged);

    await drag(page);
    await page.mouse.wheel(0, 5000);
    assert.notEqual(await hashCanvas(page), dragged);
    assert.equal(await countTransparentPixels(page), 0);
  },
);

testPage("each layer draws, and the cave plane has floor under a stair", WORLD, async (page) => {
  await clickButton(page, "Nearest cave");
  assert.equal(await page.inputValue("#layer"), "cave_depth");
  await page.locator("#map").press("+");
  const stair = await drag(page);
  assert.deepEqual([stair.Surface, stair["Cave depth"]], ["Stair", "3"]);

  const drawings = new Set();
  for (const layer of ENUMS.LAYER) {
    await page.selectOption("#layer", layer);
    drawings.add(await hashCanvas(page));
    assert.equal(await countTransparentPixels(page), 0);
  }
  assert.equal(drawings.size, ENUMS.LAYER.length);
});

testPage(
  "the full world redraws with its settings, and no library runs on the main thread",
  { preset: "world" },
  async (page) => {
    await clickButton(page, "Whole world");
    const before = await hashCanvas(page);
    await setField(page, "sea_fraction", "0.7");
    assert.notEqual(await hashCanvas(page), before);
    await setField(page, "sea_fraction", "2");
    assert.match(await getField(page, "sea_fraction").textContent(), /is 2, but must be/);
    await setField(page, "sea_fraction", "0.4");
    assert.equal(await hashCanvas(page), before);

    await waitUntilIdle(page);
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    assert.ok(fetched.some((name) => name.endsWith("main.js")));
    assert.ok(!fetched.some((name) => name.endsWith(".wasm")));
  },
);

testPage(
  "an exported world is the command's, pixel for pixel",
  createCameraLink(0, 100, 1),
  async (page) => {
    await setField(page, "polar_fraction", "0");
    await setField(page, "cave_chance", "0");
    runCommand(await exportRecipe(page), "--rect=-300,-100,600,400", "--bare", "-o", "world.png");
    // All but the dashes of the two seams.
    assert.ok((await measureSimilarity(page, readFileSync(join(SCRATCH, "world.png")))) > 0.99);
  },
);

testPage("each layer's legend has the colors that the layer is drawn in", WORLD, async (page) => {
  const recipe = await exportRecipe(page);
  const readLegend = async (layer) => {
    await page.selectOption("#layer", layer);
    await hashCanvas(page);
    const entries = await page
      .locator("#legend li:has(i)")
      .evaluateAll((items) =>
        items.map((item) => [
          item.textContent,
          item.firstChild.style.background.match(/\d+, \d+, \d+/g),
        ]),
      );
    return Object.fromEntries(entries);
  };
  for (const [layer, name] of Object.entries({
    terrain: "Forest",
    surface: "Land",
    biome: "Desert",
    level: "Level 0 to 10",
    cave: "Rock",
    cave_depth: "Floor, depth 3 to 5",
    height: "Land, height 3 to 143",
    temperature: "Temperature 0 to 255",
    moisture: "Moisture 0 to 255",
  })) {
    const legend = await readLegend(layer);
    assert.ok(name in legend, `${layer}: ${Object.keys(legend)}`);
    if (!["surface", "biome", "cave", "cave_depth"].includes(layer)) continue;
    runCommand(recipe, `--layer=${layer}`, "--shrink=4", "--bare", "-o", "layer.png");
    const { data } = PNG.sync.read(readFileSync(join(SCRATCH, "layer.png")));
    const drawn = new Set(
      Array.from({ length: data.length / 4 }, (_, index) =>
        data.subarray(4 * index, 4 * index + 3).join(", "),
      ),
    );
    assert.deepEqual(
      [...drawn].filter((color) => !Object.values(legend).flat().includes(color)),
      [],
      layer,
    );
  }
});
