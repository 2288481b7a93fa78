// Connects the settings editor to the page's recipe and its errors.

import { normalizeRecipe } from "../engine/worker-client.js";
import { applyEdit, openRecipe } from "../history.js";
import { getElement, parseInlineCode } from "../page/dom.js";
import { state, watchState } from "../state.js";
import { getByKey } from "./dotted-key.js";
import { ErrorDisplay } from "./errors.js";
import { createSettingsEditor } from "./settings-editor.js";

/** Whether the setting at `key` has changed since the recipe last generated. @param {string} key */
function isModified(key) {
  const { recipe, verifiedRecipe } = state;
  const [current, verified] = [recipe, verifiedRecipe].map((root) =>
    JSON.stringify(getByKey(root, key)),
  );
  return recipe.preset === verifiedRecipe?.preset && current !== verified;
}

export function initRecipeForm() {
  const errors = new ErrorDisplay(getElement("settings"));
  const showFieldError = () => errors.show(state.error, isModified);
  const editor = createSettingsEditor({
    // The timeline always records stages.
    hiddenKeys: ["stages"],
    onChange: (recipe, key) => applyEdit({ recipe }, key),
    onRender: showFieldError,
  });
  getElement("settings").append(editor.element);
  watchState(["recipe"], () => editor.show(state.recipe));

  watchState(["error"], () => {
    showFieldError();
    getElement("failure").replaceChildren(
      ...(state.error ? parseInlineCode(state.error.message) : []),
    );
  });

  getElement("reset").onclick = async () => {
    const { preset, seed } = state.recipe;
    openRecipe({ ...(await normalizeRecipe({ preset })), seed });
  };
}
