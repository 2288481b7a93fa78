// The exports, called as the .yy declares them, without the GML library.

import assert from "node:assert/strict";
import { test } from "node:test";
import { c, constants, createCGenerator, game } from "./fixture.js";
import { Pointer } from "./runner/builtins.js";
import { STRING } from "./runner/extension.js";

const { declarations, functions, called } = game.extension;
/** Returns a failed call's status, or else its result. */
function callNative(name, ...values) {
  const result = functions[`__tw_native_${name}`](...values);
  if (typeof result === "string") return JSON.parse(result).status;
  return result <= -constants.__TW_STATUS_SCALE ? result / constants.__TW_STATUS_SCALE : result;
}
const getParameterNames = ({ help }) => help.match(/\((.*)\)/)[1].split(", ");

const TINY_WORLD = '{"preset": "world_small", "width": 64, "height": 64}';

function createHandles() {
  const generator = callNative("generator_new", "cave", 0, 1);
  const world = callNative("world_open", callNative("generator_from_json", TINY_WORLD));
  callNative("stage_numbers", "[0]");
  return {
    terrain_buffer: callNative("terrain_buffer_new", 0, 0, 1, 1, 0, 0, 0),
    generator,
    world,
    map: callNative("dungeon_build", generator),
    job: callNative("job_build", generator),
    tileset: callNative("tileset_from_order", constants.TW_ORDER_GAMEMAKER_47, 1),
    streamer: callNative("streamer_new", 8, 0),
    tile_buffer: callNative("tile_buffer_new", 0, 0, 1, 1, 0),
    chunk_view: callNative("chunk_view_new", world, 0, 0),
  };
}

/** The kind of handle that each argument takes, or else its name. */
function getArgumentKinds(declaration) {
  const kinds = { buffer: "tile_buffer", view: "chunk_view" };
  if (declaration.name.endsWith("is_same_world")) kinds.other = "generator";
  return getParameterNames(declaration).map((name) => kinds[name] ?? name);
}

/** The status of a call in which one argument is replaced, and the others are harmless. */
function callWithArgument(declaration, handles, index, replacement) {
  const getValidValue = (kind, i) =>
    declaration.args[i] === STRING ? '["1"]' : (handles[kind] ?? (kind === "count" ? 4 : 1));
  const values = getArgumentKinds(declaration).map((kind, i) =>
    i === index ? replacement : getValidValue(kind, i),
  );
  callNative("stage_numbers", JSON.stringify(Array(47).fill(1)));
  return callNative(declaration.name.slice("__tw_native_".length), ...values);
}

test("a cave is the one that C builds", () => {
  const map = callNative("dungeon_build", callNative("generator_new", "cave", 0x8000_0001, 2));
  const cells = Buffer.alloc(callNative("map_read", map));
  assert.equal(callNative("take_staged_bytes", new Pointer(cells), cells.length), 0);
  const expected = c.dungeon_build(createCGenerator("cave", 0x8000_0001_0000_0002n));
  assert.deepEqual(cells, c.map_read(expected, cells.length));
});

test("every handle argument rejects NaN, negative, fractional, stale and foreign ids", () => {
  const [handles, stale] = [createHandles(), createHandles()];
  for (const [kind, id] of Object.entries(stale)) assert.equal(callNative(`${kind}_free`, id), 0);
  let checkedCount = 0;
  for (const declaration of declarations) {
    getArgumentKinds(declaration).forEach((kind, index) => {
      if (!(kind in handles)) return;
      const id = handles[kind];
      const foreign = kind === "map" ? handles.terrain_buffer : handles.map;
      for (const bad of [NaN, Infinity, -id, id + 0.5, id + 2 ** 32, 0, stale[kind], foreign]) {
        const status = callWithArgument(declaration, handles, index, bad);
        assert.equal(
          status,
          constants.TW_ERROR_HANDLE,
          `${declaration.help} with a ${kind} of ${bad}`,
        );
      }
      checkedCount++;
    });
  }
  assert(checkedCount > 80);
});

test("every number rejects NaN", () => {
  const handles = createHandles();
  // Its two times only decide whether a step is deferred, and the C API takes any value for them.
  const isChecked = ({ name }) => name !== "__tw_native_chunk_view_take_step";
  for (const declaration of declarations.filter(isChecked)) {
    declaration.args.forEach((kind, index) => {
      if (kind === STRING) return;
      assert(
        callWithArgument(declaration, handles, index, NaN) < 0,
        `${declaration.help}, ${index}`,
      );
    });
  }
});

test("short buffers and huge requests are errors, and nothing is written", () => {
  const { map, world } = createHandles();
  const short = Buffer.alloc(callNative("map_read", map) - 1, 9);
  assert.equal(
    callNative("take_staged_bytes", new Pointer(short), short.length),
    constants.TW_ERROR_BUFFER,
  );
  assert(short.every((byte) => byte === 9));
  assert.equal(
    callNative("take_staged_bytes", new Pointer(short), short.length),
    constants.TW_ERROR_ARGUMENT,
  );

  callNative("stage_bytes", new Pointer(Buffer.alloc(15)), 0, 15);
  assert.equal(callNative("map_from_cells", 4, 4), constants.TW_ERROR_BUFFER);
  assert.equal(callNative("map_from_cells", 4, 4), constants.TW_ERROR_ARGUMENT);
  assert.equal(
    callNative("world_read", world, 0, 0, 2 ** 32 - 1, 2 ** 32 - 1),
    constants.TW_ERROR_LIMIT,
  );
  assert.equal(callNative("tile_buffer_new", 0, 0, 100_000, 100_000, 0), constants.TW_ERROR_LIMIT);
});

test("the job threads stop", () => {
  assert.equal(callNative("jobs_stop"), 0);
  // From here on, only calls that the GML library makes are counted.
  called.clear();
});
