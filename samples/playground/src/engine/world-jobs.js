// Reads and renders regions of a world.

/** @import { Library } from "./library.js" */
/** @import { Point, Recipe, Rect, Size } from "../types.js" */

import { createBitmap } from "./bitmaps.js";
import { Handles } from "./handles.js";

/** The maximum tiles per pixel at which tw_world_picture() draws caves. */
export const MAX_CAVE_SCALE = 4;
const THUMBNAIL_SIZE = { width: 160, height: 100 };
/** The maximum width of a thumbnail's region, in tiles. */
const MAX_THUMBNAIL_TILES = 6400;
/** The sides of the squares that are searched in turn for a cave. */
const SEARCH_SIDES = [2048, 8192, 32768];

/**
 * The last world stays open, to keep its chunk cache.
 * @type {{ json: string, world: number, handles: Handles } | null}
 */
let cachedWorld = null;

/** @param {Library} library @param {Recipe} recipe */
function openWorld(library, recipe) {
  const json = JSON.stringify(recipe);
  if (cachedWorld?.json !== json) {
    cachedWorld?.handles.free();
    const handles = new Handles(library);
    cachedWorld = { json: "", world: 0, handles };
    cachedWorld.world = handles.create("world", "tw_world_open", handles.createGenerator(recipe));
    cachedWorld.json = json;
  }
  return cachedWorld.world;
}

/** @param {Point} center @param {number} width @param {number} height */
function createCenteredRect({ x, y }, width, height) {
  return { x: Math.floor(x - width / 2), y: Math.floor(y - height / 2), width, height };
}

/**
 * @param {Library} library
 * @param {number} world
 * @param {Rect} rect
 * @param {Size} size In pixels.
 * @param {string} layer
 */
function renderLayer(library, world, rect, { width, height }, layer) {
  const pixels = new Uint32Array(width * height);
  library.call("tw_world_picture", world, rect, width, height, layer, pixels, pixels.byteLength);
  return createBitmap(pixels, width);
}

/** The top stair of each cave. @param {Library} library @param {number} world @param {Rect} rect @returns {Point[]} */
function listCaveEntrances(library, world, rect) {
  return library.readList("tw_world_caves", world, rect).map(({ stairs }) => stairs[0]);
}

/** @param {Handles} handles @param {Recipe} recipe @returns {Size & { start: Point }} */
export function getWorldInfo({ library }, recipe) {
  return library.readValue("tw_world_info", openWorld(library, recipe));
}

/**
 * Renders `rect` at `scale` tiles per pixel, and lists the cave entrances inside it.
 * @param {Handles} handles
 * @param {{ recipe: Recipe, layer: string, rect: Rect, scale: number }} request
 */
export async function renderWorldPatch({ library }, { recipe, layer, rect, scale }) {
  const world = openWorld(library, recipe);
  const size = { width: Math.ceil(rect.width / scale), height: Math.ceil(rect.height / scale) };
  /** @param {Point} position */
  const isInside = ({ x, y }) =>
    x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
  const caves =
    scale <= MAX_CAVE_SCALE ? listCaveEntrances(library, world, rect).filter(isInside) : [];
  return { caves, bitmap: await renderLayer(library, world, rect, size, layer) };
}

/**
 * @param {Handles} handles @param {{ recipe: Recipe, position: Point }} request
 * @returns {Record<string, string | number>}
 */
export function getWorldTile({ library }, { recipe, position }) {
  return library.readValue("tw_world_tile", openWorld(library, recipe), position.x, position.y);
}

/** @param {Handles} handles @param {{ recipe: Recipe, position: Point }} request */
export function findNearestCave({ library }, { recipe, position }) {
  /** @param {Point} cave */
  const getDistance = ({ x, y }) => Math.hypot(x - position.x, y - position.y);
  for (const side of SEARCH_SIDES) {
    const rect = createCenteredRect(position, side, side);
    const caves = listCaveEntrances(library, openWorld(library, recipe), rect);
    if (caves.length > 0) return caves.reduce((a, b) => (getDistance(b) < getDistance(a) ? b : a));
  }
  return null;
}

/** @param {Handles} handles @param {Recipe} recipe */
export function renderWorldThumbnail(handles, recipe) {
  const { library } = handles;
  const { width, height, start } = getWorldInfo(handles, recipe);
  const columns = Math.min(width, MAX_THUMBNAIL_TILES);
  const rows = Math.ceil((columns * THUMBNAIL_SIZE.height) / THUMBNAIL_SIZE.width);
  const center = columns < width ? start : { x: width / 2, y: height / 2 };
  const rect = createCenteredRect(center, columns, rows);
  return renderLayer(library, openWorld(library, recipe), rect, THUMBNAIL_SIZE, "terrain");
}
