// What the extension's native calls cost beside the C API's. GML's own time can only be measured
// in GameMaker. Both sides are called directly, with their buffers made beforehand.

import { join } from "node:path";
import koffi from "koffi";
import { c, constants, createCGenerator, game, rect } from "./fixture.js";
import { SAMPLE } from "./paths.js";
import { bindInProcess } from "./runner/extension.js";

const library = koffi.load(join(SAMPLE, "extensions/Tilewright/Tilewright.so"));
const gm = Object.fromEntries(
  game.extension.declarations.map((it) => [
    it.name.slice("__tw_native_".length),
    bindInProcess(library, it),
  ]),
);
const tw = c.raw;
const BATCH_SIZE = 512 * 8;
const [buffer, total] = [Buffer.alloc(1 << 23), Buffer.alloc(8)];
const rows = [];

function measureMinMicroseconds(work) {
  let best = Infinity;
  for (const end = performance.now() + 100; performance.now() < end; ) {
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  return best * 1000;
}

function compareTimings(job, runCApi, runExtension) {
  const [cTime, extensionTime] = [runCApi, runExtension].map(measureMinMicroseconds);
  const figures = [cTime, extensionTime, extensionTime / cTime].map((figure) =>
    Number(figure.toPrecision(3)),
  );
  rows.push({ job, "C API, µs": figures[0], "extension, µs": figures[1], ratio: figures[2] });
}

function checkStatus(result) {
  if (result <= -constants.__TW_STATUS_SCALE) throw new Error(gm.last_error());
  return result;
}

const takeOutput = (size) => checkStatus(gm.take_staged_bytes(buffer, checkStatus(size)));

/** Lists the tiles that `draw` puts in a tile buffer, as the GML library does. */
function paint(corner, width, height, draw) {
  const tileBuffer = gm.tile_buffer_new(corner, corner, width, height, 0);
  checkStatus(draw(tileBuffer));
  while (gm.tile_buffer_take_changes(tileBuffer, buffer, BATCH_SIZE) === BATCH_SIZE / 8);
  gm.tile_buffer_free(tileBuffer);
}

function benchmarkCaves() {
  const tileset = c.tileset_from_order(constants.TW_ORDER_GAMEMAKER_47, 1);
  for (const [width, height] of [
    [80, 21],
    [256, 256],
    [1001, 777],
  ]) {
    const generator = createCGenerator("cave", 1, { width, height });
    const [map, area] = [c.dungeon_build(generator), width * height];
    const { start, exit } = c.map_info(map);
    const ends = [start.x, start.y, exit.x, exit.y];
    compareTimings(
      `cave ${width} x ${height}: build, autotile and list tiles`,
      () => {
        const built = c.dungeon_build(generator);
        tw.autotile_map(tileset, built, 1, 0, null, buffer, area);
        tw.map_free(built);
      },
      () => {
        const built = gm.dungeon_build(generator.id);
        paint(0, width, height, (tileBuffer) =>
          gm.tile_buffer_draw_map(tileBuffer, tileset.id, built, 1, 0, 0, 0, 0, 0, 0, 0),
        );
        gm.map_free(built);
      },
    );
    compareTimings(
      "  distances",
      () => tw.map_distance_layer(map, buffer, area),
      () => takeOutput(gm.map_distance_layer(map.id)),
    );
    compareTimings(
      "  path",
      () => tw.map_path(map, ...ends, buffer, area, total),
      () => gm.map_path(map.id, ...ends),
    );
  }
  const staged = c.dungeon_build(
    createCGenerator("cave", 1, { width: 1001, height: 777, stages: true }),
  );
  const [stage, area] = [c.map_stage(staged, 1), 1001 * 777];
  compareTimings(
    "  a stage's cells",
    () => tw.map_read(stage, buffer, area),
    () => takeOutput(gm.map_read(stage.id)),
  );
}

function benchmarkDungeon() {
  const generator = createCGenerator("bsp", 1, { rooms: 500, points: [{ count: 1000 }] });
  const [map, lists] = [c.dungeon_build(generator), ["map_rooms", "map_links", "map_points"]];
  compareTimings(
    "500 rooms: build; list rooms, links and points",
    () => {
      tw.map_free(c.dungeon_build(generator));
      for (const list of lists) tw[list](map, buffer, 5000, total);
    },
    () => {
      gm.map_free(gm.dungeon_build(generator.id));
      for (const list of lists) gm[list](map.id);
    },
  );
}

function benchmarkWorld() {
  const world = c.world_open(createCGenerator("world", 1));
  const positions = Array.from({ length: 1000 }, (_, i) => [(i * 7919) % 300, (i * 104729) % 293]);
  const callAtEachPosition = (call) => () => {
    for (const [x, y] of positions) call(x, y);
  };
  const [id, layer, tileset] = [world.id, constants.TW_LAYER_HEIGHT, c.tileset_new(0)];
  for (let terrain = 0; terrain < 200; terrain++) c.tileset_add_sheet(tileset, terrain, 1, 1, 0);
  compareTimings(
    "world: 1000 tiles",
    callAtEachPosition((x, y) => tw.world_tile(world, x, y, buffer)),
    callAtEachPosition((x, y) => gm.world_tile(id, x, y)),
  );
  compareTimings(
    "  1000 values",
    callAtEachPosition((x, y) => tw.world_value(world, x, y, layer, buffer)),
    callAtEachPosition((x, y) => gm.world_value(id, x, y, layer)),
  );
  compareTimings(
    "  1000 rows of 333",
    callAtEachPosition((x, y) => tw.world_read(world, rect(x, y, 333, 1), buffer, 333)),
    callAtEachPosition((x, y) => takeOutput(gm.world_read(id, x, y, 333, 1))),
  );
  compareTimings(
    "  a chunk of 200 terrains",
    () => tw.autotile_world(tileset, world, layer, 0, rect(7, 7, 32, 32), buffer, 1024),
    () =>
      paint(7, 32, 32, (tileBuffer) =>
        gm.tile_buffer_draw_world(tileBuffer, tileset.id, id, layer, 0, 0, 0, 0, 0, 0, 0),
      ),
  );
  compareTimings(
    "  1000 edits",
    callAtEachPosition((x, y) => tw.world_set_cave_depth(world, x, y, 3)),
    callAtEachPosition((x, y) => gm.world_set_cave_depth(id, x, y, 3)),
  );
  for (let i = 0; i < 100_000; i++) gm.world_set_cave_depth(id, i * 37, i, 3);
  compareTimings(
    "  save 100,000 edits",
    () => tw.world_save_edits(world, buffer, buffer.length, total),
    () => takeOutput(gm.world_save_edits(id)),
  );
}

benchmarkCaves();
benchmarkDungeon();
benchmarkWorld();
console.table(rows);
