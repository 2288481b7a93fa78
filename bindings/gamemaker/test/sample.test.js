// The sample project is played, and the manual's examples are run. Pictures go beside the project.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { constants, evaluate, game, readBuffer, rect, resetRoom, run } from "./fixture.js";
import { lintGml } from "./lint.js";
import { OUTPUT_DIRECTORY } from "./paths.js";
import { countBrokenSeams, readSprite, renderTilemaps } from "./render.js";
import { Handle } from "./runner/values.js";

const SIZE = 16;
const getTilemaps = (...layers) => layers.flatMap((name) => game.layers.get(name).tilemaps);

function saveScreenshot(name, layers, view) {
  writeFileSync(
    join(OUTPUT_DIRECTORY, name),
    PNG.sync.write(renderTilemaps(game, getTilemaps(...layers), view)),
  );
}

/** Checks that a layer's outlines are unbroken, and would not be with its template mixed up. */
function assertSeamless(layer, view) {
  const tilemaps = getTilemaps(layer);
  assert.equal(countBrokenSeams(renderTilemaps(game, tilemaps, view), SIZE), 0);
  const offsetTilemaps = tilemaps.map((it) => ({
    ...it,
    tiles: it.tiles.map((tile) => tile && tile + 1),
  }));
  assert(countBrokenSeams(renderTilemaps(game, offsetTilemaps, view), SIZE) > 20);
}

test("the sprite has the layout of the sheets that the sample says it has", () => {
  resetRoom();
  const sprite = readSprite(game, "spr_terrain");
  const sheets = evaluate("sample_list_sheets()").map((_, i) =>
    readBuffer(`sample_list_sheets()[${i}].pixels()`),
  );
  const { width, height } = game.assets.get("spr_terrain");
  assert.deepEqual([sprite.width, sprite.height], [width, height]);
  assert.equal(game.assets.get("ts_terrain").tile_count * SIZE * SIZE, width * height);
  assert.equal(sprite.data.length, Buffer.concat(sheets).length, "run generate_sprite.js");
});

test("the sample's walls can be collided with", () => {
  game.enter("rm_dungeon");
  assert(evaluate("position_meeting(8, 8, walls.tilemap)"));
  assert(!evaluate("position_meeting(x, y, walls.tilemap)"));
});

test("the self-test room passes, also in a game that has an asset for each member name", () => {
  const scripts = [...game.assets.values()].filter((it) => it.resourceType === "GMScript");
  const memberNames = scripts.flatMap(({ directory, name }) => [
    ...lintGml(readFileSync(join(directory, `${name}.gml`), "utf8"), () => true).memberNames,
  ]);
  const assetNames = [...new Set(memberNames)].filter((name) => !game.globals.has(name));
  assert(["door", "ground", "stairs", "level"].every((name) => assetNames.includes(name)));
  for (const name of assetNames) game.define({ [name]: new Handle("object", { name }) });
  try {
    game.messages = [];
    game.enter("rm_self_test");
    game.frame();
  } finally {
    for (const name of assetNames) game.globals.delete(name);
  }
  assert(game.messages.length > 10);
  assert.deepEqual(
    game.messages.filter((line) => line.includes("FAIL")),
    [],
  );
  assert.match(game.messages.at(-1), /self-test: PASS/);
  assert(game.drawCalls.some((call) => /self-test: PASS/.test(call[2])));
});

test("the self-test room reports a failure and continues", () => {
  const tileset = game.globals.get("ts_terrain");
  Object.assign(tileset, { spriteNoExport: true });
  game.messages = [];
  game.enter("rm_self_test");
  Object.assign(tileset, { spriteNoExport: false });
  const failures = game.messages.filter((line) => line.includes("FAIL"));
  assert.equal(failures.length, 2);
  assert.match(failures[0], /collision/);
  game.frame("vk_tab");
  assert.equal(game.object.name, "obj_dungeon");
});

test("the dungeons have no seams, and the player can move and dig", () => {
  game.enter("rm_dungeon");
  for (const preset of evaluate("presets")) {
    const { x, y } = evaluate("map.start_point");
    const [width, height] = evaluate("[min(map.width, 48), min(map.height, 32)]");
    const left = Math.max(0, Math.min(x - 24, evaluate("map.width") - width));
    const top = Math.max(0, Math.min(y - 16, evaluate("map.height") - height));
    const view = rect(left * SIZE, top * SIZE, width * SIZE, height * SIZE);
    saveScreenshot(`${preset}.png`, ["Floor", "Walls"], view);
    assertSeamless("Walls", view);
    game.frame("vk_space");
    assert(game.drawCalls.length > 12);
  }
  for (let frame = 0; frame < 200; frame++) game.frame("vk_up");
  const [x, y] = evaluate("[x, y - 2]");
  assert.deepEqual(evaluate("[map.is_wall(x / 16, y / 16), map.is_wall(x / 16, (y - 2) / 16)]"), [
    false,
    true,
  ]);
  game.define({ mouse_x: x, mouse_y: y });
  game.frame("mb_left");
  game.frame("vk_up");
  assert.equal(evaluate("y"), y);
  game.frame("vk_tab");
  assert.equal(game.object.name, "obj_world");
});

test("the world's shores have no seams across chunks, and it can be flooded", () => {
  game.enter("rm_world");
  game.frame("vk_left");
  game.define({ mouse_x: evaluate("x"), mouse_y: evaluate("y") });
  game.frame("mb_left");
  assert.equal(
    evaluate("world.tile(world_view.get_cell(x, y).x, world_view.get_cell(x, y).y).surface"),
    constants.TW_SURFACE_RIVER,
  );
  game.frame("mb_right");
  assert.equal(evaluate("world.edit_count()"), 0);

  run(
    "while (world.tile(world_view.get_cell(x, y).x, world_view.get_cell(x, y).y).surface != TW_SURFACE_SEA) { y -= 64; }",
  );
  run("sample_centre_camera(x, y); world_view.flush(view_camera[0]);");
  const view = rect(
    Math.floor(evaluate("x") / SIZE - 32) * SIZE,
    Math.floor(evaluate("y") / SIZE - 20) * SIZE,
    1024,
    640,
  );
  saveScreenshot("world.png", ["Land", "Water"], view);
  assertSeamless("Water", view);
});

test("the manual's examples run", () => {
  resetRoom();
  const manual = readFileSync("docs/gamemaker.md", "utf8");
  const examples = [...manual.matchAll(/```gml\n(.*?)```/gs)].map(([, source]) => source);
  run(examples[0]);
  assert(game.tilemap("Walls").tiles.some((tile) => tile > 1));
  for (const example of examples.slice(1)) run(example);
  assert(evaluate("chunk_count") > 0);
  assert.match(game.messages.at(-1), /did you mean `width`/);
});
