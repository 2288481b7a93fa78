// Rebuilds and displays the level after each change.

/** @import { Level } from "../engine/level-jobs.js" */

import { findBitmaps } from "../engine/bitmaps.js";
import { JobCancelledError, WorkerClient } from "../engine/worker-client.js";
import { reportGeneration } from "../generation-status.js";
import { formatLabel } from "../labels.js";
import { createRadioGroup, getElement } from "../page/dom.js";
import { showProperties } from "../page/messages.js";
import { showScene } from "../page/viewport.js";
import { isWorld } from "../presets.js";
import { state, updateState, VIEWS, watchState } from "../state.js";
import { showStepsStatus } from "./automaton.js";
import { showLevelLegend } from "./legend.js";
import { createLevelScene } from "./scene.js";
import { showSheet } from "./sheet-tool.js";
import { showStages } from "./timeline.js";

/** @type {Level | null} */
let shown = null;

/** @param {Level} level */
function show(level) {
  for (const bitmap of findBitmaps([shown?.layers, shown?.changes])) bitmap.close();
  shown = level;
  const { size, rooms, links, floorCount, cells } = level;
  showScene(createLevelScene(level));
  showStages(level);
  showSheet(level);
  showStepsStatus(level);
  showLevelLegend(level);
  showProperties("summary", {
    Size: `${size.width} × ${size.height}`,
    Floor: `${Math.round((100 * floorCount) / cells.length)}%`,
    ...(rooms.length > 0 && { Rooms: rooms.length, Links: links.length }),
  });
}

export function initLevelView() {
  const options = VIEWS.map((value) => ({ value, content: [formatLabel(value)] }));
  const showView = createRadioGroup(getElement("views"), options, (view) => updateState({ view }));
  watchState(["view"], () => showView(state.view));
  watchState(["markChanges"], () => shown && !isWorld(state.recipe) && showLevelLegend(shown));

  const worker = new WorkerClient();
  const build = worker.createCoalescingRunner(async () => {
    const { recipe, stage, steps, view, art } = state;
    if (isWorld(recipe)) return;
    const request = { recipe, stage, steps, view, art };
    const result = await worker
      .run("renderLevel", request)
      .catch((/** @type {Error} */ error) => error);
    if (result instanceof JobCancelledError || isWorld(state.recipe)) return;
    reportGeneration(recipe, result instanceof Error ? result : null);
    if (!(result instanceof Error)) show(result);
  });
  watchState(["recipe", "stage", "steps", "view", "art"], build);
}
