import assert from "node:assert/strict";
import {
  buildWithCommand,
  clickButton,
  exportRecipe,
  openLink,
  readExportedRecipe,
  selectRadio,
  testPage,
} from "./harness.js";
import { assertShowsCells, hashCanvas } from "./pixels.js";

const CELLS_VIEW = { "view.as": "cells" };

testPage(
  "the rule editor steps as a recipe's pass would",
  { ...CELLS_VIEW, "view.stage": "fill", "view.changes": false },
  async (page) => {
    await selectRadio(page, "tools", "automaton");
    const editor = page.locator("#automaton-tool");
    await editor.getByLabel("Birth at 5").uncheck();
    await editor.getByLabel("Survival at 3").check();
    await editor.getByLabel("Alive").selectOption("floor");
    await editor.getByLabel("Order").selectOption("in_place");
    await editor.getByLabel("Edge").selectOption("wrap");
    const pass = {
      rule: "B678/S345678",
      steps: 2,
      alive: "floor",
      edge: "wrap",
      order: "in_place",
    };
    const { stages } = buildWithCommand(
      "cave",
      "--seed=7",
      "--stages",
      `--set=passes=${JSON.stringify([pass])}`,
    );
    for (const [button, stage] of [
      ["Step", 1],
      ["Step", 2],
      ["Back", 1],
    ]) {
      await clickButton(page, button);
      await assertShowsCells(page, stages[stage].cells);
    }
    await clickButton(page, "Add to the recipe's passes");
    assert.equal((await readExportedRecipe(page)).passes[0].rule, pass.rule);

    await editor.getByLabel("Rule").fill("B9");
    await editor.locator('[data-path="rule"] > .error:not(:empty)').waitFor();
    assert.ok(await page.isDisabled("#step"));
  },
);

const UNMARKED_CELLS = { ...CELLS_VIEW, "view.changes": false };

testPage("pending steps, their export and their addition give one map", {}, async (page) => {
  const rule = JSON.stringify({ rule: "B678/S45678" });
  for (const [preset, stage, stageAfterAdding] of [
    ["cave", "finished", "finished"],
    ["cave", "fill", "pass 1, step 2"],
    ["cave", "pass 1, step 3", "pass 2, step 2"],
    ["roguebasin", "pass 2, step 3", "pass 3, step 2"],
    ["bsp", "finished", "finished"],
    ["bsp", "band", "pass 1, step 2"],
  ]) {
    await openLink(page, { preset, "view.stage": stage, "view.rule": rule, ...UNMARKED_CELLS });
    await selectRadio(page, "tools", "automaton");
    const withoutSteps = await hashCanvas(page);
    await clickButton(page, "Step");
    await clickButton(page, "Step");
    const preview = await hashCanvas(page);
    assert.notEqual(preview, withoutSteps);
    assert.match(await page.textContent("#stage-name"), /\+ 2 steps/);

    const level = buildWithCommand(await exportRecipe(page), "--stages");
    const shown =
      stage === "finished" ? level : level.stages.find(({ name }) => name === stageAfterAdding);
    await assertShowsCells(page, shown.cells);
    await clickButton(page, "Add to the recipe's passes");
    assert.equal(await page.textContent("#step-count"), "");
    await assertShowsCells(page, shown.cells);
    assert.deepEqual((await readExportedRecipe(page)).passes, level.recipe.passes);
  }
});

testPage("steps that no recipe can hold are captioned as a preview", {}, async (page) => {
  for (const [link, rule, cause] of [
    [{ preset: "mines" }, "B5678/S45678", /has no passes/],
    [{ preset: "bsp", band: 0 }, "B5678/S45678", /band is 0/],
    [{ preset: "cave" }, "B012345678/S012345678", /min_floor/],
  ]) {
    await openLink(page, { ...link, "view.rule": JSON.stringify({ rule }) });
    const recipe = await readExportedRecipe(page);
    await selectRadio(page, "tools", "automaton");
    await clickButton(page, "Step");
    assert.match(await page.textContent("#stage-help"), /not exported/);
    assert.match(await page.textContent("#stage-help"), cause);
    assert.ok(await page.isDisabled("#keep-steps"));
    assert.deepEqual(await readExportedRecipe(page), recipe);
  }
});
