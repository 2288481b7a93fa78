// Draws tile maps as GameMaker would, with the sample's sprite.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";

export function readSprite(game, name) {
  const { directory, frames } = game.assets.get(name);
  return PNG.sync.read(readFileSync(join(directory, `${frames[0].name}.png`)));
}

/** What a view shows of some tile maps, the first lowest. */
export function renderTilemaps(game, tilemaps, view) {
  const sheet = readSprite(game, "spr_terrain");
  const picture = new PNG({ width: view.width, height: view.height });
  for (const { x, y, width, tiles, tileset } of tilemaps) {
    const size = tileset.tileWidth;
    const columns = sheet.width / size;
    tiles.forEach((tile, i) => {
      const left = x + (i % width) * size - view.x;
      const top = y + Math.floor(i / width) * size - view.y;
      if (tile === 0 || left < 0 || top < 0) return;
      if (left + size > view.width || top + size > view.height) return;
      for (let row = 0; row < size; row++) {
        const from =
          (Math.floor(tile / columns) * size + row) * sheet.width + (tile % columns) * size;
        blendRow(sheet.data, from, picture.data, (top + row) * view.width + left, size);
      }
    });
  }
  return picture;
}

function blendRow(source, from, target, to, count) {
  for (let i = 0; i < count; i++) {
    const [over, under] = [4 * (from + i), 4 * (to + i)];
    const alpha = source[over + 3] / 255;
    for (let channel = 0; channel < 4; channel++) {
      const colour = channel === 3 ? 255 : source[over + channel];
      target[under + channel] = Math.round(colour * alpha + target[under + channel] * (1 - alpha));
    }
  }
}

/** The number of tile sides along which the outline breaks: solid on one side, clear on the other. */
export function countBrokenSeams({ width, height, data }, size) {
  const isSolid = (x, y) => data[4 * (y * width + x) + 3] === 255;
  const steps = [...Array(size).keys()];
  let broken = 0;
  for (let y = size; y < height; y += size) {
    for (let x = size; x < width; x += size) {
      broken += steps.some((i) => isSolid(x - 1, y + i) !== isSolid(x, y + i));
      broken += steps.some((i) => isSolid(x + i, y - 1) !== isSolid(x + i, y));
    }
  }
  return broken;
}
