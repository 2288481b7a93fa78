// Redraws the sample's sprite from the starter art. Run it from the repository root, after
// `cargo xtask test gamemaker` has staged the project.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { evaluate, game, readBuffer, resetRoom } from "./fixture.js";

function savePng(path, picture) {
  const file = join("samples/gamemaker", path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, PNG.sync.write(picture));
}

/** The IDE keeps a copy of a tile set in which each tile's edges are repeated around it. */
function addTileBorders(
  sprite,
  { out_columns, out_tilehborder: border, tile_count, tileWidth: size },
) {
  const [step, columns] = [size + 2 * border, sprite.width / size];
  const picture = new PNG({
    width: out_columns * step,
    height: Math.ceil(tile_count / out_columns) * step,
  });
  const inside = (at) => Math.min(Math.max((at % step) - border, 0), size - 1);
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const tile = Math.floor(y / step) * out_columns + Math.floor(x / step);
      if (tile >= tile_count) continue;
      const from = [
        (tile % columns) * size + inside(x),
        Math.floor(tile / columns) * size + inside(y),
      ];
      PNG.bitblt(sprite, picture, ...from, 1, 1, x, y);
    }
  }
  return picture;
}

resetRoom();
const { width, height, frames, layers } = game.assets.get("spr_terrain");
const sprite = new PNG({ width, height });
const sheets = evaluate("sample_list_sheets()").map((_, i) =>
  readBuffer(`sample_list_sheets()[${i}].pixels()`),
);
sprite.data = Buffer.concat(sheets);

savePng(`sprites/spr_terrain/${frames[0].name}.png`, sprite);
savePng(`sprites/spr_terrain/layers/${frames[0].name}/${layers[0].name}.png`, sprite);
savePng(
  "tilesets/ts_terrain/output_tileset.png",
  addTileBorders(sprite, game.assets.get("ts_terrain")),
);
