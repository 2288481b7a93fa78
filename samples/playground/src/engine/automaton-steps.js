// Applies the automaton tool's steps. Where a recipe can hold them, the preview is a build of that
// recipe, so the canvas, the exported recipe and "Add to the recipe's passes" always agree.

/** @import { Pass, Recipe } from "../types.js" */

/** The stages whose output is the input of the first pass, in caves and in dungeons. */
const PASS_INPUT_STAGES = ["fill", "band"];

/** @param {Pass[]} passes */
export function countSteps(passes) {
  return passes.reduce((sum, { steps }) => sum + Number(steps), 0);
}

/**
 * Returns `recipe` with `steps` in its passes, and the index of the stage that then shows their
 * result, or -1 for the stage of the same name.
 * @param {Recipe} recipe
 * @param {Pass[]} steps
 * @param {string[]} stageNames Of the build of `recipe`, ending with the finished level.
 * @param {number} stageIndex The stage that `steps` run on.
 * @returns {{ recipe: Recipe, stageIndex: number }}
 */
export function insertSteps(recipe, steps, stageNames, stageIndex) {
  if (!recipe.passes) throw new Error(`\`${recipe.preset}\` has no \`passes\``);
  if (recipe.band === 0) throw new Error("`passes` do not run while `band` is 0");
  const inputIndex = stageNames.findIndex((name) => PASS_INPUT_STAGES.includes(name));
  const stepsBefore = stageIndex - inputIndex;
  if (stepsBefore < 0) throw new Error("`passes` run after this stage");
  if (inputIndex < 0 || stepsBefore > countSteps(recipe.passes)) {
    return { recipe: { ...recipe, passes: [...recipe.passes, ...steps] }, stageIndex: -1 };
  }
  const [head, tail] = splitPasses(recipe.passes, stepsBefore);
  const passes = [...head, ...steps, ...tail];
  return { recipe: { ...recipe, passes }, stageIndex: stageIndex + countSteps(steps) };
}

/** Splits `passes` after `stepCount` steps. @param {Pass[]} passes @param {number} stepCount */
function splitPasses(passes, stepCount) {
  /** @type {[Pass[], Pass[]]} */
  const [head, tail] = [[], []];
  for (const pass of passes) {
    const steps = Math.min(pass.steps, stepCount - countSteps(head));
    if (steps > 0) head.push({ ...pass, steps });
    if (steps < pass.steps || pass.steps === 0) tail.push({ ...pass, steps: pass.steps - steps });
  }
  return [head, tail];
}
