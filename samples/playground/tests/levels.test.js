import assert from "node:assert/strict";
import { CHANGE_COLORS, DOOR_COLORS, MARKER_COLORS, ROLE_COLORS } from "../src/colors.js";
import {
  buildWithCommand,
  clickButton,
  exportRecipe,
  getField,
  readProperties,
  runCommand,
  selectRadio,
  setField,
  testPage,
} from "./harness.js";
import { assertShowsCells, hashCanvas, sampleLevel } from "./pixels.js";

const CELLS_VIEW = { "view.as": "cells" };

testPage("each preset exports the map that it shows, and draws every view", {}, async (page) => {
  const presets = JSON.parse(runCommand("schema")).oneOf.map(({ title }) => title);
  assert.equal(await page.locator("#presets input").count(), presets.length);
  await page.fill("#seed", "18446744073709551615");
  for (const preset of presets.filter((name) => !name.startsWith("world"))) {
    await selectRadio(page, "presets", preset);
    await setField(page, "clearance", "2");
    const level = buildWithCommand(await exportRecipe(page));
    assert.deepEqual(
      [level.recipe.preset, level.recipe.seed, level.recipe.clearance],
      [preset, "18446744073709551615", 2],
    );
    const drawings = new Set();
    for (const view of ["art", "rooms", "distance", "cells"]) {
      await selectRadio(page, "views", view);
      drawings.add(await hashCanvas(page));
    }
    // A cave has no rooms to draw over its cells.
    assert.equal(drawings.size, "Rooms" in (await readProperties(page, "summary")) ? 4 : 3, preset);
    await assertShowsCells(page, level.cells);
  }
});

testPage("a slider and the grid of seeds redraw the map", CELLS_VIEW, async (page) => {
  const slider = await getField(page, "wall_fraction").getByRole("slider").boundingBox();
  await page.mouse.move(slider.x + slider.width * 0.45, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width * 0.53, slider.y + slider.height / 2, { steps: 8 });
  const fraction = await getField(page, "wall_fraction").getByRole("spinbutton").inputValue();
  assert.ok(fraction > 0.5);
  await assertShowsCells(
    page,
    buildWithCommand("cave", "--seed=7", `--set=wall_fraction=${fraction}`).cells,
  );
  await page.mouse.up();

  await clickButton(page, "More seeds");
  await selectRadio(page, "seeds", "20");
  await assertShowsCells(
    page,
    buildWithCommand("cave", "--seed=20", `--set=wall_fraction=${fraction}`).cells,
  );
});

testPage(
  "the timeline shows each stage and its changes",
  { preset: "mines", ...CELLS_VIEW },
  async (page) => {
    const { stages, width, height } = buildWithCommand("mines", "--seed=7", "--stages");
    await selectRadio(page, "stages", "pass 2");
    assert.equal(await page.textContent("#stage-help"), stages[2].help);
    const [before, after] = [stages[1], stages[2]].map(({ cells }) => cells.flat());
    const filled = after.map((cell, index) => cell !== before[index]);
    const { colors } = await sampleLevel(page, width, height);
    assert.deepEqual(
      colors.map((color) => color === CHANGE_COLORS.filled),
      filled,
    );
    assert.match(
      await page.textContent("#legend"),
      new RegExp(`0 opened${filled.filter(Boolean).length} filled`),
    );

    await page.getByLabel("Mark changes").uncheck();
    for (const { name, cells } of stages) {
      await selectRadio(page, "stages", name);
      await assertShowsCells(page, cells);
    }

    await selectRadio(page, "stages", "pass 4");
    await page.locator("#spiky").uncheck();
    const smooth = buildWithCommand("mines", "--seed=7", "--stages", "--set=spiky=false").stages;
    await assertShowsCells(page, smooth.find(({ name }) => name === "pass 4").cells);
    assert.equal(await page.locator('#stages [value="pass 2"]').count(), 0);

    await clickButton(page, "Play the stages");
    await page.locator('#stages [value="finished"]:checked').waitFor();
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  },
);

testPage("the brush pins floor and wall, and leaves the border", CELLS_VIEW, async (page) => {
  await selectRadio(page, "tools", "automaton");
  const { x, y, side } = await sampleLevel(page, 80, 50);
  for (const [brush, row, from, to] of [
    ["floor", 10, 0, 79],
    ["wall", 30, 20, 40],
    ["erase", 30, 39, 41],
  ]) {
    await page.locator("#brush select").selectOption(brush);
    await page.mouse.move(x + (from + 0.5) * side, y + (row + 0.5) * side);
    await page.mouse.down();
    await page.mouse.move(x + (to + 0.5) * side, y + (row + 0.5) * side, { steps: 3 });
    await page.mouse.up();
  }
  const { cells, recipe } = buildWithCommand(await exportRecipe(page));
  assert.equal(recipe.pins[10], ` ${".".repeat(78)}`);
  assert.equal(recipe.pins[31], " ".repeat(19) + "#".repeat(19));
  await assertShowsCells(page, cells);
});

testPage(
  "rooms, doors, points and distances lie where the library puts them",
  { preset: "bsp", locks: 1, points: '[{"tag":"orc","count":3}]', "view.as": "rooms" },
  async (page) => {
    const level = buildWithCommand(await exportRecipe(page), "--layers");
    const { width, height, start, exit, rooms, links, points } = level;
    const { x, y, side, colors } = await sampleLevel(page, width, height);
    const hover = async (cell) => {
      await page.mouse.move(x + (cell.x + 0.5) * side, y + (cell.y + 0.5) * side);
      return readProperties(page, "readout");
    };
    const summary = await readProperties(page, "summary");
    assert.deepEqual([summary.Rooms, summary.Links], [`${rooms.length}`, `${links.length}`]);
    for (const [index, { role, centre: center }] of rooms.entries()) {
      if (role !== "normal") assert.equal((await hover(center)).Room, `${index} (${role})`);
    }
    assert.ok(colors.includes(ROLE_COLORS.normal));
    assert.equal((await hover(points[2].position)).Point, "orc");

    await selectRadio(page, "views", "distance");
    assert.equal((await hover(start)).Steps, "0");
    assert.equal((await hover(exit)).Steps, `${level.distance_layer[exit.y][exit.x]}`);
    const { door } = links.find(({ kind }) => kind === "locked");
    assert.equal(
      (await sampleLevel(page, width, height)).colors[door.y * width + door.x],
      DOOR_COLORS.locked,
    );
  },
);

testPage(
  "doors and points stay visible on a large dungeon",
  {
    preset: "bsp",
    rooms: 1500,
    locks: 3,
    points: '[{"tag":"orc","count":20,"spacing":40}]',
    ...CELLS_VIEW,
  },
  async (page) => {
    const { width, height, points, links } = buildWithCommand(await exportRecipe(page));
    const { side, colors } = await sampleLevel(page, width, height);
    assert.ok(side < 1);
    const countVisible = (cells, color) =>
      cells.filter(({ x, y }) => colors[y * width + x] === color).length;
    // Keys, the start and the exit may cover a few.
    assert.ok(
      countVisible(
        points.map(({ position }) => position),
        MARKER_COLORS.point,
      ) >= 18,
    );
    for (const kind of ["open", "locked"]) {
      const doors = links.filter((link) => link.kind === kind).map(({ door }) => door);
      assert.ok(countVisible(doors, DOOR_COLORS[kind]) > 0.6 * doors.length, kind);
    }
  },
);
