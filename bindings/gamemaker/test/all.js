// Every test that runs the extension. They share one process, so that the last can see what ran.

import assert from "node:assert/strict";
import { test } from "node:test";
import "./native.test.js";
import "./generators.test.js";
import "./maps.test.js";
import "./painting.test.js";
import "./worlds.test.js";
import "./world_views.test.js";
import "./sample.test.js";
import { C_FUNCTIONS } from "./c_api.js";
import { game } from "./fixture.js";

test("each function of the C API has been reached through the GML library", () => {
  assert(C_FUNCTIONS.length > 100);
  const reachedThrough = {
    ca_step: "ca_step_wide",
    autotile_grid: "terrain_buffer_read_tiles",
    autotile_grid_masks: "terrain_buffer_read_masks",
    generator_get: "generator_get_json",
    generator_set: "generator_set_json",
    tile_buffer_reset_tiles: "import_staged_tiles",
  };
  const expected = new Set([
    ...C_FUNCTIONS.map((name) => `__tw_native_${reachedThrough[name] ?? name}`),
    ...game.extension.declarations.map(({ name }) => name),
  ]);
  assert.deepEqual(
    [...expected].filter((name) => !game.extension.called.has(name)),
    [],
  );
});

test("no buffer is left over, and the library unloads", async () => {
  await game.extension.unload();
  assert.equal(game.buffers.size, 0);
});
