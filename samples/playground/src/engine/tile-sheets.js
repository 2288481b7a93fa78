// Opens a tile sheet with its tileset: the starter art, or the user's own.

/** @import { Handles } from "./handles.js" */
/** @import { Art } from "../types.js" */

/**
 * @typedef {object} Sheet
 * @property {ImageBitmap} image
 * @property {number} tileSize In pixels.
 * @property {number} tileset
 * @property {number} floorTile Drawn under the tileset's tiles and where it has none, or -1.
 */

import { CONSTANTS } from "../generated/api.js";
import { createBitmap, readPixels } from "./bitmaps.js";
import { countTiles, inferFloorTile, inferTileSize, locateSlots } from "./sheet-analysis.js";

const MAX_SHEET_SIDE = 8192;

/** @param {Handles} handles @param {Art} art @returns {Promise<Sheet>} */
export function openSheet(handles, art) {
  return art.file ? openUserSheet(handles, art, art.file) : openStarterSheet(handles, art);
}

/** @param {Handles} handles @param {Art} art */
async function openStarterSheet(handles, { order, style }) {
  const { library } = handles;
  const [{ palette, ground }] = library.readList("tw_theme_list_sheets", style);
  const sheet = { order, palette, ground };
  const { width, height, tile_size: tileSize } = library.readValue("tw_sheet_info", sheet);
  const pixels = new Uint32Array(width * height);
  library.call("tw_sheet_pixels", sheet, pixels, pixels.byteLength);
  const tileset = handles.create("tileset", "tw_sheet_tileset", sheet);
  return { image: await createBitmap(pixels, width), tileSize, tileset, floorTile: -1 };
}

/** @param {Handles} handles @param {Art} art @param {Blob} file */
async function openUserSheet(handles, art, file) {
  const { library } = handles;
  const image = await decodeSheet(file);
  const { scheme, columns, first_tile: first } = library.readValue("tw_order_info", art.order);
  const masks = library.readList("tw_order_masks", art.order);
  const template = { columns, first, masks };

  const pixels = readPixels(image);
  checkInteger("tile_size", art.tile_size, 0, MAX_SHEET_SIDE);
  const tileSize = art.tile_size || inferTileSize(pixels, template);
  const tileCount = tileSize && countTiles(image, tileSize).total;
  if (tileCount < first + masks.length) {
    const found = tileSize
      ? `${tileCount} tiles of ${tileSize}`
      : `${image.width} x ${image.height}`;
    throw new Error(
      `The sheet has ${found} pixels, but this order needs ${first + masks.length} tiles. ` +
        "Choose another `order` or `tile_size`.",
    );
  }
  checkInteger("floor_tile", art.floor_tile, -1, tileCount - 1);
  const isDualGrid = scheme === "dual_grid";
  const floorTile =
    art.floor_tile >= 0 ? art.floor_tile : inferFloorTile(pixels, tileSize, template, isDualGrid);

  const tileset = handles.create("tileset", "tw_tileset_new", scheme);
  const table = Uint16Array.from(locateSlots(image, tileSize, template));
  const terrain = art.terrain === "wall" ? CONSTANTS.TERRAIN_WALL : CONSTANTS.TERRAIN_FLOOR;
  library.call("tw_tileset_add_table", tileset, terrain, art.order, table, table.length, 1);
  library.call("tw_tileset_set_empty", tileset, CONSTANTS.NO_TILE);
  return { image, tileSize, tileset, floorTile };
}

/** @param {Blob} file */
async function decodeSheet(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error("This `file` is not an image that the browser can decode.");
  });
  const { width, height } = image;
  if (Math.max(width, height) > MAX_SHEET_SIDE) {
    throw new Error(
      `This \`file\` is ${width} x ${height} pixels, but the limit is ${MAX_SHEET_SIDE} per side.`,
    );
  }
  return image;
}

/** @param {string} key @param {number} value @param {number} min @param {number} max */
function checkInteger(key, value, min, max) {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new Error(`\`${key}\` must be an integer from ${min} to ${max}.`);
  }
}
