// The thumbnail galleries: presets, and seeds of the current recipe.

/** @import { Preset, Recipe } from "../types.js" */

import { JobCancelledError, normalizeRecipe, WorkerClient } from "../engine/worker-client.js";
import { changeSetting, openRecipe } from "../history.js";
import { formatLabel } from "../labels.js";
import { state, watchState } from "../state.js";
import { createElement, createRadioGroup, getElement, showBitmap } from "./dom.js";

const SEEDS_PER_PAGE = 12;
const RANDOM_SEED_LIMIT = 1_000_000;

/** @param {WorkerClient} worker @param {HTMLCanvasElement} canvas @param {Recipe} recipe */
async function showThumbnail(worker, canvas, recipe) {
  try {
    showBitmap(canvas, await worker.run("renderThumbnail", recipe));
    canvas.title = "";
  } catch (error) {
    if (error instanceof JobCancelledError) throw error;
    showBitmap(canvas, null);
    canvas.title = /** @type {Error} */ (error).message;
  }
}

/** @param {Preset[]} presets */
export async function initPresetGallery(presets) {
  const options = presets.map(({ title: value }) => {
    const canvas = createElement("canvas");
    const name = value === "bsp" ? "BSP" : formatLabel(value).replace(" and ", " & ");
    return { value, canvas, content: [canvas, createElement("span", {}, name)] };
  });
  const show = createRadioGroup(getElement("presets"), options, async (preset) => {
    openRecipe({ ...(await normalizeRecipe({ preset })), seed: state.recipe.seed });
  });
  watchState(["recipe"], () => {
    const { preset } = state.recipe;
    show(preset);
    getElement("preset-help").textContent =
      presets.find(({ title }) => title === preset)?.description ?? "";
  });

  const worker = new WorkerClient();
  for (const { value, canvas } of options) {
    await showThumbnail(worker, canvas, { preset: value, seed: "7" });
  }
  worker.stop();
}

export function initSeedGallery() {
  const input = getElement("seed", HTMLInputElement);
  input.oninput = () => changeSetting("seed", input.value, "seed");
  getElement("shuffle").onclick = () => {
    changeSetting("seed", String(Math.floor(Math.random() * RANDOM_SEED_LIMIT)));
  };

  const worker = new WorkerClient();
  const canvases = Array.from({ length: SEEDS_PER_PAGE }, () => createElement("canvas"));
  let firstSeed = 1;
  const drawThumbnails = worker.createCoalescingRunner(async (isOutdated) => {
    for (const [index, canvas] of canvases.entries()) {
      if (isOutdated()) return;
      await showThumbnail(worker, canvas, { ...state.recipe, seed: String(firstSeed + index) });
    }
  });
  const createOptions = () => {
    const options = canvases.map((canvas, index) => {
      const value = String(firstSeed + index);
      return { value, content: [canvas, createElement("span", {}, value)] };
    });
    getElement("seeds-back", HTMLButtonElement).disabled = firstSeed === 1;
    return createRadioGroup(getElement("seeds"), options, (seed) => changeSetting("seed", seed));
  };
  let show = createOptions();

  /** @param {number} pages */
  const changePage = (pages) => {
    firstSeed += pages * SEEDS_PER_PAGE;
    show = createOptions();
    show(state.recipe.seed);
    drawThumbnails();
  };
  getElement("seeds-back").onclick = () => changePage(-1);
  getElement("seeds-next").onclick = () => changePage(1);

  let drawnSettings = "";
  watchState(["recipe"], () => {
    const { seed, ...settings } = state.recipe;
    if (input.value !== seed) input.value = seed;
    show(seed);
    const settingsJson = JSON.stringify(settings);
    if (settingsJson !== drawnSettings) drawThumbnails();
    drawnSettings = settingsJson;
  });
}
