// What maps, tilesets and sheets report, against the C API.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertTwError,
  c,
  constants,
  createCGenerator,
  decodeU16,
  evaluate,
  readBuffer,
  rect,
  resetRoom,
  run,
} from "./fixture.js";

const renameRoomField = ({ room, ...rest }) => ({ ...rest, room_index: room });

for (const preset of ["isaac", "bsp", "rooms_and_mazes"]) {
  test(`a dungeon of ${preset} has the cells, rooms, links, keys and points that C finds`, () => {
    resetRoom();
    run(`map = tw_generator_from_preset("${preset}", 5,
      { locks: 1, points: [{ tag: "pièce \\"d'or\\"", count: 4 }, { tag: "7", count: 2 }] }).build_dungeon();`);
    const points = [
      { tag: `pièce "d'or"`, count: 4 },
      { tag: "7", count: 2 },
    ];
    const map = c.dungeon_build(createCGenerator(preset, 5, { locks: 1, points }));
    const info = c.map_info(map);
    const area = info.width * info.height;

    assert.deepEqual(
      evaluate(
        "[map.width, map.height, map.start_point, map.exit_point, map.room_count, map.link_count]",
      ),
      Object.values(info),
    );
    assert.deepEqual(readBuffer("map.cells()"), c.map_read(map, area));
    assert.deepEqual(evaluate("map.rooms()"), c.map_rooms(map));
    assert.deepEqual(evaluate("map.links()"), c.map_links(map));
    assert.deepEqual(evaluate("map.arches()"), c.map_arches(map));
    assert.deepEqual(evaluate("map.keys()"), c.map_keys(map).map(renameRoomField));
    const named = c
      .map_points(map)
      .map((point) => renameRoomField({ ...point, tag: c.map_tag(map, point.tag) }));
    assert.deepEqual(evaluate("map.points()"), named);
    assert.deepEqual(evaluate('map.points("7")'), named.slice(4));
    assert.deepEqual(readBuffer("map.room_layer()"), c.map_room_layer(map, area));
    assert.deepEqual(readBuffer("map.distance_layer()"), c.map_distance_layer(map, area));

    const [{ x, y }, { start }] = [c.map_keys(map)[0].position, info];
    assert.deepEqual(evaluate(`[map.room_at(${x}, ${y}), map.room_at(-1, 0)]`), [
      c.map_keys(map)[0].room,
      constants.TW_NONE,
    ]);
    assert.deepEqual(
      readBuffer(`map.distance_layer_from(${x}, ${y})`),
      c.map_distance_layer_from(map, x, y, area),
    );
    run("map.fill(map.links()[map.keys()[0].link].door, TW_CELL_WALL);");
    assert.deepEqual(
      evaluate(`map.path(${x}, ${y}, ${start.x}, ${start.y})`),
      c.map_path(map, x, y, start.x, start.y),
    );
    assert.deepEqual(evaluate(`map.path(${x}, ${y}, map.exit_point.x, map.exit_point.y)`), []);
  });
}

function createSmallCave(settings = "") {
  resetRoom();
  run(
    `map = tw_generator_from_preset("cave", 2, { width: 40, height: 30, ${settings} }).build_dungeon();`,
  );
  return c.dungeon_build(createCGenerator("cave", 2, { width: 40, height: 30, stages: true }));
}

test("a long path is not truncated, and a map that wraps has TW_EDGE_WRAP", () => {
  createSmallCave("wrap: true");
  assert.equal(evaluate("map.edge"), constants.TW_EDGE_WRAP);
  const isWall = (x, y) => y % 2 === 1 && x !== (y % 4 === 1 ? 20 : 0);
  const serpentine = Array.from({ length: 21 * 21 }, (_, i) => +isWall(i % 21, Math.floor(i / 21)));
  const path = evaluate(`tw_map_from_cells([${serpentine}], 21, 21).path(0, 0, 20, 20)`);
  assert.equal(path.length, 11 * 21 + 10);
});

test("the presets are listed, and is_world() identifies the worlds", () => {
  resetRoom();
  const isWorld = (name) => evaluate(`tw_generator_from_preset("${name}", 0).is_world()`);
  assert.deepEqual(evaluate("tw_presets()").filter(isWorld), ["world", "world_small"]);
});

test("stages equal the C API's", () => {
  const map = createSmallCave("stages: true");
  const stages = evaluate("map.stages()");
  assert.equal(stages.length, c.map_stage_count(map));
  stages.forEach(({ name, help }, i) => {
    assert.deepEqual([name, help], [c.map_stage_name(map, i), c.map_stage_help(map, i)]);
    assert.deepEqual(
      readBuffer(`map.stages()[${i}].map.cells()`),
      c.map_read(c.map_stage(map, i), 1200),
    );
  });
});

test("cells are read, changed and stepped as in C", () => {
  const map = createSmallCave();
  run(`map.set_cell(7.9, 3.2, TW_CELL_PERMANENT_FLOOR);
    var _rule = tw_rule_parse("B3/S23");
    _rule.edge = TW_EDGE_WRAP;
    _rule.order = TW_STEP_IN_PLACE;
    _rule.alive = TW_CELL_FLOOR;
    map.step(_rule, 2).step("B5678/S45678", 1, 3);`);
  c.map_set_cell(map, 7, 3, 2);
  c.ca_step(map, { ...c.rule_parse("B3/S23"), edge: 3, order: 1, alive: 0 }, 2);
  c.ca_step_wide(map, c.rule_parse("B5678/S45678"), 3, 1);
  assert.deepEqual(readBuffer("map.cells()"), c.map_read(map, 1200));
  assert.deepEqual(evaluate("[map.cell(7, 3), map.is_wall(7, 3), map.is_wall(-0.5, 3)]"), [
    2,
    false,
    true,
  ]);
  assert.equal(evaluate("map.mask(39, 4)"), c.autotile_mask(map, 39, 4, 1));
  run("map.edge = TW_EDGE_FLOOR;");
  assert.deepEqual(readBuffer("map.masks()"), c.autotile_masks(map, 0, 1200));
  assertTwError("map.cell(40, 0);", constants.TW_ERROR_ARGUMENT, /40/);
  assertTwError("map.cell(NaN, 0);", constants.TW_ERROR_ARGUMENT, /`x` is NaN/);
});

test("cells come from buffers or arrays, and are written to the caller's buffer", () => {
  createSmallCave();
  run("cells = map.cells(); copy = tw_map_from_cells(cells, 40, 30);");
  assertTwError(
    "tw_map_from_cells(cells, 40, 31);",
    constants.TW_ERROR_BUFFER,
    /`cells` holds 1200/,
  );
  assertTwError(
    "map.room_layer(cells);",
    constants.TW_ERROR_BUFFER,
    /has 1200 bytes, but must have 4800/,
  );
  assert.deepEqual(readBuffer("copy.cells(cells)"), readBuffer("map.cells()"));
  assertTwError("map.cells(cells);", constants.TW_ERROR_ARGUMENT, /must be a buffer that exists/);
  assert.deepEqual(
    [...readBuffer("tw_map_from_cells([true, 0, int64(3), 2], 2, 2).cells()")],
    [1, 0, 3, 2],
  );
  assertTwError("tw_map_from_cells([256], 1, 1);", constants.TW_ERROR_ARGUMENT, /`cells` is 256/);
  assertTwError("tw_map_from_cells([[0]], 1, 1);", constants.TW_ERROR_ARGUMENT, /only numbers/);
});

test("a tileset built piece by piece tiles maps and grids as in C", () => {
  const map = createSmallCave();
  const table = Array.from({ length: 47 }, (_, slot) => 300 - slot);
  run(`tileset = tw_tileset_new().add_sheet(1, TW_ORDER_GODOT, 5, 20).add_table(1, TW_ORDER_GAMEMAKER_47, [${table}], 0.5)
      .add_plain(0, 400).add_plain(0, 401, 3).add_tile(2, 17, 500, 2).join(1, 2).set_empty(9);
    grid = tw_terrain_grid_new([0, 1, 2, 3, 1, 1], 3, 2, { x: -1, y: 4, outside: 1, period_x: 7, period_y: 3 });
    grid.set_cell(1, 5, 0);`);
  const tileset = c.tileset_new(0);
  c.tileset_add_sheet(tileset, 1, 0, 5, 20);
  c.tileset_add_table(tileset, 1, 1, table, 47, 0.5);
  c.tileset_add_plain(tileset, 0, 400, 1);
  c.tileset_add_plain(tileset, 0, 401, 3);
  c.tileset_add_tile(tileset, 2, 17, 500, 2);
  c.tileset_join(tileset, 1, 2);
  c.tileset_set_empty(tileset, 9);

  run('map.edge = TW_EDGE_WRAP; map.variant_seed = "4294967298"; grid.variant_seed = 8;');
  const options = "{ rect: tw_rect(-2, 3, 30, 20) }";
  const part = rect(-2, 3, 30, 20);
  assert.deepEqual(
    readBuffer(`map.tiles(tileset, ${options})`),
    c.autotile_map(tileset, map, 3, 4294967298, part, 600),
  );
  assert.deepEqual(
    readBuffer(`map.tile_masks(tileset, ${options})`),
    c.autotile_map_masks(tileset, map, 3, part, 600),
  );

  const terrains = [0, 1, 2, 3, 1, 0];
  const grid = { bounds: rect(-1, 4, 3, 2), outside: 1, period_x: 7, period_y: 3 };
  assert.deepEqual(
    [...readBuffer("grid.terrains()"), evaluate("grid.cell(1, 4)")],
    [...terrains, 2],
  );
  assert.deepEqual(
    readBuffer("grid.tiles(tileset, { rect: tw_rect(-2, 3, 30, 20) })"),
    c.autotile_grid(tileset, terrains, grid, 8, part, 600),
  );
  assert.deepEqual(
    readBuffer("grid.tile_masks(tileset)"),
    c.autotile_grid_masks(tileset, terrains, grid, null, 6),
  );
  assertTwError("grid.cell(2, 4);", constants.TW_ERROR_ARGUMENT, /outside the grid/);

  assert.deepEqual(evaluate("[tileset.empty(), tileset.missing(2)]"), [
    9,
    c.tileset_missing(tileset, 2),
  ]);
  assert.deepEqual([...readBuffer("tileset.terrains_of([300, 401, 500, 999], 77)")], [1, 0, 2, 77]);
  assert.deepEqual(
    evaluate("tileset.affected(tw_rect(1, 2, 40, 30), true, tw_rect(1, 2, 3, 1))"),
    c.autotile_affected(tileset, rect(1, 2, 40, 30), 1, rect(1, 2, 3, 1)),
  );
  run("grid.free(); tileset.free();");
});

test("orders and starter sheets equal the C API's", () => {
  const map = createSmallCave();
  assert.deepEqual(evaluate("tw_order_info(TW_ORDER_GODOT)"), c.order_info(0));
  assert.deepEqual(evaluate("tw_order_masks(TW_ORDER_GODOT)"), c.order_masks(0));
  const assertSameTiles = (tileset, cValue) =>
    assert.deepEqual(
      decodeU16(readBuffer(`map.tiles(${tileset})`)),
      decodeU16(c.autotile_map(cValue, map, 1, 2, null, 1200)),
    );
  assertSameTiles("tw_tileset_from_order(TW_ORDER_EDGES, 0)", c.tileset_from_order(5, 0));

  run("sheet = new TwSheet(TW_ORDER_GAMEMAKER_47, TW_PALETTE_LAVA, TW_PALETTE_ASH);");
  const sheet = { order: 1, palette: constants.TW_PALETTE_LAVA, ground: constants.TW_PALETTE_ASH };
  const info = c.sheet_info(sheet);
  assert.deepEqual(evaluate("sheet"), { ...sheet, ...info });
  assert.deepEqual(
    readBuffer("sheet.pixels()"),
    c.sheet_pixels(sheet, 4 * info.width * info.height),
  );
  assert.deepEqual(evaluate("sheet.tiles()"), c.sheet_tiles(sheet));
  assertSameTiles("sheet.create_tileset()", c.sheet_tileset(sheet));

  run("stacked = tw_tileset_new(); sheet.add_to(stacked, 0, 1, 100);");
  const stacked = c.tileset_new(0);
  c.sheet_add_to(sheet, stacked, 0, 1, 100);
  assertSameTiles("stacked", stacked);
});
