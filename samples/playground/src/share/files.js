// Imports recipes and tile sheets, and exports recipes.

import { resolveDisplayedRecipe } from "../displayed-recipe.js";
import { normalizeRecipe } from "../engine/worker-client.js";
import { openRecipe } from "../history.js";
import { useSheet } from "../level/sheet-tool.js";
import { createElement, getElement } from "../page/dom.js";
import { showFailureNotice, showNotice } from "../page/messages.js";
import { isWorld } from "../presets.js";
import { state } from "../state.js";

/** The limit of tw_generator_from_json(). */
const MAX_RECIPE_BYTES = 32 << 20;
const MAX_FILE_NAME_LENGTH = 64;

/**
 * Unlike File.text(), FileReader also decodes the UTF-16 that PowerShell saves.
 * @param {File} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** Returns the recipe inside a map that the command exported, or else `json`. @param {string} json */
function unwrapRecipe(json) {
  try {
    const { preset, recipe } = JSON.parse(json);
    return !preset && recipe ? JSON.stringify(recipe) : json;
  } catch {
    // The library describes the syntax error.
    return json;
  }
}

/** @param {File} file */
async function importRecipe(file) {
  try {
    if (file.size > MAX_RECIPE_BYTES) throw new Error("a recipe has at most 32 MiB");
    openRecipe(await normalizeRecipe(unwrapRecipe(await readText(file))));
    showNotice(`Opened ${file.name}`);
  } catch (error) {
    showFailureNotice(`${file.name} cannot be opened`, error);
  }
}

async function exportRecipe() {
  try {
    const { recipe, stepsError } = await resolveDisplayedRecipe();
    const json = JSON.stringify(recipe, null, 2);
    const name = `${recipe.preset}-${recipe.seed.replace(/[^\p{L}\p{N}-]+/gu, "_")}`;
    const href = URL.createObjectURL(new Blob([json, "\n"], { type: "application/json" }));
    createElement("a", { href, download: `${name.slice(0, MAX_FILE_NAME_LENGTH)}.json` }).click();
    if (stepsError) showNotice("Exported without the automaton's steps.");
    URL.revokeObjectURL(href);
  } catch (error) {
    showFailureNotice("The recipe cannot be exported", error);
  }
}

/** @param {File} file */
function openDroppedFile(file) {
  if (!file.type.startsWith("image/")) importRecipe(file);
  else if (isWorld(state.recipe)) showNotice("Tile sheets are for caves and dungeons.");
  else useSheet(file);
}

/** Makes a button open its file input. @param {string} id @param {(file: File) => void} open */
function bindFileInput(id, open) {
  const input = getElement(`${id}-file`, HTMLInputElement);
  getElement(id).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0]);
    // Otherwise, selecting the same file again would fire no event.
    input.value = "";
  };
}

export function initFileActions() {
  getElement("export").onclick = exportRecipe;
  bindFileInput("import", importRecipe);
  bindFileInput("own-sheet", useSheet);

  const { body } = document;
  body.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    body.classList.add("dropping");
  };
  body.ondragleave = () => body.classList.remove("dropping");
  body.ondrop = (event) => {
    body.classList.remove("dropping");
    for (const file of event.dataTransfer?.files ?? []) {
      event.preventDefault();
      openDroppedFile(file);
    }
  };
}
