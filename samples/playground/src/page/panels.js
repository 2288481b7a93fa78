// Shows the panels for a level or for a world, and the selected tool.

import { formatLabel } from "../labels.js";
import { isWorld } from "../presets.js";
import { state, updateState, watchState } from "../state.js";
import { createRadioGroup, getElement } from "./dom.js";

const TOOLS = ["seeds", "automaton", "tiles"];

export function initPanels() {
  const options = TOOLS.map((value) => ({ value, content: [formatLabel(value)] }));
  const showChoice = createRadioGroup(getElement("tools"), options, (tool) =>
    updateState({ tool }),
  );
  watchState(["tool"], () => {
    showChoice(state.tool);
    for (const tool of TOOLS) getElement(`${tool}-tool`).hidden = tool !== state.tool;
  });
  watchState(["recipe"], () => {
    document.body.dataset.kind = isWorld(state.recipe) ? "world" : "level";
    if (isWorld(state.recipe)) updateState({ tool: "seeds" });
  });
}
