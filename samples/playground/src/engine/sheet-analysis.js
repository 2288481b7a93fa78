// Infers the tile size and the floor tile of a user's sheet from its pixels.

/**
 * @typedef {object} Template The layout of a sheet order.
 * @property {number} columns
 * @property {number} first The index of slot 0 in a sheet that is `columns` tiles wide.
 * @property {number[]} masks The neighbor mask of each slot, or -1 for an unused slot.
 *
 * @typedef {[left: number, top: number, side: number]} Region A square, in fractions of a tile.
 */

const MIN_TILE_SIZE = 4;
/** A region's mean color is taken from this many samples on each axis. */
const SAMPLES_PER_AXIS = 4;
/** The RGBA distance below which two tiles are taken for variants of one terrain. */
const MIN_TERRAIN_CONTRAST = 24;
/** @type {Region} */
const WHOLE_TILE = [0, 0, 1];
/** The part of a tile that each mask bit affects, clockwise from north. @type {Region[]} */
const BIT_REGIONS = [
  [0.375, 0, 0.25],
  [0.75, 0, 0.25],
  [0.75, 0.375, 0.25],
  [0.75, 0.75, 0.25],
  [0.375, 0.75, 0.25],
  [0, 0.75, 0.25],
  [0, 0.375, 0.25],
  [0, 0, 0.25],
];

/** @param {{ width: number, height: number }} image @param {number} tileSize */
export function countTiles({ width, height }, tileSize) {
  const [columns, rows] = [width, height].map((side) => Math.floor(side / tileSize));
  return { columns, rows, total: columns * rows };
}

/**
 * Returns the tile index of each slot. The template is a block at the top left if it fits there,
 * and otherwise a run of consecutive tiles.
 * @param {{ width: number, height: number }} image @param {number} tileSize @param {Template} template
 */
export function locateSlots(image, tileSize, { columns, first, masks }) {
  const sheet = countTiles(image, tileSize);
  const isBlock = sheet.columns >= columns && sheet.rows * columns >= first + masks.length;
  const pitch = isBlock ? sheet.columns : columns;
  return masks.map(
    (_, slot) => Math.floor((first + slot) / columns) * pitch + ((first + slot) % columns),
  );
}

/**
 * Returns the size at which the tiles best match their masks, or 0 if the template fits at none.
 * @param {ImageData} image @param {Template} template
 */
export function inferTileSize(image, template) {
  let best = { tileSize: 0, score: -1 };
  // Descending, so that a tie, as on a blank sheet, goes to the largest size.
  for (let tileSize = Math.min(image.width, image.height); tileSize >= MIN_TILE_SIZE; tileSize--) {
    const dividesSheet = image.width % tileSize === 0 || image.height % tileSize === 0;
    const fits = countTiles(image, tileSize).total >= template.first + template.masks.length;
    const score = dividesSheet && fits ? scoreTileSize(image, tileSize, template) : -1;
    if (score > best.score) best = { tileSize, score };
  }
  return best.tileSize;
}

/**
 * Returns the tile to draw where the template's terrain is absent, or -1 if the sheet has none: the
 * first opaque tile outside the template that contrasts with the terrain's interior.
 * @param {ImageData} image @param {number} tileSize @param {Template} template
 * @param {boolean} isDualGrid Such a template has that tile itself, as mask 0.
 */
export function inferFloorTile(image, tileSize, template, isDualGrid) {
  const { masks } = template;
  const slotTiles = locateSlots(image, tileSize, template);
  const getColor = (/** @type {number} */ tile) => getMeanColor(image, tileSize, tile, WHOLE_TILE);
  const isOpaque = (/** @type {number} */ tile) => getColor(tile)[3] === 255;
  const emptyTile = slotTiles[masks.indexOf(0)];
  if (isDualGrid && isOpaque(emptyTile)) return emptyTile;

  const interior = getColor(slotTiles[masks.indexOf(Math.max(...masks))]);
  const used = new Set(slotTiles.filter((_, slot) => masks[slot] >= 0));
  for (let tile = 0; tile < countTiles(image, tileSize).total; tile++) {
    if (used.has(tile) || !isOpaque(tile)) continue;
    if (getSquaredDistance(getColor(tile), interior) >= MIN_TERRAIN_CONTRAST ** 2) return tile;
  }
  return -1;
}

/**
 * Sums, over the mask bits, the fraction of the color variance in a bit's region that the bit
 * explains. At a wrong size the regions are unrelated to the masks, and the sum is near 0.
 * @param {ImageData} image @param {number} tileSize @param {Template} template
 */
function scoreTileSize(image, tileSize, template) {
  const slots = locateSlots(image, tileSize, template)
    .map((tile, slot) => ({ tile, mask: template.masks[slot] }))
    .filter(({ mask }) => mask >= 0);
  return BIT_REGIONS.reduce((score, region, bit) => {
    const [unset, set] = [0, 1].map((value) =>
      slots
        .filter(({ mask }) => ((mask >> bit) & 1) === value)
        .map(({ tile }) => getMeanColor(image, tileSize, tile, region)),
    );
    const total = sumSquaredDeviations([...unset, ...set]);
    const unexplained = sumSquaredDeviations(unset) + sumSquaredDeviations(set);
    return total < 1 ? score : score + 1 - unexplained / total;
  }, 0);
}

/** @param {ImageData} image @param {number} tileSize @param {number} tile @param {Region} region */
function getMeanColor(image, tileSize, tile, [left, top, side]) {
  const { columns } = countTiles(image, tileSize);
  /** @param {number} start @param {number} sample */
  const toPixel = (start, sample) =>
    Math.floor((start + (side * (sample + 0.5)) / SAMPLES_PER_AXIS) * tileSize);
  const samples = Array.from({ length: SAMPLES_PER_AXIS ** 2 }, (_, sample) => {
    const x = toPixel((tile % columns) + left, sample % SAMPLES_PER_AXIS);
    const y = toPixel(Math.floor(tile / columns) + top, Math.floor(sample / SAMPLES_PER_AXIS));
    const offset = 4 * (y * image.width + x);
    return [...image.data.subarray(offset, offset + 4)];
  });
  return averageColors(samples);
}

/** @param {number[][]} colors */
function averageColors(colors) {
  return [0, 1, 2, 3].map(
    (channel) => colors.reduce((sum, color) => sum + color[channel], 0) / colors.length,
  );
}

/** @param {number[][]} colors */
function sumSquaredDeviations(colors) {
  const mean = averageColors(colors);
  return colors.reduce((sum, color) => sum + getSquaredDistance(color, mean), 0);
}

/** @param {number[]} first @param {number[]} second */
function getSquaredDistance(first, second) {
  return first.reduce((sum, value, channel) => sum + (value - second[channel]) ** 2, 0);
}
