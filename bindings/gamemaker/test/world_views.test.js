// World views: streaming around cameras, callbacks, edits and origin shifts.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertTwError,
  c,
  constants,
  countTileWrites,
  createCGenerator,
  decodeU16,
  evaluate,
  game,
  readTiles,
  rect,
  resetRoom,
  run,
  setTileCount,
} from "./fixture.js";

/** Streams a layer of ever-changing tiles, and returns a check of all that is painted. */
function createStreamingView(options = "") {
  resetRoom();
  const world = c.world_open(createCGenerator("world_small", 9));
  run('world = tw_generator_from_preset("world_small", 9).open_world();');
  setTileCount("Walls", 1 + 47 * 256);
  const tileset = c.tileset_new(0);
  for (let terrain = 0; terrain < 256; terrain++)
    c.tileset_add_sheet(tileset, terrain, 1, 1 + 47 * terrain, 0);
  run(`var _tileset = tw_tileset_new();
    for (var _i = 0; _i < 256; _i++) { _tileset.add_sheet(_i, TW_ORDER_GAMEMAKER_47, 1 + 47 * _i); }
    count = 0;
    world_view = world.create_view({ chunk_size: 16, reach: 0, ${options}
      on_chunk_loaded: function(_rect) { count += 1; }, on_chunk_unloaded: function(_rect) { count -= 1; } });
    world_view.add_layer("Walls", _tileset, { world_layer: TW_LAYER_HEIGHT });`);
  const check = (cameras) => {
    const chunks = game.layers.get("Walls").tilemaps.slice(1);
    assert.deepEqual(evaluate("[count, array_length(world_view.loaded())]"), [
      chunks.length,
      chunks.length,
    ]);
    assert(chunks.length <= 30 * cameras.length);
    for (const chunk of chunks) {
      const cell = evaluate(`world_view.get_cell(${chunk.x}, ${chunk.y})`);
      const part = rect(cell.x, cell.y, 16, 16);
      assert.deepEqual(
        readTiles(chunk),
        decodeU16(c.autotile_world(tileset, world, constants.TW_LAYER_HEIGHT, 0, part, 256)),
      );
    }
    if (!options) assert.deepEqual(evaluate("world_view.get_cell(-1, 40)"), { x: -1, y: 2 });
    const isPainted = (x, y) =>
      chunks.some((it) => x >= it.x && y >= it.y && x < it.x + 256 && y < it.y + 256);
    for (const { x, y, width, height } of cameras) {
      assert(isPainted(x, y) && isPainted(x + width, y + height));
    }
  };
  return { world, check };
}

test("the world streams around cameras that cross the seam, and is dropped behind them", () => {
  const { check } = createStreamingView();
  const [first, second] = game.cameras;
  Object.assign(first, { x: 900.5, y: 8000 });
  Object.assign(second, { x: 30_000, y: -100 });
  for (let step = 0; step < 6; step++) {
    assert(evaluate("world_view.update([view_camera[0], view_camera[1]], infinity)"));
    check([first, second]);
    first.x -= 400;
  }
  run("world_view.clear();");
  check([]);
});

test("streaming stays within its time budget, and shows edits in any period", () => {
  const { world, check } = createStreamingView();
  assert.equal(countTileWrites("done = world_view.update(view_camera[0], 0.6);"), 2 * 256);
  run("while (!done) { done = world_view.update(view_camera[0]); }");
  c.world_set_tile(world, 15, 16, { ...c.world_tile(world, 15, 16), height: 200 });
  const count = countTileWrites("world_view.set_tile(15 + 4096, 16 - 2048, { height: 200 });");
  assert(count >= 1 && count <= 9);
  check([game.cameras[0]]);
  c.world_clear_edits(world);
  assert.equal(countTileWrites("world.clear_edits(); world_view.repaint();"), count);
  check([game.cameras[0]]);

  run('world_view.add_layer("Floor", tw_tileset_new());');
  assert.equal(game.layers.get("Floor").tilemaps.length, evaluate("count") + 1);
  assertTwError(
    'world_view.add_layer("Floor", tw_tileset_new(), { world_layer: 99 });',
    constants.TW_ERROR_ARGUMENT,
    /99/,
  );
  assertTwError(
    "world.create_view().update(view_camera[0]);",
    constants.TW_ERROR_ARGUMENT,
    /add_layer/,
  );
});

test("a view shows edits made on its world, and another world, without a call to repaint()", () => {
  const { world, check } = createStreamingView();
  const cameras = [game.cameras[0]];
  run("world_view.flush(view_camera[0]); save = world.save_edits();");
  assert.equal(countTileWrites("world_view.update(view_camera[0]); world_view.repaint();"), 0);
  for (const x of [3, 20])
    c.world_set_tile(world, x, 4, { ...c.world_tile(world, x, 4), height: 200 });
  run("world.set_tile(3, 4, { height: 200 }); world_view.set_tile(20, 4, { height: 200 });");
  run("world_view.update(view_camera[0]);");
  check(cameras);
  run(
    'edited = world.reopen(tw_generator_from_preset("world_small", 9)); world_view.set_world(edited);',
  );
  check(cameras);
  c.world_clear_edits(world);
  run("edited.load_edits(save); buffer_delete(save); world_view.update(view_camera[0]);");
  check(cameras);
});

test("callbacks run in the instance that created the view, unless the game has bound them", () => {
  createStreamingView();
  run(`function game_count_chunk(_rect) { count += 1; }
    function GameLog() constructor { self.count = 0; self.add = function(_rect) { self.count += 1; }; }
    log = new GameLog();
    count_chunk = function(_rect) { count += 1; };`);
  for (const [source, counter] of [
    ["world.create_view({ on_chunk_loaded: function(_rect) { count += 1; } })", "count"],
    ["new TwWorldView(world, { on_chunk_loaded: function(_rect) { count += 1; } })", "count"],
    ["world.create_view({ on_chunk_loaded: game_count_chunk })", "count"],
    ["world.create_view({ on_chunk_loaded: count_chunk })", "count"],
    ["world.create_view({ on_chunk_loaded: log.add })", "log.count"],
  ]) {
    run(
      `count = 0; view = ${source}; view.add_layer("Floor", tw_tileset_new()).flush(view_camera[0]);`,
    );
    assert.equal(evaluate(counter), 9, source);
    run("view.clear();");
  }
  assertTwError(
    'world.create_view({ on_chunk_loaded: "f" });',
    constants.TW_ERROR_ARGUMENT,
    /`on_chunk_loaded` is f/,
  );
  assertTwError(
    "world.create_view({ chunk_size: 0 });",
    constants.TW_ERROR_ARGUMENT,
    /`chunk_size`/,
  );
});

test("by default nothing is moved, and travel adds no struct keys or array slots", () => {
  const { check } = createStreamingView();
  const [camera] = game.cameras;
  const keyCount = game.structKeys.size;
  for (let step = 1; step <= 8; step++) {
    camera.x = step * 50_000;
    run("world_view.flush(view_camera[0]);");
    assert.deepEqual([camera.x, evaluate("x")], [step * 50_000, 0]);
  }
  check([camera]);
  assert.equal(game.structKeys.size, keyCount);
  assert(evaluate("array_length(world_view.__painters)") <= 30);
});

test("an origin shift keeps each instance, camera and chunk on its world cell", () => {
  const { check } = createStreamingView(
    "shift_distance: 50, on_origin_shifted: function(_offset) { own_x += _offset.x; },",
  );
  const [camera] = game.cameras;
  const [chest, crate, button] = [1, 2, 3].map(() => game.createInstance(100.5, 200));
  Object.assign(crate, { phy_position_x: 100.5, phy_position_y: 200 });
  button.on_ui_layer = true;
  run("own_x = 100.5;");
  for (let step = 1; step <= 12; step++) {
    camera.x += 300;
    run("world_view.flush(view_camera[0]);");
    check([camera]);
    assert(Math.abs(camera.x) < 1200);
    assert.equal(evaluate(`world_view.get_cell(${camera.x}, 0).x`), Math.floor((step * 300) / 16));
    assert.deepEqual(evaluate(`world_view.get_cell(${chest.x}, ${chest.y})`), { x: 6, y: 12 });
    assert.deepEqual(evaluate("world_view.get_position(6, 12)"), {
      x: chest.x - 4.5,
      y: chest.y - 8,
    });
    assert.deepEqual(
      [evaluate("own_x"), crate.phy_position_x, chest.xprevious, chest.xstart],
      Array(4).fill(chest.x),
    );
  }
  assert(chest.x < -2000);
  assert.equal(button.x, 100.5);
  run("world_view.reset_origin(-70, 900); world_view.flush(view_camera[0]);");
  assert.deepEqual(evaluate("world_view.get_cell(0, 0)"), { x: -70, y: 900 });
  check([camera]);
});

test("cameras half a world apart both stay near the origin, with the instances beside them", () => {
  const { check } = createStreamingView("shift_distance: 100,");
  const cameras = game.cameras.slice(0, 2);
  Object.assign(cameras[1], { x: 2000 * 16, y: 1000 * 16 });
  const chest = game.createInstance(2003 * 16, 1002 * 16);
  for (let step = 0; step < 6; step++) {
    run("world_view.flush([view_camera[0], view_camera[1]]);");
    check(cameras);
    assert(cameras.every(({ x, y }) => Math.abs(x) < 8000 && Math.abs(y) < 8000));
    const getCell = ({ x, y }) => evaluate(`world_view.get_cell(${x}, ${y})`);
    const wrap = ({ x, y }) => [(x + 4096) % 4096, (y + 2048) % 2048];
    assert.deepEqual(wrap(getCell(cameras[1])), [2000 + 20 * step, 1000]);
    assert.deepEqual(wrap(getCell(chest)), [2003, 1002]);
    cameras[1].x += 320;
  }
});

test("a rotated camera is covered, a dual grid is offset, and zooming out is limited", () => {
  createStreamingView();
  run(`view = world.create_view({ chunk_size: 8, reach: 0, max_radius: 24 });
    view.add_layer("Floor", tw_tileset_new(TW_SCHEME_DUAL_GRID));`);
  const getBounds = () => {
    run("view.clear(); view.flush(view_camera[0]);");
    const chunks = game.layers.get("Floor").tilemaps.slice(1);
    assert(chunks.every(({ x, y }) => (x + 8) % 128 === 0 && (y + 8) % 128 === 0));
    const tops = chunks.map(({ y }) => y);
    return { top: Math.min(...tops), bottom: Math.max(...tops) + 128, count: chunks.length };
  };
  game.cameras[0].angle = 90;
  const { top, bottom } = getBounds();
  assert(top <= 180 - 320 && bottom >= 180 + 320);
  Object.assign(game.cameras[0], { width: 64_000, height: 36_000 });
  assert.equal(getBounds().count, 7 * 7);
});
