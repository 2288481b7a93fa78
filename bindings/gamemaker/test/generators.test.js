// Seeds, settings, recipes, jobs and the freeing of memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import {
  assertTwError,
  c,
  constants,
  createCGenerator,
  evaluate,
  game,
  readBuffer,
  resetRoom,
  run,
} from "./fixture.js";

test("seeds are exact as reals, int64 and strings", () => {
  resetRoom();
  const seeds = [
    ["7", 7n],
    ["-1", -1n],
    ["9007199254740991", 2n ** 53n - 1n],
    ['int64("1152921504606846976")', 2n ** 60n],
    ['int64("-3494269252759342425")', -3494269252759342425n],
    ['"18446744073709551615"', -1n],
    // XXH64's published value for "a".
    ['"a"', 0xd24ec4f1a98c6e5bn],
  ];
  for (const [seed, number] of seeds) {
    const expected = String(BigInt.asUintN(64, number));
    assert.equal(evaluate(`tw_generator_from_preset("cave", ${seed}).get("seed")`), expected);
    assert.equal(
      evaluate(`tw_generator_from_preset("cave", 0, { seed: ${seed} }).get("seed")`),
      expected,
    );
    assert.equal(
      evaluate(`tw_generator_from_json({ preset: "cave", seed: ${seed} }).get("seed")`),
      expected,
    );
  }
  for (const seed of ["0.5", "NaN", "infinity", "9007199254740994"]) {
    assertTwError(
      `tw_generator_from_preset("cave", ${seed});`,
      constants.TW_ERROR_RECIPE,
      /`seed`/,
    );
    assertTwError(
      `tw_generator_from_json({ preset: "cave", seed: ${seed} });`,
      constants.TW_ERROR_RECIPE,
      /`seed`/,
    );
  }
  assertTwError(
    'tw_generator_from_preset("cave");',
    constants.TW_ERROR_ARGUMENT,
    /`seed` is undefined/,
  );
});

test("settings from a struct give the recipe that C writes", () => {
  resetRoom();
  run(`var _settings = { width: int64(64), wrap: true, wall_fraction: 0.4725, fill: "perlin",
      passes: [{ rule: "B678/S345678", steps: int64(2) }] };
    struct_set(_settings, "passes.0.steps", 3);
    generator = tw_generator_from_preset("cave", 7, _settings);`);
  const passes = [{ rule: "B678/S345678", steps: 3 }];
  const expected = createCGenerator("cave", 7, {
    width: 64,
    wrap: true,
    wall_fraction: 0.4725,
    fill: "perlin",
    passes,
  });
  const recipe = c.generator_to_json(expected);
  assert.equal(evaluate("generator.to_json()"), recipe);
  assert.equal(evaluate("generator.digest()"), c.generator_digest(expected));
  assert.equal(evaluate("tw_generator_from_json(generator.to_json()).to_json()"), recipe);
  const rewritten = "json_stringify(json_parse(generator.to_json(), undefined, true))";
  assert.equal(evaluate(`tw_generator_from_json(${rewritten}).to_json()`), recipe);
  for (const key of ["width", "wrap", "fill", "passes"]) {
    assert.deepEqual(evaluate(`generator.get("${key}")`), JSON.parse(recipe)[key]);
  }
  assert.equal(evaluate('generator.get("passes.0.steps")'), 3);
});

test("the schema and the ABI version are the C API's", () => {
  resetRoom();
  assert.deepEqual(
    evaluate('tw_recipe_schema("bsp").properties.width'),
    JSON.parse(c.recipe_schema("bsp")).properties.width,
  );
  assert.equal(
    evaluate("tw_recipe_schema()").oneOf.length,
    JSON.parse(c.recipe_schema(null)).oneOf.length,
  );
  assert.equal(evaluate("tw_abi_version()"), constants.TW_ABI_VERSION);
});

test("a recipe's fields are described and changed as in C", () => {
  resetRoom();
  run('recipe = tw_generator_from_preset("cave", 1).to_json();');
  const recipe = evaluate("recipe");
  assert.equal(
    evaluate('tw_recipe_describe_fields("", recipe)'),
    c.recipe_describe_fields(null, recipe),
  );
  assert.equal(
    evaluate('tw_recipe_set_value("", recipe, "width", "61")'),
    c.recipe_set_value(null, recipe, "width", "61"),
  );
});

test("errors carry the library's message", () => {
  resetRoom();
  run('generator = tw_generator_from_preset("cave", 1);');
  assertTwError('generator.set("widht", 9);', constants.TW_ERROR_RECIPE, /did you mean `width`/);
  assertTwError('generator.set("width", 60.5);', constants.TW_ERROR_RECIPE, /`width` is 60.5/);
  assertTwError(
    'generator.set("fill", undefined);',
    constants.TW_ERROR_RECIPE,
    /`fill` is undefined/,
  );
  assertTwError(
    "generator.get(3);",
    constants.TW_ERROR_ARGUMENT,
    /`key` is 3, but must be a string/,
  );
  assertTwError("generator.pin(generator);", constants.TW_ERROR_HANDLE, /not a Tilewright map/);
  assertTwError("generator.open_world();", constants.TW_ERROR_RECIPE, /build it instead/);
  run("generator.free(); generator.free();");
  assertTwError("generator.build_dungeon();", constants.TW_ERROR_HANDLE, /freed/);
});

test("pinned cells are kept", () => {
  resetRoom();
  run(`var _pins = tw_map_from_cells([0, 0, 0, 0, 0, 0, 0, 0, TW_CELL_PERMANENT_WALL], 3, 3);
    map = tw_generator_from_preset("cave", 1).pin(_pins).build_dungeon();`);
  assert.equal(evaluate("map.cell(2, 2)"), constants.TW_CELL_PERMANENT_WALL);
});

test("a job builds the same map, reports errors and can be cancelled", () => {
  resetRoom();
  run('generator = tw_generator_from_preset("bsp", 3); job = generator.start_build().wait();');
  assert.deepEqual(evaluate("[job.poll(), job.is_running()]"), [constants.TW_JOB_DONE, false]);
  assert.deepEqual(
    readBuffer("job.take_map().cells()"),
    readBuffer("generator.build_dungeon().cells()"),
  );
  run("job.free();");

  run(
    'job = tw_generator_from_preset("cave", 1, { width: 2048, height: 2048 }).start_build(); job.cancel();',
  );
  assertTwError("job.wait();", constants.TW_ERROR_CANCELLED, /cancel/);
  run('job = tw_generator_from_preset("cave", 1, { wall_fraction: 1 }).start_build();');
  assertTwError("job.wait();", constants.TW_ERROR_IMPOSSIBLE, /`/);
  run("tw_stop_jobs();");
});

test("native objects are freed once their structs are collected, and no sooner", async () => {
  resetRoom();
  run(`generator = tw_generator_from_preset("cave", 1);
    kept = generator.build_dungeon().paint_walls("Walls");
    dropped = generator.build_dungeon().paint_walls("Floor").source.__handle;
    tw_terrain_grid_new([0], 1, 1);
    new TwStreamer(8, 0);
    tw_generator_from_preset("world_small", 1, { width: 64, height: 64 }).open_world().create_view();`);
  assert(evaluate("__tw_native_map_cell(dropped, 0, 0)") >= 0);
  await setImmediate();
  globalThis.gc();
  run("repeat (50) { tw_tileset_new(); }");
  assertTwError(
    "__tw_check_number(__tw_native_map_cell(dropped, 0, 0));",
    constants.TW_ERROR_HANDLE,
    /map/,
  );
  run("kept.set_cell(0, 0, TW_CELL_FLOOR);");
  assert.equal(game.tilemap("Walls").tiles[0], 0);
});

test("an error has every field of a runtime exception, and points at the game's own call", () => {
  resetRoom();
  run(`function game_configure(_generator) {

      _generator.set_all({ widht: 9 });
    }
    try { game_configure(tw_generator_from_preset("cave", 1)); } catch (_error) { error = _error; }`);
  const { script, line, stacktrace, longMessage } = evaluate("error");
  assert.deepEqual([script, line], ["gml_Script_game_configure", 3]);
  assert(stacktrace.every((entry) => typeof entry === "string"));
  assert.match(longMessage, /did you mean `width`/);
});
