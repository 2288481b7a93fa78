// Resolves the recipe of the displayed map, for export or for adding steps to it.

import { normalizeRecipe, WorkerClient } from "./engine/worker-client.js";
import { dismissFailureNotice } from "./page/messages.js";
import { state } from "./state.js";

const worker = new WorkerClient();

/**
 * Generates the displayed map again, and throws the library's error if that fails. Returns its
 * complete recipe, which includes the pending automaton steps unless `stepsError` says why not.
 */
export async function resolveDisplayedRecipe() {
  const { recipe, stage, steps } = state;
  dismissFailureNotice();
  const resolved = await worker.run("resolveRecipe", { recipe, stage, steps });
  return { ...resolved, recipe: await normalizeRecipe(resolved.recipe) };
}
