// Builds a level, and renders everything that the page displays of it.

/** @import { Handles } from "./handles.js" */
/** @import { Art, Pass, Recipe } from "../types.js" */

/**
 * @typedef {Awaited<ReturnType<typeof renderLevel>>} Level
 * @typedef {{ recipe: Recipe, stage: string, steps: Pass[] }} LevelRequest `steps` run on the stage
 *   named `stage`, or on the finished level if there is none.
 */

import { countSteps, insertSteps } from "./automaton-steps.js";
import * as layerRenderer from "./level-layers.js";
import { buildLevel, readCells, readFeatures, readLayer, runPass } from "./map-reader.js";
import { renderTiles } from "./tile-renderer.js";
import { openSheet } from "./tile-sheets.js";

/** A build with more stages lists them without thumbnails. */
const MAX_THUMBNAILS = 48;
/** Stages are not recorded if those of the passes would have more cells in total. */
const MAX_STAGE_CELLS = 2 ** 29;
const FINISHED_STAGE = { name: "finished", help: "The level as a game gets it." };

/** @param {Handles} handles @param {LevelRequest & { view: string, art: Art }} request */
export async function renderLevel(handles, { view, art, ...request }) {
  const { library } = handles;
  const { base, baseIndex, build, index, recipe, stepsError } = selectBuild(handles, request);
  const { size, start, exit } = build;
  const features = readFeatures(library, build.map);
  const stages = await renderStageThumbnails(handles, base);

  const isLastStage = index === build.stages.length - 1;
  const isFinished = isLastStage && !stepsError;
  const map = build.getStageMap(index);
  const hasPrevious = index > 0 && !isLastStage;
  let previousCells = hasPrevious ? readCells(library, build.getStageMap(index - 1), size) : null;
  for (const pass of stepsError ? request.steps.filter(({ steps }) => steps > 0) : []) {
    runPass(library, map, pass, pass.steps - 1);
    previousCells = readCells(library, map, size);
    runPass(library, map, pass, 1);
  }
  const cells = readCells(library, map, size);

  const style = art.style || (recipe.band === 0 ? "dungeon" : "cave");
  // If the sheet does not fit its order, the plain cells stay visible.
  const sheetOrError = await openSheet(handles, { ...art, style }).catch(
    (/** @type {Error} */ error) => error,
  );
  const sheet = sheetOrError instanceof Error ? null : sheetOrError;

  const layers = [await layerRenderer.renderCells(size, cells)];
  const roomLayer = view === "rooms" ? readLayer(library, "room", build.map, size) : null;
  const distances =
    view === "distance" && isFinished ? readLayer(library, "distance", map, size) : null;
  const maxDistance = distances?.reduce((max, distance) => Math.max(max, distance), 0) ?? 0;
  if (roomLayer && isFinished) {
    layers.push(await layerRenderer.renderRooms(size, roomLayer, features.rooms));
  }
  if (distances) layers.push(await layerRenderer.renderDistances(size, distances, maxDistance));
  if (view === "art" && sheet) layers.push(await renderTiles(library, sheet, { ...build, map }));

  return {
    size,
    start,
    exit,
    ...features,
    stages,
    stageIndex: baseIndex,
    stepCount: countSteps(request.steps),
    stepsError,
    isFinished,
    view,
    cells,
    roomLayer,
    distances,
    maxDistance,
    layers,
    floorCount: cells.reduce((count, cell) => count + (~cell & 1), 0),
    changes: previousCells && (await layerRenderer.renderChanges(size, previousCells, cells)),
    sheet: sheet && { image: sheet.image, tileSize: sheet.tileSize, floorTile: sheet.floorTile },
    sheetError: sheetOrError instanceof Error ? sheetOrError : null,
  };
}

/**
 * Returns the recipe and the stage that give the displayed level without any pending steps. Throws
 * if `request.recipe` cannot be built.
 * @param {Handles} handles @param {LevelRequest} request
 */
export function resolveLevel(handles, request) {
  if (countSteps(request.steps) === 0) {
    // Unlike `buildLevel`, this accepts a level that is too large to draw.
    const generator = handles.createGenerator({ ...request.recipe, stages: false });
    handles.create("map", "tw_dungeon_build", generator);
    return { recipe: request.recipe, stage: request.stage, stepsError: "" };
  }
  const { build, index, recipe, stepsError } = selectBuild(handles, request);
  return { recipe, stage: build.stages[index].name, stepsError };
}

/** @param {Handles} handles @param {Recipe} recipe */
export function renderLevelThumbnail(handles, recipe) {
  const { map, size } = buildLevel(handles, { ...recipe, stages: false });
  return layerRenderer.renderThumbnail(size, readCells(handles.library, map, size));
}

/**
 * Builds `recipe` as `base`, and the recipe with `steps` inserted as `build`. If there is no such
 * recipe or it fails, `build` is `base` and `stepsError` says why.
 * @param {Handles} handles @param {LevelRequest} request
 */
function selectBuild(handles, { recipe, stage, steps }) {
  const base = buildWithStages(handles, recipe);
  const baseIndex = base.findStage(stage);
  const selection = { base, baseIndex, build: base, index: baseIndex, recipe, stepsError: "" };
  if (countSteps(steps) === 0) return selection;
  try {
    const stageNames = base.stages.map(({ name }) => name);
    const inserted = insertSteps(recipe, steps, stageNames, baseIndex);
    const build = buildWithStages(handles, inserted.recipe);
    const hasStage = inserted.stageIndex >= 0 && inserted.stageIndex < build.stages.length;
    const index = hasStage ? inserted.stageIndex : build.findStage(stage);
    return { ...selection, build, index, recipe: inserted.recipe };
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { ...selection, stepsError: /** @type {Error} */ (error).message };
  }
}

/** Builds a level and lists its stages, under unique names. @param {Handles} handles @param {Recipe} recipe */
function buildWithStages(handles, recipe) {
  const { library } = handles;
  const stageCells = countSteps(recipe.passes ?? []) * recipe.width * recipe.height;
  const level = buildLevel(handles, { ...recipe, stages: stageCells <= MAX_STAGE_CELLS });
  const count = library.readValue("tw_map_stage_count", level.map);

  /** @type {Map<string, number>} */
  const occurrences = new Map();
  const recorded = Array.from({ length: count }, (_, index) => {
    const name = library.readText("tw_map_stage_name", level.map, index);
    const occurrence = (occurrences.get(name) ?? 0) + 1;
    occurrences.set(name, occurrence);
    const help = library.readText("tw_map_stage_help", level.map, index);
    return { name: occurrence > 1 ? `${name} ${occurrence}` : name, help };
  });
  return {
    ...level,
    stages: [...recorded, FINISHED_STAGE],
    findStage(/** @type {string} */ stageName) {
      const index = recorded.findIndex(({ name }) => name === stageName);
      return index < 0 ? count : index;
    },
    getStageMap: (/** @type {number} */ index) =>
      index < count ? handles.create("map", "tw_map_stage", level.map, index) : level.map,
  };
}

/** @param {Handles} handles @param {ReturnType<typeof buildWithStages>} build */
async function renderStageThumbnails({ library }, { stages, size, getStageMap }) {
  const hasThumbnails = stages.length - 1 <= MAX_THUMBNAILS;
  const rendered = [];
  for (const [index, stage] of stages.entries()) {
    const cells = hasThumbnails ? readCells(library, getStageMap(index), size) : null;
    rendered.push({
      ...stage,
      bitmap: cells && (await layerRenderer.renderThumbnail(size, cells)),
    });
  }
  return rendered;
}
