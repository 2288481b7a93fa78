// Reopens and displays the world after each change.

/** @import { Point } from "../types.js" */
/** @import { PatchSource } from "./patch-cache.js" */
/** @import { World } from "./scene.js" */

import { JobCancelledError, WorkerClient } from "../engine/worker-client.js";
import { ENUMS } from "../generated/api.js";
import { reportGeneration } from "../generation-status.js";
import { formatLabel } from "../labels.js";
import { createElement, getElement } from "../page/dom.js";
import { showNotice, showProperties } from "../page/messages.js";
import { getCamera, getCanvasSize, redraw, showScene } from "../page/viewport.js";
import { isWorld } from "../presets.js";
import { state, updateState, watchState } from "../state.js";
import { PatchCache, wrap } from "./patch-cache.js";
import { createWorldScene } from "./scene.js";

const CAVE_ZOOM = 2.5;

const worker = new WorkerClient();
/** @type {{ world: World, source: PatchSource } | null} */
let shown = null;
/** @type {Point | null} */
let hoveredTile = null;

const patches = new PatchCache(redraw, (error, { recipe }) => reportGeneration(recipe, error));

const tileWorker = new WorkerClient();
const showTile = tileWorker.createCoalescingRunner(async () => {
  if (!shown || !hoveredTile) return showProperties("readout", {});
  const { world, source } = shown;
  const position = { x: wrap(hoveredTile.x, world.width), y: wrap(hoveredTile.y, world.height) };
  const tile = await tileWorker.run("getWorldTile", { recipe: source.recipe, position });
  const values = Object.entries(tile).map(([key, value]) => [
    formatLabel(key),
    formatLabel(String(value)),
  ]);
  showProperties("readout", { At: `${position.x}, ${position.y}`, ...Object.fromEntries(values) });
});

/** @param {Point | null} tile */
function inspect(tile) {
  hoveredTile = tile;
  showTile();
}

const openWorld = worker.createCoalescingRunner(async () => {
  const { recipe, layer } = state;
  if (!isWorld(recipe)) return;
  const legend = await worker.run("getWorldLegend", layer);
  const world = await worker
    .run("getWorldInfo", recipe)
    .catch((/** @type {Error} */ error) => error);
  if (world instanceof JobCancelledError || !isWorld(state.recipe)) return;
  reportGeneration(recipe, world instanceof Error ? world : null);
  if (world instanceof Error) return;

  const isResized = shown?.world.width !== world.width || shown.world.height !== world.height;
  if (isResized) patches.evict(() => true);
  shown = { world, source: { recipe, layer } };
  showScene(createWorldScene(world, shown.source, patches, inspect, legend));
  const [width, height] = [world.width, world.height].map((side) => side.toLocaleString("en"));
  showProperties("summary", { Size: `${width} × ${height}` });
});

const caveWorker = new WorkerClient();
const goToCave = caveWorker.createCoalescingRunner(async () => {
  if (!shown) return;
  const cave = await caveWorker.run("findNearestCave", {
    recipe: shown.source.recipe,
    position: getCamera(),
  });
  if (cave) updateState({ camera: { ...cave, zoom: CAVE_ZOOM }, layer: "cave_depth" });
  else showNotice("There is no cave near here.");
});

function showWholeWorld() {
  if (!shown) return;
  const { width, height } = shown.world;
  const zoom = 0.9 * Math.min(getCanvasSize().width / width, getCanvasSize().height / height);
  updateState({ camera: { x: width / 2, y: height / 2, zoom } });
}

export function initWorldView() {
  const layers = getElement("layer", HTMLSelectElement);
  const title = (/** @type {string} */ name) =>
    name === "cave" ? "Cave plane" : formatLabel(name);
  layers.append(...ENUMS.LAYER.map((value) => createElement("option", { value }, title(value))));
  layers.onchange = () => updateState({ layer: layers.value });
  watchState(["layer"], () => Object.assign(layers, { value: state.layer }));
  getElement("whole-world").onclick = showWholeWorld;
  getElement("nearest-cave").onclick = goToCave;
  watchState(["recipe", "layer"], openWorld);
}
