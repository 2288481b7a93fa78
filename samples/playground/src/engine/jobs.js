// The table of jobs that a worker runs.

/** @import { Handles } from "./handles.js" */
/** @import { Preset, Recipe } from "../types.js" */

import { isWorld } from "../presets.js";
import { renderLevel, renderLevelThumbnail, resolveLevel } from "./level-jobs.js";
import { describeFields, setValue } from "./settings-jobs.js";
import {
  findNearestCave,
  getWorldInfo,
  getWorldTile,
  renderWorldPatch,
  renderWorldThumbnail,
} from "./world-jobs.js";
import { getWorldLegend } from "./world-legend.js";

/** @param {Handles} handles @param {null} _ @returns {Preset[]} */
function listPresets({ library }, _) {
  return JSON.parse(library.readText("tw_recipe_schema", 0)).oneOf;
}

/**
 * Validates a recipe's JSON, and returns it with every setting.
 * @param {Handles} handles
 * @param {string} json
 */
function normalizeRecipe(handles, json) {
  const generator = handles.create("generator", "tw_generator_from_json", json);
  return handles.library.readText("tw_generator_to_json", generator);
}

/** @param {Handles} handles @param {Recipe} recipe */
function renderThumbnail(handles, recipe) {
  return (isWorld(recipe) ? renderWorldThumbnail : renderLevelThumbnail)(handles, recipe);
}

/**
 * Generates a level or opens a world, and returns the recipe that does so.
 * @param {Handles} handles @param {import("./level-jobs.js").LevelRequest} request
 */
function resolveRecipe(handles, request) {
  if (!isWorld(request.recipe)) return resolveLevel(handles, request);
  handles.create("world", "tw_world_open", handles.createGenerator(request.recipe));
  return { recipe: request.recipe, stage: "", stepsError: "" };
}

export const JOBS = {
  describeFields,
  setValue,
  resolveRecipe,
  getWorldLegend,
  listPresets,
  normalizeRecipe,
  renderThumbnail,
  renderLevel,
  getWorldInfo,
  renderWorldPatch,
  getWorldTile,
  findNearestCave,
};
