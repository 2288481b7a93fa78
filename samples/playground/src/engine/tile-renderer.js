// Renders a level with the tiles that the library selects.

/** @import { Library } from "./library.js" */
/** @import { Sheet } from "./tile-sheets.js" */
/** @import { Size } from "../types.js" */

import { CONSTANTS } from "../generated/api.js";
import { createBitmap, createContext } from "./bitmaps.js";
import { countTiles } from "./sheet-analysis.js";

/** Tiles are scaled down to keep a large level's bitmap within these limits. */
const MAX_PIXELS = 4096 * 4096;
const MAX_SIDE = 16384;

/**
 * @param {Library} library
 * @param {Sheet} sheet
 * @param {{ map: number, size: Size, seed: bigint }} level
 */
export function renderTiles(library, sheet, { map, size, seed }) {
  const { scheme, empty: emptyTile } = library.readValue("tw_tileset_info", sheet.tileset);
  const extraTiles = scheme === "dual_grid" ? 1 : 0;
  const columns = size.width + extraTiles;
  const tiles = new Uint16Array(columns * (size.height + extraTiles));
  const edge = library.readValue("tw_map_edge", map);
  library.call("tw_autotile_map", sheet.tileset, map, edge, seed, 0, tiles, tiles.length);

  const areaLimit = Math.sqrt(MAX_PIXELS / (size.width * size.height));
  const sideLimit = MAX_SIDE / Math.max(size.width, size.height);
  const side = Math.floor(Math.min(sheet.tileSize, areaLimit, sideLimit));
  const source = scaleSheet(sheet, side);
  const [width, height] = [size.width * side, size.height * side];
  const pixels = new Uint32Array(width * height);
  const offset = extraTiles * Math.floor(side / 2);
  const sheetColumns = source.width / side;

  tiles.forEach((selected, index) => {
    const tile = selected === emptyTile ? sheet.floorTile : selected;
    if (tile === CONSTANTS.NONE) return;
    const left = (index % columns) * side - offset;
    const top = Math.floor(index / columns) * side - offset;
    const origin = (Math.floor(tile / sheetColumns) * source.width + (tile % sheetColumns)) * side;
    const [right, bottom] = [Math.min(left + side, width), Math.min(top + side, height)];
    for (let y = Math.max(top, 0); y < bottom; y++) {
      const rowStart = origin + (y - top) * source.width - left;
      for (let x = Math.max(left, 0); x < right; x++)
        pixels[y * width + x] = source.pixels[rowStart + x];
    }
  });
  return createBitmap(pixels, width);
}

/**
 * Returns the sheet's complete tiles at `side` pixels each, composited over its floor tile.
 * @param {Sheet} sheet @param {number} side
 */
function scaleSheet({ image, tileSize, floorTile }, side) {
  const { columns, rows } = countTiles(image, tileSize);
  const [width, height] = [columns * side, rows * side];
  const context = createContext(width, height);
  context.imageSmoothingQuality = "high";
  context.scale(side / tileSize, side / tileSize);
  if (floorTile !== CONSTANTS.NONE) {
    const floor = createContext(tileSize, tileSize);
    const [column, row] = [floorTile % columns, Math.floor(floorTile / columns)];
    floor.drawImage(image, -column * tileSize, -row * tileSize);
    context.fillStyle = context.createPattern(floor.canvas, "repeat") ?? "transparent";
    context.fillRect(0, 0, image.width, image.height);
  }
  context.drawImage(image, 0, 0);
  return { width, pixels: new Uint32Array(context.getImageData(0, 0, width, height).data.buffer) };
}
