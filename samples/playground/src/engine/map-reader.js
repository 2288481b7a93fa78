// Builds a level, and reads its cells, layers and features from the library.

/** @import { Library } from "./library.js" */
/** @import { Handles } from "./handles.js" */
/** @import { Pass, Point, Recipe, Rect, Size } from "../types.js" */

/** A tab has less memory than a game, and also holds the level's bitmaps. */
const MAX_CELLS = 2048 * 2048;

/** @param {Size} size */
function checkSize({ width, height }) {
  if (width * height > MAX_CELLS) {
    const limit = MAX_CELLS.toLocaleString("en");
    throw new Error(
      `\`width\` x \`height\` is ${width} x ${height}, but this page draws at most ${limit} ` +
        "cells; the command and the engines build larger levels",
    );
  }
}

/** @param {Handles} handles @param {Recipe} recipe */
export function buildLevel(handles, recipe) {
  const generator = handles.createGenerator(recipe);
  checkSize({ width: recipe.width, height: recipe.height });
  const map = handles.create("map", "tw_dungeon_build", generator);
  /** @type {Size & { start: Point, exit: Point }} */
  const { width, height, start, exit } = handles.library.readValue("tw_map_info", map);
  checkSize({ width, height });
  const seed = BigInt(handles.library.readText("tw_generator_get", generator, "seed"));
  return { map, seed, size: { width, height }, start, exit };
}

/** @param {Library} library @param {number} map @param {Size} size */
export function readCells(library, map, { width, height }) {
  const cells = new Uint8Array(width * height);
  library.call("tw_map_read", map, cells, cells.length);
  return cells;
}

/**
 * @param {Library} library
 * @param {"room" | "distance"} name
 * @param {number} map
 * @param {Size} size
 */
export function readLayer(library, name, map, { width, height }) {
  const layer = new Int32Array(width * height);
  library.call(`tw_map_${name}_layer`, map, layer, layer.length);
  return layer;
}

/** @param {Library} library @param {number} map */
export function readFeatures(library, map) {
  const tags = Array.from({ length: library.readValue("tw_map_tag_count", map) }, (_, tag) =>
    library.readText("tw_map_tag", map, tag),
  );
  return {
    /** @type {{ role: string, center: Point, depth: number }[]} */
    rooms: library
      .readList("tw_map_rooms", map)
      .map(({ role, centre, depth }) => ({ role, center: centre, depth })),
    /** @type {{ from: number, to: number, kind: string, door: Rect }[]} */
    links: library.readList("tw_map_links", map),
    /** @type {(Point & { room: number })[]} */
    keys: library.readList("tw_map_keys", map).map(({ position, room }) => ({ ...position, room })),
    /** @type {(Point & { tag: string })[]} */
    points: library
      .readList("tw_map_points", map)
      .map(({ position, tag }) => ({ ...position, tag: tags[tag] })),
  };
}

/** @param {Library} library @param {number} map @param {Pass} pass @param {number} stepCount */
export function runPass(library, map, { rule, alive, edge, order }, stepCount) {
  const counts = library.readValue("tw_rule_parse", rule);
  library.call("tw_ca_step", map, { ...counts, alive, edge, order }, stepCount);
}
