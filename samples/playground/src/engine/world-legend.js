// The color key of each world layer, from the library's own palette.

/** @import { Handles } from "./handles.js" */
/** @import { LegendEntry } from "../types.js" */

import { ENUMS } from "../generated/api.js";
import { formatLabel } from "../labels.js";

/** The number of colors that a gradient is sampled at. */
const GRADIENT_SAMPLES = 13;
/** Gradients over height cover these ranges, beyond which the palette does not change. */
const [MIN_HEIGHT, SEA_HEIGHT, BARE_HEIGHT, MAX_HEIGHT] = [-127, 3, 120, 143];
const MAX_LEVEL = 10;

/** @param {Handles} handles @param {string} layer @returns {LegendEntry[]} */
export function getWorldLegend({ library }, layer) {
  /** @param {object} fields Of a `TwTile`. */
  function getColor(fields) {
    const color = library.readValue("tw_tile_get_color", { height: SEA_HEIGHT, ...fields }, layer);
    return `rgb(${[0, 8, 16].map((shift) => (color >> shift) & 255).join(" ")})`;
  }
  /** @param {string} name @param {string} field @param {number} min @param {number} max @returns {LegendEntry} */
  function createGradient(name, field, min, max, otherFields = {}) {
    const colors = Array.from({ length: GRADIENT_SAMPLES }, (_, index) => {
      const value = Math.round(min + ((max - min) * index) / (GRADIENT_SAMPLES - 1));
      return getColor({ ...otherFields, [field]: value });
    });
    return [`${name} ${min} to ${max}`, ...colors];
  }
  /** @type {LegendEntry[]} */
  const biomes = ENUMS.BIOME.map((biome) => [formatLabel(biome), getColor({ biome })]);
  /** @type {LegendEntry[]} */
  const surfaces = ENUMS.SURFACE.map((surface) => [formatLabel(surface), getColor({ surface })]);
  const [, sea, river, stair] = surfaces;
  const seaDepth = createGradient("Sea, height", "height", MIN_HEIGHT, SEA_HEIGHT - 1, {
    surface: "sea",
  });
  /** @type {LegendEntry} */
  const rock = ["Rock", getColor({})];

  /** @type {Record<string, LegendEntry[]>} */
  const legends = {
    terrain: [
      ...biomes,
      ["Bare rock", getColor({ height: BARE_HEIGHT, temperature: 255 })],
      ["Snow", getColor({ height: MAX_HEIGHT, temperature: 0 })],
      seaDepth,
      river,
      stair,
    ],
    surface: surfaces,
    biome: [...biomes, sea, river, stair],
    level: [createGradient("Level", "level", 0, MAX_LEVEL), sea, river, stair],
    cave: [rock, ["Floor", getColor({ cave_depth: 3 })], stair],
    cave_depth: [rock, createGradient("Floor, depth", "cave_depth", 3, 5), stair],
    height: [seaDepth, createGradient("Land, height", "height", SEA_HEIGHT, MAX_HEIGHT), stair],
    temperature: [createGradient("Temperature", "temperature", 0, 255)],
    moisture: [createGradient("Moisture", "moisture", 0, 255)],
  };
  return legends[layer];
}
