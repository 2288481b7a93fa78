// The tiles that are set, against GameMaker's own templates worked out cell by cell.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertTwError,
  constants,
  countTileWrites,
  decodeU16,
  evaluate,
  game,
  readBuffer,
  readTiles,
  resetRoom,
  run,
  setTileCount,
} from "./fixture.js";

/** The mask of each slot of the 47-tile template, read from its picture in GameMaker's manual. */
const TEMPLATE = [
  255, 127, 253, 125, 247, 119, 245, 117, 223, 95, 221, 93, 215, 87, 213, 85, 31, 29, 23, 21, 124,
  116, 92, 84, 241, 209, 113, 81, 199, 71, 197, 69, 17, 68, 28, 20, 112, 80, 193, 65, 7, 5, 16, 4,
  1, 64, 0,
];
const [WIDTH, HEIGHT] = [100, 50];

function createCave() {
  resetRoom();
  run(
    `map = tw_generator_from_preset("cave", 4, { width: ${WIDTH}, height: ${HEIGHT} }).build_dungeon();`,
  );
}

/** Whether each position of the map, as it is now, is wall. */
function createWallPredicate({ wraps = false } = {}) {
  const cells = readBuffer("map.cells()");
  return (x, y) => {
    const isOutside = x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT;
    const cell = cells[((y + HEIGHT) % HEIGHT) * WIDTH + ((x + WIDTH) % WIDTH)];
    return (isOutside && !wraps) || cell % 2 === 1;
  };
}

const mapCells = (tile, width = WIDTH, height = HEIGHT) =>
  Array.from({ length: width * height }, (_, i) => tile(i % width, Math.floor(i / width)));

function computeBlobTiles(isSet, tileOf = (slot) => slot + 1) {
  const around = [
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
  ];
  return mapCells((x, y) => {
    const isConnected = ([dx, dy]) => isSet(x + dx, y + dy) && isSet(x + dx, y) && isSet(x, y + dy);
    const mask = around.reduce((sum, step, bit) => sum + (isConnected(step) << bit), 0);
    return isSet(x, y) ? tileOf(TEMPLATE.indexOf(mask)) : 0;
  });
}

const readWallTiles = () => readTiles(game.tilemap("Walls"), WIDTH, HEIGHT);
const countDifferences = (before, after) => before.filter((tile, i) => tile !== after[i]).length;

test("walls are painted in the 47-tile order, with one tilemap_set for each", () => {
  createCave();
  const expected = computeBlobTiles(createWallPredicate());
  assert.equal(countTileWrites('map.paint_walls("Walls");'), expected.filter(Boolean).length);
  assert.deepEqual(readTiles(game.tilemap("Walls")), expected);
});

test("the floor is painted from a table, on a tile map", () => {
  createCave();
  const isWall = createWallPredicate();
  const table = TEMPLATE.map((_, slot) => 40_000 - 3 * slot);
  setTileCount("Walls", 40_001);
  run(`map.paint_floor(layer_tilemap_get_id("Walls"), [${table}]);`);
  assert.deepEqual(
    readWallTiles(),
    computeBlobTiles(
      (x, y) => !isWall(x, y),
      (slot) => table[slot],
    ),
  );
});

test("the 16-tile order lies on the cells' corners, however often it is painted", () => {
  createCave();
  run(
    'repeat (2) { painter = map.paint_walls("Walls", TW_ORDER_GAMEMAKER_16); } painter.set_cell(99, 49, 0);',
  );
  const isWall = createWallPredicate();
  const slot = (x, y) =>
    !isWall(x - 1, y - 1) + 2 * !isWall(x, y - 1) + 4 * !isWall(x - 1, y) + 8 * !isWall(x, y);
  const tilemap = game.tilemap("Walls");
  assert.deepEqual(
    readTiles(tilemap),
    mapCells((x, y) => slot(x, y) + 1, WIDTH + 1, HEIGHT + 1),
  );
  assert.deepEqual([tilemap.x, tilemap.y], [-8, -8]);
});

test("digging sets only the tiles that change, across a wrapped edge too", () => {
  createCave();
  run('map.edge = TW_EDGE_WRAP; painter = map.paint_walls("Walls");');
  for (const [x, y, cell] of [
    [0, 0, 0],
    [0, 0, 0],
    [99, 20, 0],
    [50, 25, 1],
    [51, 25, 0],
    [0, 0, 1],
  ]) {
    const before = readWallTiles();
    const count = countTileWrites(`painter.set_cell(${x}, ${y}, ${cell});`);
    assert.deepEqual(readWallTiles(), computeBlobTiles(createWallPredicate({ wraps: true })));
    assert.equal(count, countDifferences(before, readWallTiles()));
  }
  run("painter.fill(tw_rect(60, 1, 9, 3), TW_CELL_WALL);");
  assert.deepEqual(
    [2, 2, 0].map((y) => evaluate(`painter.dig(63, ${y})`)),
    [true, false, false],
  );
  assert.deepEqual(readWallTiles(), computeBlobTiles(createWallPredicate({ wraps: true })));
  const before = readWallTiles();
  const count = countTileWrites('map.step("B3/S23"); painter.repaint();');
  assert.deepEqual(readWallTiles(), computeBlobTiles(createWallPredicate({ wraps: true })));
  assert.equal(count, countDifferences(before, readWallTiles()));
});

test("part of a map is painted from the tile map's corner, and digging stays within it", () => {
  createCave();
  run(`painter = map.paint_walls("Walls", TW_ORDER_GAMEMAKER_47, { rect: tw_rect(90, 0, 10, 5) });
    painter.set_cell(89, 0, 0);
    painter.set_cell(0, 0, 0);`);
  const expected = computeBlobTiles(createWallPredicate()).filter(
    (_, i) => i % WIDTH >= 90 && i < 5 * WIDTH,
  );
  assert.deepEqual(readTiles(game.tilemap("Walls"), 10, 5), expected);
});

test("painting is spread over frames, and a dig between frames is not lost", () => {
  createCave();
  assert.equal(
    countTileWrites('painter = map.paint_walls("Walls", TW_ORDER_GAMEMAKER_47, { spread: true });'),
    0,
  );
  const total = evaluate("painter.pending()");
  assert.equal(countTileWrites("done = painter.update(0);"), 512);
  assert.deepEqual(evaluate("[done, painter.pending()]"), [false, total - 512]);
  run("painter.set_cell(0, 0, 0); painter.set_cell(99, 49, 0); while (!painter.update(0.1)) {}");
  assert.deepEqual(readWallTiles(), computeBlobTiles(createWallPredicate()));
});

/** Fills the Walls layer as a designer might: one tile for every wall. */
function fillWallLayer(tile) {
  const isWall = createWallPredicate();
  const tiles = Uint32Array.from(mapCells((x, y) => (isWall(x, y) ? tile : 0)));
  return Object.assign(game.tilemap("Walls"), { width: WIDTH, height: HEIGHT, tiles });
}

test("a painted layer is autotiled and dug, and its other tiles are left alone", () => {
  createCave();
  const { tiles } = fillWallLayer(1);
  const { x, y } = evaluate("map.start_point");
  const [cellIndex, mirroredStatue] = [y * WIDTH + x, 70_000 | (1 << 28)];
  tiles[cellIndex] = mirroredStatue;
  run('painter = tw_autotile_layer("Walls"); painter.set_cell(0, 9, 0); map.set_cell(0, 9, 0);');
  run(
    "painter.set_cell(0, 9, 1); map.set_cell(0, 9, 1); painter.set_cell(1, 9, 0); map.set_cell(1, 9, 0);",
  );
  const expected = computeBlobTiles(createWallPredicate());
  expected[cellIndex] = mirroredStatue;
  assert.deepEqual(readWallTiles(), expected);
  assert.equal(countTileWrites('tw_autotile_layer("Walls");'), 0);
});

test("a layer's unknown tiles can count as wall, and the 16-tile order stays on its cells", () => {
  createCave();
  fillWallLayer(200);
  run('tw_autotile_layer("Walls", TW_ORDER_GAMEMAKER_16, { unknown: TW_TERRAIN_WALL });');
  const isWall = createWallPredicate();
  const isCornerOpen = (x, y, dx, dy) =>
    !(isWall(x + dx, y) && isWall(x, y + dy) && isWall(x + dx, y + dy));
  const slot = (x, y) =>
    isCornerOpen(x, y, -1, -1) +
    2 * isCornerOpen(x, y, 1, -1) +
    4 * isCornerOpen(x, y, -1, 1) +
    8 * isCornerOpen(x, y, 1, 1);
  assert.deepEqual(
    readWallTiles(),
    mapCells((x, y) => (isWall(x, y) ? slot(x, y) + 1 : 0)),
  );
  assert.equal(countTileWrites('tw_autotile_layer("Walls", TW_ORDER_GAMEMAKER_16);'), 0);
});

test("an invalid painting argument is reported, and leaves the layer unchanged", () => {
  createCave();
  run('map.paint_walls("Walls");');
  const before = readWallTiles();
  const invalidCalls = [
    ['map.paint_walls("Wals");', /no layer named `Wals`/],
    ['map.paint_walls("Instances");', /`layer` is Instances, but must be a tile map/],
    ['map.paint_walls("Walls", ts_terrain);', /must be a TW_ORDER_/],
    ['map.paint_walls("Walls", [1, 2, 3]);', /47/],
    ['map.paint_walls("Walls", 1, { sead: 1 });', /`sead` is not an option/],
    ['map.edge = 9; map.paint_walls("Walls");', /`edge` is 9/],
    [
      'tw_autotile_layer("Walls", tw_tileset_from_order(TW_ORDER_GAMEMAKER_16));',
      /TW_SCHEME_CORNERS/,
    ],
  ];
  for (const [source, message] of invalidCalls)
    assertTwError(source, constants.TW_ERROR_ARGUMENT, message);
  assert.deepEqual(readWallTiles(), before);
});

test("a layer's handle paints that layer, and no other handle is taken for a tile map", () => {
  createCave();
  run('map.paint_walls(layer_get_id("Walls"));');
  assert.deepEqual(readWallTiles(), computeBlobTiles(createWallPredicate()));
  assert.equal(countTileWrites('tw_autotile_layer(layer_get_id("Walls"));'), 0);
  for (const layer of ['layer_get_id("Instances")', 'layer_get_id("Wals")', "ts_terrain", "{}"]) {
    assertTwError(`map.paint_walls(${layer});`, constants.TW_ERROR_ARGUMENT, /`layer` is/);
  }
  // 1 is the id of the layer "Walls", and of the tile map of "Floor".
  assertTwError("map.paint_walls(1);", constants.TW_ERROR_ARGUMENT, /both a layer and/);
  assert(game.tilemap("Floor").tiles.every((tile) => tile === 0));
});

test("a Tile Set that is too small is rejected before the layer is cleared", () => {
  createCave();
  run(`tileset = tw_tileset_from_order(TW_ORDER_GAMEMAKER_47);
    world = tw_generator_from_preset("world_small", 1, { width: 64, height: 64 }).open_world();`);
  setTileCount("Walls", 48);
  run('painter = map.paint("Walls", tileset);');
  const before = readWallTiles();
  const message = /tile 48, but `ts_terrain` has 48 tiles/;
  run("tileset.add_tile(TW_TERRAIN_WALL, 255, 48);");
  for (const source of [
    'map.paint("Walls", tileset);',
    'tw_autotile_layer("Walls", tileset);',
    'world.create_view().add_layer("Walls", tileset);',
    "painter.repaint();",
  ]) {
    assertTwError(source, constants.TW_ERROR_ARGUMENT, message);
  }
  assert.deepEqual(readWallTiles(), before);
});

test("the half-tile offset of 16 tiles is undone by 47, wherever the tile map lies", () => {
  for (const position of [0, 8, 3, -40]) {
    createCave();
    const tilemap = Object.assign(game.tilemap("Walls"), { x: position, y: position });
    for (const tileCount of [47, 16, 16, 47, 47, 16]) {
      run(`map.paint_walls("Walls", TW_ORDER_GAMEMAKER_${tileCount});`);
      const expected = tileCount === 16 ? position - 8 : position;
      assert.deepEqual([tilemap.x, tilemap.y], [expected, expected]);
    }
    tilemap.x += 101;
    run('map.paint_walls("Walls");');
    assert.deepEqual([tilemap.x, tilemap.y], [position + 101, position]);
  }
});

test("each field of a fractional rectangle is rounded down", () => {
  createCave();
  run(`painter = map.paint_walls("Walls");
    tileset = tw_tileset_from_order(TW_ORDER_GAMEMAKER_47);
    world = tw_generator_from_preset("world_small", 1, { width: 64, height: 64 }).open_world();
    fractional = { x: -0.25, y: 2.75, width: 9.5, height: 3.9 };
    whole = tw_rect(-1, 2, 9, 3);
    painter.fill(tw_rect(40.9, 20.5, 6.5, 2.5), TW_CELL_PERMANENT_FLOOR);`);
  assert.equal(readBuffer("map.cells()").filter((cell) => cell === 2).length, 12);
  assert.deepEqual(readWallTiles(), computeBlobTiles(createWallPredicate()));
  for (const call of [
    "map.tiles(tileset, { rect: RECT })",
    "map.tile_masks(tileset, { rect: RECT })",
    "world.read(RECT)",
    "world.read_layer(RECT, TW_LAYER_HEIGHT)",
    "world.overview(RECT, 3, 2)",
    "world.picture(RECT, 3, 2)",
    "tw_noise_read({}, RECT)",
  ]) {
    const read = (name) => readBuffer(call.replace("RECT", name));
    assert.deepEqual(read("fractional"), read("whole"), call);
  }
  run(`world.prefetch(fractional); world.caves(fractional); world.start_prefetch(fractional).wait();
    map.paint("Floor", tileset, { rect: fractional }).repaint(fractional);
    grid = tw_terrain_grid_new([1], 1, 1, { x: -0.5, y: 1.5 });
    grid.paint("Walls", tileset);`);
  assert.equal(evaluate("grid.cell(-1, 1)"), 1);
});

test("repaint() uses the map's current edge and variant seed", () => {
  createCave();
  run(`tileset = tw_tileset_from_order(TW_ORDER_GAMEMAKER_47).add_tile(TW_TERRAIN_WALL, 255, 48);
    painter = map.paint("Walls", tileset);
    map.edge = TW_EDGE_FLOOR;
    map.variant_seed = "another";
    painter.repaint();`);
  assert.deepEqual(readWallTiles(), decodeU16(readBuffer("map.tiles(tileset)")));
});

test("a painter whose tile map is gone throws, and keeps its tiles pending", () => {
  createCave();
  run('painter = map.paint_walls("Walls"); layer_tilemap_destroy(painter.tilemap);');
  assertTwError("painter.set_cell(0, 0, 0);", constants.TW_ERROR_HANDLE, /not in the current room/);
  assert(evaluate("painter.pending()") > 0);
});
