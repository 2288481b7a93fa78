// Keeps `state.error` and `state.verifiedRecipe` in step with the generation of the recipe.

/** @import { Recipe } from "./types.js" */

import { state, updateState, watchState } from "./state.js";

/** An outdated error stays this long, so that it does not flicker while a slider moves. */
const OUTDATED_ERROR_TIMEOUT_MS = 200;

let timer = 0;

/** Records the result of generating `recipe`. @param {Recipe} recipe @param {Error | null} error */
export function reportGeneration(recipe, error) {
  if (!error) updateState({ verifiedRecipe: recipe });
  if (recipe !== state.recipe) return;
  clearTimeout(timer);
  updateState({ error });
}

export function initGenerationStatus() {
  watchState(["recipe"], () => {
    clearTimeout(timer);
    timer = setTimeout(() => updateState({ error: null }), OUTDATED_ERROR_TIMEOUT_MS);
  });
}
