import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  clickButton,
  createTouchscreen,
  exportRecipe,
  getField,
  PHONE,
  pressKeys,
  readProperties,
  selectRadio,
  testPage,
} from "./harness.js";
import { hashCanvas } from "./pixels.js";

async function tabUntilFocused(page, selector) {
  for (let presses = 0; presses < 150; presses++) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((expected) => document.activeElement.matches(expected), selector))
      return;
  }
  assert.fail(`the Tab key never reaches ${selector}`);
}

testPage("the keyboard alone picks, tunes and paints", {}, async (page) => {
  await tabUntilFocused(page, "#stages input");
  await pressKeys(page, "ArrowRight", "ArrowRight");
  assert.match(await page.textContent("#stage-name"), /step 1/);
  await tabUntilFocused(page, "#presets input");
  await pressKeys(page, "ArrowRight");
  await tabUntilFocused(page, '[data-path="width"] [type="range"]');
  await pressKeys(page, "ArrowRight", "ArrowRight");
  await tabUntilFocused(page, "#tools input");
  await pressKeys(page, "ArrowRight");
  await tabUntilFocused(page, "#brush select");
  await pressKeys(page, "ArrowDown");
  await tabUntilFocused(page, "#map");
  await pressKeys(page, "ArrowRight", "Shift+ArrowUp", "Space");
  assert.deepEqual(await readProperties(page, "readout"), {
    At: "42, 17",
    Cell: "Permanent floor",
  });

  const { preset, width, pins } = JSON.parse(readFileSync(await exportRecipe(page)));
  assert.deepEqual([preset, width, pins[17]], ["roguebasin", 82, `${" ".repeat(41)}...`]);

  const unnamed = (await page.locator("body").ariaSnapshot()).match(
    /- (button|checkbox|combobox|radio|slider|spinbutton|textbox)\b(?! ").*/g,
  );
  assert.equal(unnamed, null);
});

testPage(
  "a phone fits the page, keeps the map visible, and pinches",
  {},
  async (page) => {
    const assertFits = async () =>
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    for (const tool of ["automaton", "tiles"]) {
      await selectRadio(page, "tools", tool);
      await assertFits();
    }
    await getField(page, "attempts").scrollIntoViewIfNeeded();
    const map = await page.locator("#map").boundingBox();
    assert.deepEqual([map.y, map.width], [0, 360]);

    const [touch, before] = [await createTouchscreen(page), await hashCanvas(page)];
    await touch("touchStart", [150, 100], [210, 100]);
    await touch("touchMove", [90, 100], [270, 100]);
    await touch("touchEnd");
    assert.notEqual(await hashCanvas(page), before);
    await page.waitForURL(/view\.camera=.*_1\d\.\d+$/);

    await selectRadio(page, "presets", "world_small");
    await assertFits();
    await clickButton(page, "Get the code");
    await assertFits();
  },
  PHONE,
);
