import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  clickButton,
  createTouchscreen,
  dropFile,
  getField,
  openLink,
  PHONE,
  pressKeys,
  runCommand,
  SCRATCH,
  selectRadio,
  setField,
  testPage,
  waitUntilIdle,
} from "./harness.js";
import { hashCanvas } from "./pixels.js";

const readPins = (page) => getField(page, "pins").locator("textarea").inputValue();

async function selectBrush(page, brush) {
  await selectRadio(page, "tools", "automaton");
  await page.locator("#brush select").selectOption(brush);
}

/** Drags horizontally, between two fractions of the width of `locator`. */
async function dragAcross(page, locator, from, to) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width * from, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * to, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await waitUntilIdle(page);
}

testPage("every kind of change is one undo step", {}, async (page) => {
  runCommand("sheet", "--palette=lava", "-o", "sheet.png");
  const changes = {
    seed: () => page.fill("#seed", "gnome"),
    stroke: async () => {
      await selectBrush(page, "floor");
      await dragAcross(page, page.locator("#map"), 0.3, 0.6);
    },
    slider: () => dragAcross(page, getField(page, "wall_fraction").getByRole("slider"), 0.45, 0.52),
    text: () => setField(page, "width", "70"),
    toggle: () => getField(page, "wrap").getByRole("checkbox").check(),
    step: () => clickButton(page, "Step"),
    addSteps: () => clickButton(page, "Add to the recipe's passes"),
    removeItem: () => clickButton(page, "Remove Pass 2"),
    clearPins: () => clickButton(page, "Clear the pins"),
    reset: () => clickButton(page, "Reset"),
    sheet: () => dropFile(page, readFileSync(join(SCRATCH, "sheet.png"))),
    preset: () => selectRadio(page, "presets", "bsp"),
    file: () => dropFile(page, Buffer.from('{"preset":"mines"}'), "a.json", "application/json"),
    link: () => openLink(page, { preset: "blobs" }),
  };
  const readPage = async () => {
    await page.mouse.move(0, 0);
    await page.locator("#map").blur();
    const canvas = await hashCanvas(page);
    const controls = await page
      .locator("#seed, #settings :is(input, select, textarea)")
      .evaluateAll((all) =>
        all.map(({ type, value, checked }) => (type === "checkbox" ? checked : value)),
      );
    return { canvas, controls };
  };
  assert.ok((await page.isDisabled("#undo")) && (await page.isDisabled("#redo")));
  const states = [await readPage()];
  for (const [name, change] of Object.entries(changes)) {
    await change();
    states.push(await readPage());
    assert.notDeepEqual(states.at(-1), states.at(-2), name);
  }
  const names = Object.keys(changes);
  for (let index = names.length - 1; index >= 0; index--) {
    await (index % 2 ? clickButton(page, "Undo") : pressKeys(page, "Control+z"));
    assert.deepEqual(await readPage(), states[index], `undo ${names[index]}`);
  }
  assert.ok(await page.isDisabled("#undo"));
  for (const [index, name] of names.entries()) {
    const key = ["Control+y", "Control+Shift+Z", "Meta+Shift+Z"][index % 4];
    await (key ? pressKeys(page, key) : clickButton(page, "Redo"));
    assert.deepEqual(await readPage(), states[index + 1], `redo ${name}`);
  }
  assert.ok(await page.isDisabled("#redo"));
});

testPage("undo works in a focused box, and an edit clears redo", {}, async (page) => {
  await setField(page, "width", "0");
  await pressKeys(page, "Control+z");
  assert.equal(await page.evaluate(() => document.activeElement.value), "80");
  assert.equal(await page.textContent("#failure"), "");
  assert.ok(await page.isEnabled("#redo"));
  await setField(page, "height", "40");
  assert.ok(await page.isDisabled("#redo"));
});

testPage("the brush paints only while its tab is open", {}, async (page) => {
  await selectBrush(page, "wall");
  for (const tool of ["seeds", "tiles"]) {
    await selectRadio(page, "tools", tool);
    await dragAcross(page, page.locator("#map"), 0.4, 0.5);
    await pressKeys(page, "Space");
    assert.equal(await readPins(page), "");
  }
  await selectRadio(page, "tools", "automaton");
  await dragAcross(page, page.locator("#map"), 0.4, 0.5);
  assert.match(await readPins(page), /#/);
});

testPage(
  "a pinch paints nothing, and one finger paints",
  {},
  async (page) => {
    await selectBrush(page, "wall");
    await page.locator("#clear-pins").scrollIntoViewIfNeeded();
    const y = (await page.locator("#map").boundingBox()).y + 120;
    const [touch, before] = [await createTouchscreen(page), await hashCanvas(page)];
    await touch("touchStart", [150, y]);
    await touch("touchMove", [140, y]);
    await touch("touchStart", [140, y], [210, y]);
    await touch("touchMove", [90, y], [270, y]);
    // One finger lifts before the other.
    await touch("touchMove", [90, y]);
    await touch("touchMove", [120, y]);
    await touch("touchEnd");
    assert.notEqual(await hashCanvas(page), before);
    assert.equal(await readPins(page), "");
    assert.ok(await page.isDisabled("#undo"));

    await touch("touchStart", [150, y]);
    await touch("touchEnd");
    await waitUntilIdle(page);
    assert.match(await readPins(page), /#/);
  },
  PHONE,
);
