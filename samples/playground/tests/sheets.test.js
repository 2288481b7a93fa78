import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ENUMS } from "../src/generated/api.js";
import {
  buildWithCommand,
  dropFile,
  exportRecipe,
  runCommand,
  SCRATCH,
  selectRadio,
  testPage,
  waitUntilIdle,
} from "./harness.js";
import { hashCanvas, measureSimilarity, sampleLevel } from "./pixels.js";

const SMALL_CAVE = { width: 40, height: 30, "view.camera": "20_15_16" };
const toCommandOrder = (order) => order.replace("gamemaker_", "gamemaker");

function renderWithCommand(...args) {
  runCommand(...args, "-o", "image.png");
  return readFileSync(join(SCRATCH, "image.png"));
}

async function selectOrder(page, order) {
  await page.locator("#tiles-tool").getByLabel("Order").selectOption(order);
  await waitUntilIdle(page);
}

/** Returns `png` at the top left of a larger, transparent image. */
function padImage(png, extraWidth, extraHeight) {
  const source = PNG.sync.read(png);
  const padded = new PNG({ width: source.width + extraWidth, height: source.height + extraHeight });
  PNG.bitblt(source, padded, 0, 0, source.width, source.height, 0, 0);
  return PNG.sync.write(padded);
}

testPage("the starter art is the command's in every order", SMALL_CAVE, async (page) => {
  const recipe = await exportRecipe(page);
  await selectRadio(page, "tools", "tiles");
  for (const order of ENUMS.ORDER) {
    await selectOrder(page, order);
    const expected = renderWithCommand(recipe, "--bare", "--order", toCommandOrder(order));
    assert.ok((await measureSimilarity(page, expected)) > 0.995, order);
  }
});

testPage(
  "a template at the top left of a larger sheet draws as it does alone",
  SMALL_CAVE,
  async (page) => {
    const recipe = await exportRecipe(page);
    await selectRadio(page, "tools", "tiles");
    for (const [index, order] of ENUMS.ORDER.entries()) {
      const style = [
        `--palette=${["brick", "rock", "water"][index % 3]}`,
        "--order",
        toCommandOrder(order),
      ];
      const sheet = renderWithCommand("sheet", ...style);
      await selectOrder(page, order);
      await dropFile(page, sheet);
      const expected = await hashCanvas(page);
      // The command also draws variants, which a user's sheet has no weights for.
      const similarity = await measureSimilarity(
        page,
        renderWithCommand(recipe, "--bare", ...style),
      );
      assert.ok(similarity > 0.6, `${order}: ${similarity}`);
      for (const [extraWidth, extraHeight] of [
        [48, 0],
        [192, 0],
        [192, 96],
      ]) {
        await dropFile(page, padImage(sheet, extraWidth, extraHeight));
        assert.equal(await hashCanvas(page), expected, `${order} + ${extraWidth} x ${extraHeight}`);
      }
    }
  },
);

testPage("a user's sheet draws its floor tile", SMALL_CAVE, async (page) => {
  const floor = buildWithCommand(await exportRecipe(page))
    .cells.flat()
    .map((cell) => cell % 2 === 0);
  const sheet = PNG.sync.read(padImage(renderWithCommand("sheet", "--clear"), 16, 0));
  for (const [row, color] of [
    [1, 0xff00ffff],
    [2, 0x00ffffff],
  ]) {
    const tile = new PNG({ width: 16, height: 16 });
    for (let offset = 0; offset < tile.data.length; offset += 4)
      tile.data.writeUInt32BE(color, offset);
    PNG.bitblt(tile, sheet, 0, 0, 16, 16, 192, 16 * row);
  }
  const assertFloorColor = async (expected) => {
    const { colors } = await sampleLevel(page, 40, 30);
    // The start and the exit cover one cell each.
    assert.equal(colors.filter((color, index) => floor[index] && color !== expected).length, 2);
  };
  await dropFile(page, PNG.sync.write(sheet));
  await assertFloorColor("#ff00ff");
  await page.getByRole("spinbutton", { name: "Floor tile" }).fill("38");
  await assertFloorColor("#00ffff");
});

testPage("a sheet's errors are displayed at their controls", SMALL_CAVE, async (page) => {
  await dropFile(page, renderWithCommand("sheet"));
  for (const [name, path, bad, message] of [
    ["Tile size", "tile_size", "40", "needs 48"],
    ["Floor tile", "floor_tile", "72", "to 71"],
  ]) {
    await page.getByRole("spinbutton", { name }).fill(bad);
    await page.locator(`[data-path="${path}"] > .error`, { hasText: message }).waitFor();
    await page.getByRole("spinbutton", { name }).fill("16");
  }
  await dropFile(page, Buffer.from("not an image"));
  assert.match(await page.textContent('[data-path="file"] > .error'), /not an image/);
});
