// The timeline: selects or plays the stages of a build.

/** @import { Level } from "../engine/level-jobs.js" */

import { applyEdit, changeSetting } from "../history.js";
import { formatLabel } from "../labels.js";
import {
  createElement,
  createRadioGroup,
  getElement,
  parseInlineCode,
  showBitmap,
} from "../page/dom.js";
import { state, updateState, watchState } from "../state.js";

const STAGE_MS = 700;

/** @type {string[]} */
let stageNames = [];
/** @type {HTMLCanvasElement[]} */
let canvases = [];
/** @type {(name: string) => void} */
let showChoice = () => {};
let timer = 0;

/** @param {string} stage */
function selectStage(stage) {
  applyEdit({ stage, steps: [] });
}

function pause() {
  clearInterval(timer);
  timer = 0;
  getElement("play").ariaPressed = "false";
}

function play() {
  const advance = () => {
    const next = (stageNames.indexOf(state.stage) + 1) % stageNames.length;
    if (next === stageNames.length - 1) pause();
    selectStage(stageNames[next]);
  };
  timer = setInterval(advance, STAGE_MS);
  getElement("play").ariaPressed = "true";
  advance();
}

/** @param {Level} level */
export function showStages({ stages, stageIndex: index, stepCount, stepsError }) {
  const gallery = getElement("stages");
  // The buttons are reused while the names are unchanged, to keep the keyboard focus.
  if (String(stageNames) !== String(stages.map(({ name }) => name))) {
    stageNames = stages.map(({ name }) => name);
    canvases = stageNames.map(() => createElement("canvas", { width: 1, height: 1 }));
    const options = stageNames.map((value, stageIndex) => ({
      value,
      content: [
        canvases[stageIndex],
        createElement("span", { title: value }, formatLabel(value).replace(/.*, step/, "Step")),
      ],
    }));
    showChoice = createRadioGroup(gallery, options, (stage) => {
      pause();
      selectStage(stage);
    });
  }
  for (const [stageIndex, { bitmap }] of stages.entries()) showBitmap(canvases[stageIndex], bitmap);

  const { name, help } = stages[index];
  showChoice(stageNames.includes(state.stage) ? state.stage : name);
  const steps = `${stepCount} ${stepCount === 1 ? "step" : "steps"}`;
  getElement("stage-name").textContent = formatLabel(name) + (stepCount ? ` + ${steps}` : "");
  const stepsHelp = stepsError
    ? `A preview only, which is not exported: ${stepsError}.`
    : "Built with these steps in `passes`, as it is exported.";
  getElement("stage-help").replaceChildren(...parseInlineCode(stepCount ? stepsHelp : help));
  const { offsetLeft, offsetWidth } = /** @type {HTMLElement} */ (gallery.children[index]);
  gallery.scrollLeft = offsetLeft + (offsetWidth - gallery.clientWidth) / 2;
}

export function initTimeline() {
  getElement("play").onclick = () => (timer ? pause() : play());

  const mark = getElement("mark-changes", HTMLInputElement);
  mark.onchange = () => updateState({ markChanges: mark.checked });
  watchState(["markChanges"], () => Object.assign(mark, { checked: state.markChanges }));

  const spiky = getElement("spiky", HTMLInputElement);
  spiky.onchange = () => changeSetting("spiky", spiky.checked);
  watchState(["recipe"], () => {
    getElement("spiky-label").hidden = !("spiky" in state.recipe);
    spiky.checked = state.recipe.spiky;
  });
}
