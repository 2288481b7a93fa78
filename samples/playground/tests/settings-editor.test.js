// No preset has a union, a nested object or an optional value, so these tests mount the page's
// editor on the example schema that the library's own tests use.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  clickButton,
  getField,
  readExportedRecipe,
  setField,
  testPage,
  waitUntilIdle,
} from "./harness.js";

const SCHEMA = readFileSync("tests/data/example-settings.schema.json", "utf8");

async function mountEditor(page) {
  await page.evaluate(async (schema) => {
    const { createSettingsEditor } = await import("./src/form/settings-editor.js");
    const { validationWorker } = await import("./src/engine/worker-client.js");
    const editor = createSettingsEditor({ schema, onChange: show });
    function show(values) {
      window.settings = values;
      editor.show(values);
    }
    document.getElementById("settings").replaceChildren(editor.element);
    show(await validationWorker.run("setValue", { schema, values: {}, key: "width", value: 80 }));
  }, SCHEMA);
  await waitUntilIdle(page);
}

const readSettings = (page) => page.evaluate(() => window.settings);

async function setEnabled(page, key, isEnabled) {
  await getField(page, key).first().locator("> input").setChecked(isEnabled);
  await waitUntilIdle(page);
}

async function selectVariant(page, key, variant) {
  await getField(page, `${key}.type`).locator("select").selectOption(variant);
  await waitUntilIdle(page);
}

testPage("nested objects and optional values are edited", {}, async (page) => {
  await mountEditor(page);
  assert.equal(await getField(page, "start.x").count(), 0);
  await setField(page, "movement.jump_distance", "9");
  await setEnabled(page, "start", true);
  await setField(page, "start.y", "12");
  await setEnabled(page, "title", true);
  await getField(page, "title").getByRole("textbox").fill("Crypt");
  const movement = { jump_height: 5, jump_distance: 9 };
  assert.deepEqual(await readSettings(page), {
    width: 80,
    start: { x: 1, y: 12 },
    movement,
    title: "Crypt",
    pipeline: [],
  });

  await setEnabled(page, "start", false);
  await setEnabled(page, "title", false);
  assert.deepEqual(await readSettings(page), {
    width: 80,
    start: null,
    movement,
    title: null,
    pipeline: [],
  });
  assert.equal(await getField(page, "start.x").count(), 0);
});

testPage("a union switches its fields, at any depth", {}, async (page) => {
  await mountEditor(page);
  await clickButton(page, "Add to Pipeline");
  await setField(page, "pipeline.0.steps", "3");
  await getField(page, "pipeline.0.type").locator("select").focus();
  await selectVariant(page, "pipeline.0", "automaton");
  assert.deepEqual((await readSettings(page)).pipeline, [
    { type: "automaton", rule: "B5678/S45678", steps: 3, where: null },
  ]);
  assert.equal(await page.evaluate(() => document.activeElement.value), "automaton");
  assert.equal(await getField(page, "pipeline.0.coverage").count(), 0);
  assert.equal(
    await getField(page, "pipeline.0.steps").getByRole("spinbutton").getAttribute("max"),
    "100",
  );
  assert.ok(await getField(page, "pipeline.0.rule").getByLabel("Birth at 5").isChecked());

  await selectVariant(page, "pipeline.0", "nested");
  await getField(page, "pipeline.0.pipeline").getByRole("button").click();
  await selectVariant(page, "pipeline.0.pipeline.0", "mirror");
  await setEnabled(page, "pipeline.0.pipeline.0.where", true);
  await setEnabled(page, "pipeline.0.pipeline.0.where.not", true);
  await getField(page, "pipeline.0.pipeline.0.where.not.roles").getByLabel("Boss").check();
  const anyCell = { terrains: [], roles: [], rect: null, not: null };
  const mirror = {
    type: "mirror",
    vertical: false,
    where: { ...anyCell, not: { ...anyCell, roles: ["boss"] } },
  };
  assert.deepEqual((await readSettings(page)).pipeline, [
    { type: "nested", pipeline: [mirror], where: null },
  ]);
  assert.ok(
    await page
      .locator(".recipe .scroller")
      .evaluate((panel) => panel.scrollWidth <= panel.clientWidth),
  );
});

testPage("the structure can be edited while a value is invalid", {}, async (page) => {
  await mountEditor(page);
  await setField(page, "width", "0");
  await clickButton(page, "Add to Pipeline");
  await clickButton(page, "Add to Pipeline");
  await selectVariant(page, "pipeline.1", "mirror");
  await setField(page, "pipeline.0.coverage", "7");
  await clickButton(page, "Remove Pipeline 1");
  const { width, pipeline } = await readSettings(page);
  assert.deepEqual([width, pipeline], [0, [{ type: "mirror", vertical: false, where: null }]]);
  assert.equal(await getField(page, "width").getByRole("spinbutton").inputValue(), "0");
  assert.ok(await getField(page, "pipeline.0.vertical").isVisible());
});

testPage("a recipe's lists and role sets are edited", { preset: "bsp" }, async (page) => {
  await clickButton(page, "Add to Points");
  for (const role of ["Boss", "Shop"])
    await getField(page, "points.0.roles").getByLabel(role).check();
  await getField(page, "passes.0.order").locator("select").selectOption("in_place");
  const { points, passes } = await readExportedRecipe(page);
  assert.deepEqual([points[0].roles, passes[0].order], [["boss", "shop"], "in_place"]);
});
