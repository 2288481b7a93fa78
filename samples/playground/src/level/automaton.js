// The automaton tool: runs any rule on the displayed stage, one step at a time.

/** @import { Level } from "../engine/level-jobs.js" */
/** @import { Pass } from "../types.js" */

import { resolveDisplayedRecipe } from "../displayed-recipe.js";
import { countSteps } from "../engine/automaton-steps.js";
import { normalizePasses, validationWorker } from "../engine/worker-client.js";
import { ErrorDisplay } from "../form/errors.js";
import { createStaticForm } from "../form/field-list.js";
import { applyEdit } from "../history.js";
import { getElement } from "../page/dom.js";
import { showFailureNotice } from "../page/messages.js";
import { state, watchState } from "../state.js";

const RULE_KEYS = /** @type {const} */ (["rule", "alive", "edge", "order"]);

/**
 * Returns the pending steps plus one of `rule`, in as few passes as possible.
 * @param {Pass} rule
 * @param {number} maxSteps The limit for one pass.
 */
function appendStep(rule, maxSteps) {
  const last = state.steps.at(-1);
  const canExtend =
    last && last.steps < maxSteps && RULE_KEYS.every((key) => last[key] === rule[key]);
  if (canExtend) return state.steps.with(-1, { ...last, steps: last.steps + 1 });
  return [...state.steps, { ...rule, steps: 1 }];
}

function removeLastStep() {
  const lastIndex = state.steps.length - 1;
  return state.steps
    .map((pass, index) => ({ ...pass, steps: pass.steps - Number(index === lastIndex) }))
    .filter(({ steps }) => steps > 0);
}

async function addStepsToRecipe() {
  const before = { ...state };
  try {
    const { recipe, stage, stepsError } = await resolveDisplayedRecipe();
    if (stepsError) throw new Error(stepsError);
    const isCurrent = state.recipe === before.recipe && state.steps === before.steps;
    if (isCurrent) applyEdit({ recipe, stage, steps: [] });
  } catch (error) {
    showFailureNotice("The steps cannot be added", error);
  }
}

/** @param {Level} level */
export function showStepsStatus({ stepCount, stepsError }) {
  getElement("keep-steps", HTMLButtonElement).disabled = stepCount === 0 || stepsError !== "";
}

export async function initAutomaton() {
  const caveFields = await validationWorker.run("describeFields", { values: { preset: "cave" } });
  const passes = caveFields.find(({ key }) => key === "passes");
  const passFields = passes?.children?.[0].children ?? [];
  const getPassField = (/** @type {string} */ key) =>
    passFields.filter(({ name }) => name === key)[0];
  const form = createStaticForm(RULE_KEYS.map(getPassField), (rule, key) =>
    applyEdit({ rule }, key),
  );
  getElement("rule-fields").append(form.element);

  const [stepButton, backButton, clearButton] = ["step", "step-back", "undo-steps"].map((id) =>
    getElement(id, HTMLButtonElement),
  );
  /** `state.rule`, once the library has validated it. @type {Pass | null} */
  let validRule = null;
  const getNextSteps = () => validRule && appendStep(validRule, getPassField("steps").maximum ?? 1);
  stepButton.onclick = () => applyEdit({ steps: getNextSteps() ?? state.steps });
  backButton.onclick = () => applyEdit({ steps: removeLastStep() });
  clearButton.onclick = () => applyEdit({ steps: [] });
  getElement("keep-steps").onclick = addStepsToRecipe;

  function updateButtons() {
    const count = countSteps(state.steps);
    getElement("step-count").textContent = count ? `${count} ${count > 1 ? "steps" : "step"}` : "";
    stepButton.disabled = (getNextSteps()?.length ?? Infinity) > (passes?.max_length ?? 0);
    for (const button of [backButton, clearButton]) button.disabled = count === 0;
    getElement("keep-steps").hidden = !state.recipe.passes;
  }
  watchState(["steps", "recipe"], updateButtons);

  const errors = new ErrorDisplay(form.element);
  watchState(["rule"], async () => {
    form.show(state.rule);
    const result = await normalizePasses([state.rule]).catch((/** @type {Error} */ error) => error);
    validRule = result instanceof Error ? null : result[0];
    // The library names the rule by its path in a recipe.
    const message = result instanceof Error && result.message.replace("passes.0.", "");
    errors.show(message ? new Error(message) : null);
    updateButtons();
  });
}
