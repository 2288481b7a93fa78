// The sample project as `cargo xtask` has staged it, running on the binary of $GAMEMAKER_PLATFORM.

import assert from "node:assert/strict";
import { join } from "node:path";
import { loadCApi } from "./c_api.js";
import { SAMPLE, SAMPLE_PROJECT } from "./paths.js";
import { Game } from "./runner/game.js";
import { GmlException } from "./runner/interpreter.js";
import { Handle, toPlainValue } from "./runner/values.js";

export const PLATFORM = process.env.GAMEMAKER_PLATFORM ?? "linux";
export const game = new Game(SAMPLE_PROJECT, PLATFORM);
export const c = loadCApi(join(SAMPLE, "extensions/Tilewright/Tilewright.so"));
export const constants = game.extension.constants;

/** Runs statements in the room's instance, whose variables last until the next `resetRoom`. */
export const run = (source) => game.run(source);
export const evaluate = (expression) => toPlainValue(run(`return ${expression};`));
export const resetRoom = () => game.enterEmptyRoom("rm_dungeon");

/** Gives a layer's tile map a Tile Set asset of `tileCount` tiles. */
export function setTileCount(layer, tileCount) {
  const tilemap = game.tilemap(layer);
  tilemap.tileset = new Handle("tileset", { ...tilemap.tileset, tile_count: tileCount });
}

/** The contents of the buffer that an expression gives, which is then deleted. */
export function readBuffer(expression) {
  const buffer = evaluate(expression);
  assert.equal(buffer.position, 0);
  game.builtins.buffer_delete(buffer);
  return buffer.bytes.subarray(0, buffer.used);
}

/** Checks that statements throw a TwError. */
export function assertTwError(source, status, message) {
  assert.throws(
    () => run(source),
    (error) => {
      if (!(error instanceof GmlException)) throw error;
      assert.match(error.value.message, message);
      assert.equal(error.value.status, status, error.value.message);
      return true;
    },
  );
}

/** The tiles that running some statements sets. */
export function countTileWrites(source) {
  const before = game.tileWriteCount;
  run(source);
  return game.tileWriteCount - before;
}

export const rect = (x, y, width, height) => ({ x, y, width, height });
export const decodeU16 = (data) =>
  Array.from({ length: data.length / 2 }, (_, i) => data.readUInt16LE(2 * i));

/** The top-left tiles of a tile map, row by row. */
export function readTiles(tilemap, width = tilemap.width, height = tilemap.height) {
  const row = (y) => [...tilemap.tiles.subarray(y * tilemap.width, y * tilemap.width + width)];
  return Array.from({ length: height }, (_, y) => row(y)).flat();
}

/** A generator made through the C API. */
export function createCGenerator(preset, seed, settings = {}) {
  const generator = c.generator_new(preset, seed);
  for (const [key, setting] of Object.entries(settings)) {
    c.generator_set(
      generator,
      key,
      typeof setting === "string" ? setting : JSON.stringify(setting),
    );
  }
  return generator;
}
