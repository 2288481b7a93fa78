// The legend of a level's colors.

/** @import { Level } from "../engine/level-jobs.js" */

import {
  CELL_COLORS,
  CHANGE_COLORS,
  DISTANCE_GRADIENT,
  DOOR_COLORS,
  MARKER_COLORS,
  ROLE_COLORS,
} from "../colors.js";
import { formatLabel } from "../labels.js";
import { showLegend } from "../page/messages.js";
import { state } from "../state.js";

/** @typedef {import("../types.js").LegendEntry} Entry */

/** @param {Record<string, string>} colors @param {string[]} used @returns {Entry[]} */
function createEntries(colors, used, suffix = "") {
  const names = Object.keys(colors).filter((name) => used.includes(name));
  return names.map((name) => [formatLabel(name) + suffix, colors[name]]);
}

/** @param {Level} level @returns {Entry[]} */
function getViewLegend({ view, rooms, links, keys, points, isFinished, maxDistance }) {
  if (view === "cells") return createEntries(CELL_COLORS, Object.keys(CELL_COLORS));
  if (view === "rooms" && rooms.length === 0)
    return [["A cave has no rooms. Try a dungeon preset."]];
  if (!isFinished) return view === "distance" ? [["Only the finished level has a start."]] : [];
  if (view === "distance")
    return [[`0 to ${maxDistance} steps from the start`, ...DISTANCE_GRADIENT]];

  const kinds = links.map(({ kind }) => kind).filter((kind) => kind !== "open");
  const doors = createEntries(DOOR_COLORS, kinds, " door");
  const roles = rooms.map(({ role }) => role);
  const note = keys.length > 0 ? "Numbers are depths; gold has a key" : "Numbers are depths";
  if (view === "rooms") return [...createEntries(ROLE_COLORS, roles), ...doors, [note]];
  const markers = ["start", "exit", keys.length > 0 ? "key" : "", points.length > 0 ? "point" : ""];
  return [...createEntries(MARKER_COLORS, markers), ...doors];
}

/** @param {Level} level */
export function showLevelLegend(level) {
  const { changes } = level;
  const legend = getViewLegend(level);
  if (changes && state.markChanges) {
    legend.unshift(
      [`${changes.opened} opened`, CHANGE_COLORS.opened],
      [`${changes.filled} filled`, CHANGE_COLORS.filled],
    );
  }
  if (level.sheetError && level.view === "art")
    legend.push(["The tile sheet has an error: see Tiles."]);
  showLegend(legend);
}
