// Renders a level's layers at one pixel per cell.

/** @import { Size } from "../types.js" */

import {
  CELL_COLORS,
  CHANGE_COLORS,
  DISTANCE_GRADIENT,
  OUTLINE_COLOR,
  ROLE_COLORS,
} from "../colors.js";
import { CONSTANTS, ENUMS } from "../generated/api.js";
import { packColor, renderPixels } from "./bitmaps.js";

const CELL_PIXELS = ENUMS.CELL.map((name) => packColor(CELL_COLORS[name]));
const THUMBNAIL_SIDE = 240;
const GRADIENT_SIZE = 256;

/** @param {Size} size @param {Uint8Array} cells */
export function renderCells(size, cells) {
  return renderPixels(size, (index) => CELL_PIXELS[cells[index]]);
}

/** @param {Size} size @param {Uint8Array} cells */
export function renderThumbnail({ width, height }, cells) {
  const stride = Math.max(width, height) / THUMBNAIL_SIDE;
  const thumbnailSize = {
    width: Math.round(width / stride) || 1,
    height: Math.round(height / stride) || 1,
  };
  return renderPixels(thumbnailSize, (index) => {
    const x = Math.floor((index % thumbnailSize.width) * stride);
    const y = Math.floor(Math.floor(index / thumbnailSize.width) * stride);
    return CELL_PIXELS[cells[y * width + x] & 1];
  });
}

/** @param {Size} size @param {Int32Array} layer @param {{ role: string }[]} rooms */
export function renderRooms(size, layer, rooms) {
  // Three shades distinguish adjacent rooms of one role.
  const pixels = rooms.map(({ role }, room) =>
    packColor(ROLE_COLORS[role], OUTLINE_COLOR, (room % 3) * 0.11),
  );
  return renderPixels(size, (index) =>
    layer[index] === CONSTANTS.NONE ? 0 : pixels[layer[index]],
  );
}

/** @param {Size} size @param {Int32Array} layer @param {number} maxDistance */
export function renderDistances(size, layer, maxDistance) {
  const gradient = Array.from({ length: GRADIENT_SIZE }, (_, shade) => {
    const position = (shade / GRADIENT_SIZE) * (DISTANCE_GRADIENT.length - 1);
    const stop = Math.floor(position);
    return packColor(DISTANCE_GRADIENT[stop], DISTANCE_GRADIENT[stop + 1], position - stop);
  });
  const scale = (GRADIENT_SIZE - 1) / Math.max(maxDistance, 1);
  return renderPixels(size, (index) =>
    layer[index] === CONSTANTS.NONE ? 0 : gradient[Math.floor(layer[index] * scale)],
  );
}

/**
 * Marks and counts the cells that changed between wall and floor.
 * @param {Size} size @param {Uint8Array} before @param {Uint8Array} after
 */
export async function renderChanges(size, before, after) {
  const pixels = [packColor(CHANGE_COLORS.opened), packColor(CHANGE_COLORS.filled)];
  const counts = [0, 0];
  const bitmap = await renderPixels(size, (index) => {
    const isWall = after[index] & 1;
    if (isWall === (before[index] & 1)) return 0;
    counts[isWall]++;
    return pixels[isWall];
  });
  return { bitmap, opened: counts[0], filled: counts[1] };
}
