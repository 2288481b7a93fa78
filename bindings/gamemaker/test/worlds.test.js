// Worlds, saves, noise and streamers, against the C API.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertTwError,
  c,
  constants,
  createCGenerator,
  evaluate,
  game,
  readBuffer,
  rect,
  resetRoom,
  run,
} from "./fixture.js";

// Opening a world is slow in the unoptimised library, so these tests share one on each side.
const cWorld = c.world_open(createCGenerator("world_small", 9));
resetRoom();
game.define({
  shared_world: run('return tw_generator_from_preset("world_small", 9).open_world();'),
});

function resetWorld() {
  resetRoom();
  run("world = shared_world; world.clear_edits();");
  c.world_clear_edits(cWorld);
  return cWorld;
}

test("a world is read as in C, across the seam", () => {
  const world = resetWorld();
  assert.deepEqual(
    evaluate("[world.width, world.height, world.start_point]"),
    Object.values(c.world_info(world)),
  );
  run("part = tw_rect(-20, 500, 50, 30); world.prefetch(part); world.start_prefetch(part).wait();");
  const part = rect(-20, 500, 50, 30);
  assert.deepEqual(evaluate("world.tile(-0.5, 700)"), c.world_tile(world, -1, 700));
  assert.equal(
    evaluate("world.value(-0.5, 700, TW_LAYER_MOISTURE)"),
    c.world_tile(world, -1, 700).moisture,
  );
  assert.deepEqual(readBuffer("world.read(part)"), c.world_read(world, part, 1500));
  assert.deepEqual(
    readBuffer("world.read_layer(part, TW_LAYER_MOISTURE)"),
    c.world_read_layer(world, part, constants.TW_LAYER_MOISTURE, 1500),
  );
  assert.deepEqual(
    readBuffer("world.picture(part, 10, 6, TW_LAYER_HEIGHT)"),
    c.world_picture(world, part, 10, 6, constants.TW_LAYER_HEIGHT, 240),
  );
  assert.deepEqual(
    readBuffer("world.overview(part, 10, 6)"),
    c.world_overview(world, part, 10, 6, 60),
  );
  assert.deepEqual(
    readBuffer("world.tile_masks(tw_tileset_new(), { rect: part, world_layer: TW_LAYER_HEIGHT })"),
    c.autotile_world_masks(c.tileset_new(0), world, constants.TW_LAYER_HEIGHT, part, 1500),
  );
  assertTwError(
    "world.tiles(tw_tileset_new());",
    constants.TW_ERROR_ARGUMENT,
    /`rect` is undefined/,
  );
});

test("a tile's colour equals the C API's", () => {
  const world = resetWorld();
  assert.equal(
    evaluate("tw_tile_get_color(world.tile(3, 700), TW_LAYER_BIOME)"),
    c.tile_get_color(c.world_tile(world, 3, 700), constants.TW_LAYER_BIOME),
  );
});

test("tiles are read from a buffer field by field", () => {
  const world = resetWorld();
  c.world_set_cave_depth(world, 4, 0, 200);
  run("world.set_cave_depth(4, 0, 200); tiles = world.read(tw_rect(3, 0, 2, 1));");
  for (const x of [3, 4])
    assert.deepEqual(evaluate("tw_tile_read(tiles)"), c.world_tile(world, x, 0));
  run("buffer_delete(tiles);");
});

test("caves, their dungeons, edits and saves equal the C API's", () => {
  const world = resetWorld();
  const caves = c.world_caves(world, rect(0, 1, 4096, 2047));
  const inGml = caves.map(({ id, ...cave }) => ({
    ...cave,
    cave_id: id,
    dungeon_seed: String(cave.dungeon_seed),
  }));
  assert.deepEqual(evaluate("world.caves(tw_rect(0, 1, 4096, 2047))"), inGml);

  const { id } = caves[0];
  run(`world.set_tile(5, 6, { height: -300, surface: TW_SURFACE_RIVER, biome: 4, moisture: 77 });
    world.set_cave_depth(7, 8, 9);
    world.set_cave_depth(1, 2, 3);
    world.revert(TW_PLANE_CAVE, 1, 2);
    world.set_dungeon_cell(${id}, 0, 2, TW_CELL_FLOOR);`);
  c.world_set_tile(world, 5, 6, {
    ...c.world_tile(world, 5, 6),
    height: -300,
    surface: 2,
    biome: 4,
    moisture: 77,
  });
  c.world_set_cave_depth(world, 7, 8, 9);
  c.world_set_dungeon_cell(world, id, 0, 2, 0);
  assert.deepEqual([...readBuffer("world.save_edits()")], c.world_save_edits(world));
  const dungeon = readBuffer(
    `world.build_dungeon(${id}, tw_generator_from_preset("bsp", 0)).cells()`,
  );
  assert.deepEqual(
    dungeon,
    c.map_read(c.world_dungeon(world, id, createCGenerator("bsp", 0)), dungeon.length),
  );

  run(
    "save = world.save_edits(); world.clear_edits(); cleared = world.edit_count(); world.load_edits(save);",
  );
  assert.deepEqual(evaluate("[cleared, world.edit_count()]"), [0, 3]);
  evaluate("save").bytes[20] ^= 1;
  assertTwError("world.load_edits(save);", constants.TW_ERROR_DATA, /./);
  assertTwError("world.set_tile(0, 0, { hieght: 1 });", constants.TW_ERROR_ARGUMENT, /hieght/);
  run("buffer_delete(save);");
});

test("a save loads from a grow buffer, and from a part of a larger one", () => {
  resetWorld();
  run(`world.set_cave_depth(7, 8, 9);
    save = world.save_edits();
    size = buffer_get_size(save);
    grown = buffer_create(1, buffer_grow, 1);
    buffer_copy(save, 0, size, grown, 0);
    padded = buffer_create(size + 100, buffer_fixed, 1);
    buffer_copy(save, 0, size, padded, 0);
    file = buffer_create(1, buffer_grow, 1);
    buffer_copy(save, 0, size, file, 5);
    buffer_copy(save, 0, size, file, 5 + size);`);
  assert(evaluate("buffer_get_size(grown) > size"));
  for (const source of ["grown", "padded", "file, 5, size", "file, 5 + size"]) {
    run(`world.clear_edits(); world.load_edits(${source});`);
    assert.equal(evaluate("world.tile(7, 8).cave_depth"), 9, source);
  }
  for (const range of ["-1", "0, -1", "1, size", "size + 1", "0.5"]) {
    assertTwError(
      `world.load_edits(save, ${range});`,
      constants.TW_ERROR_ARGUMENT,
      /`(offset|size)`/,
    );
  }
  run("world.read(tw_rect(0, 0, 64, 64), grown);");
  assert.equal(evaluate("buffer_get_used_size(grown)"), 64 * 64 * 8);
  run("buffer_delete(save); buffer_delete(grown); buffer_delete(padded); buffer_delete(file);");
});

test("a save opens by itself, and its edits move to a retuned world on request", () => {
  resetRoom();
  run(`generator = tw_generator_from_preset("world_small", "a seed", { width: 512, height: 512 });
    retuned = tw_generator_from_json(generator.to_json()).set("swamp_from", 0.71);
    world = generator.open_world();
    world.set_tile(5, 6, { height: -300 });
    save = world.save_edits();
    opened = tw_world_open_save(save);
    other_world = retuned.open_world();`);
  assert.deepEqual(
    evaluate("[opened.tile(5, 6), opened.variant_seed]"),
    evaluate("[world.tile(5, 6), world.variant_seed]"),
  );
  assert.deepEqual(
    evaluate(
      "[generator.is_same_world(tw_generator_from_save(save)), generator.is_same_world(retuned)]",
    ),
    [true, false],
  );
  assertTwError("other_world.load_edits(save);", constants.TW_ERROR_DATA, /./);
  assert.equal(evaluate("other_world.migrate_edits(save)"), 0);
  assert.deepEqual(
    evaluate("[other_world.tile(5, 6).height, world.reopen(retuned).tile(5, 6).height]"),
    [-300, -300],
  );
  run("buffer_delete(save);");
});

test("a dig in a cave's dungeon is recorded, and belongs to that dungeon's recipe", () => {
  resetWorld();
  run(`cave_id = world.caves(tw_rect(0, 0, 4096, 2048))[0].cave_id;
    generator = tw_generator_from_preset("bsp", 0);
    map = world.build_dungeon(cave_id, generator);
    column = map.start_point.x;
    while (!map.paint_walls("Walls").dig(column, map.start_point.y)) { column += 1; }`);
  assert(!evaluate("world.build_dungeon(cave_id, generator).is_wall(column, map.start_point.y)"));
  assert.equal(JSON.parse(evaluate("world.get_dungeon_recipe(cave_id)")).preset, "bsp");
  assertTwError(
    'world.build_dungeon(cave_id, generator.set("rooms", 17));',
    constants.TW_ERROR_DATA,
    /./,
  );
  assertTwError(
    "world.set_dungeon_cell(cave_id, 5000, 3, TW_CELL_FLOOR);",
    constants.TW_ERROR_ARGUMENT,
    /5000/,
  );
  assert.equal(
    evaluate("world.clear_dungeon_edits(cave_id).build_dungeon(cave_id, generator).room_count") > 0,
    true,
  );
});

test("noise and torus arithmetic equal the C API's", () => {
  resetRoom();
  const noise = {
    seed: 2n ** 63n + 5n,
    width: 300,
    height: 200,
    wavelength: 20,
    gain: 0.25,
    octaves: 3,
  };
  assert.deepEqual(
    readBuffer(
      `tw_noise_read({ seed: "${noise.seed}", width: 300, height: 200, wavelength: 20, gain: 0.25, octaves: 3 }, tw_rect(-5, 9, 8, 4))`,
    ),
    c.noise_read(noise, rect(-5, 9, 8, 4), 32),
  );
  run("torus = new TwTorus(100, 50);");
  assert.deepEqual(evaluate("torus.wrap(-0.25, 60)"), { x: 99.75, y: 10 });
  assert.deepEqual(evaluate("torus.difference(1, 48, 98, 2)"), { x: -3, y: 4 });
  assert.equal(evaluate("torus.distance(1, 48, 98, 2)"), 5);
  assert.deepEqual(evaluate("torus.nearest(98, 2, 1, 48)"), { x: -2, y: 52 });
});

test("a streamer plans as in C", () => {
  resetRoom();
  run(
    "streamer = new TwStreamer(8, 2); streamer.set_targets([{ x: -3.5, y: 20, radius_x: 9, radius_y: 4 }]);",
  );
  const streamer = c.streamer_new(8, 2);
  c.streamer_set_targets(streamer, [{ cell: { x: -4, y: 20 }, radius_x: 9, radius_y: 4 }], 1);
  assert.deepEqual(evaluate("streamer.next()"), c.streamer_next(streamer));
  assert.deepEqual(evaluate("streamer.pending()"), c.streamer_pending(streamer));
  assert.deepEqual(evaluate("streamer.loaded()"), c.streamer_loaded(streamer));
  assert.deepEqual(
    evaluate("streamer.affected(tw_rect(60, 20, 1, 1), 64, 64)"),
    c.streamer_affected(streamer, rect(60, 20, 1, 1), 64, 64),
  );
  run("streamer.prefetch(shared_world); streamer.clear();");
  assert.deepEqual(evaluate("streamer.loaded()"), []);
});

test("results have the shapes that the JSDoc gives them", () => {
  resetWorld();
  run(`map = tw_generator_from_preset("bsp", 1, { locks: 1, points: [{}] }).build_dungeon();
    cave = world.caves(tw_rect(0, 0, 4096, 2048))[0];`);
  const results = {
    TwPoint: "map.start_point",
    TwRoom: "map.rooms()[0]",
    TwLink: "map.links()[0]",
    TwKey: "map.keys()[0]",
    TwTaggedPoint: "map.points()[0]",
    TwRule: 'tw_rule_parse("B3/S23")',
    TwTile: "world.tile(0, 0)",
    TwHall: "cave.halls[0]",
    TwCave: "cave",
    TwStreamStep: "new TwStreamer(1, 0).next()",
  };
  const shape = (source) =>
    Object.entries(evaluate(source))
      .map(([name, field]) => `${name} ${typeof field}`)
      .sort();
  for (const [name, result] of Object.entries(results))
    assert.deepEqual(shape(result), shape(`new ${name}()`));
});

test("a world can be freed at once", () => {
  resetWorld();
  assertTwError("world.free(); world.tile(0, 0);", constants.TW_ERROR_HANDLE, /world/);
});
