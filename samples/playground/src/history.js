// Undo and redo. Every change to the recipe, the automaton tool or the tile sheet goes through here.

/** @import { State } from "./state.js" */
/** @import { Recipe } from "./types.js" */

/**
 * @typedef {Pick<State, "recipe" | "stage" | "steps" | "rule" | "art">} Snapshot
 * @typedef {string | object | null} EditGroup Consecutive edits of one group share an undo entry.
 *   A string is a control's path, and expires. An object is a brush stroke, and does not.
 */

import { getElement } from "./page/dom.js";
import { dismissFailureNotice } from "./page/messages.js";
import { state, updateState } from "./state.js";

/** A longer pause in typing starts a new undo entry. */
const TYPING_TIMEOUT_MS = 800;

/** Snapshots share all unchanged values, so the stacks need no limit. @type {Snapshot[]} */
const undoStack = [];
/** @type {Snapshot[]} */
let redoStack = [];
/** @type {{ group: EditGroup, time: number, discardedRedoStack: Snapshot[] } | null} */
let lastEdit = null;

/** @returns {Snapshot} */
function takeSnapshot() {
  const { recipe, stage, steps, rule, art } = state;
  return { recipe, stage, steps, rule, art };
}

/** Whether two snapshots differ by more than the displayed stage. @param {Snapshot[]} snapshots */
function haveDifferentContent(...snapshots) {
  const [first, second] = snapshots.map((snapshot) => JSON.stringify({ ...snapshot, stage: "" }));
  return first !== second || snapshots[0].art.file !== snapshots[1].art.file;
}

/** @param {EditGroup} group */
function continuesLastEdit(group) {
  if (!group || group !== lastEdit?.group) return false;
  const isDragging = typeof group === "object" || document.querySelector("input:active") !== null;
  return isDragging || performance.now() - lastEdit.time < TYPING_TIMEOUT_MS;
}

/** Updates the state, as an undoable edit. @param {Partial<State>} changes @param {EditGroup} group */
export function applyEdit(changes, group = null) {
  const before = takeSnapshot();
  updateState(changes);
  if (!haveDifferentContent(before, takeSnapshot())) return;
  if (!lastEdit || !continuesLastEdit(group)) {
    undoStack.push(before);
    lastEdit = { group, time: 0, discardedRedoStack: redoStack };
    redoStack = [];
  }
  lastEdit.time = performance.now();
  dismissFailureNotice();
  updateButtons();
}

/** Reverts the edits of `group`, if it is the latest, as if never made. @param {object} group */
export function cancelEdit(group) {
  if (lastEdit?.group !== group) return;
  redoStack = lastEdit.discardedRedoStack;
  restoreSnapshot(undoStack, []);
}

/** @param {string} key @param {unknown} value @param {EditGroup} [group] */
export function changeSetting(key, value, group) {
  applyEdit({ recipe: { ...state.recipe, [key]: value } }, group);
}

/** Replaces the recipe, and resets what depended on the previous one. @param {Recipe} recipe */
export function openRecipe(recipe) {
  applyEdit({ recipe, camera: null, stage: "", steps: [] });
}

/** @param {Snapshot[]} source @param {Snapshot[]} destination Receives the current snapshot. */
function restoreSnapshot(source, destination) {
  const snapshot = source.pop();
  if (!snapshot) return;
  destination.push(takeSnapshot());
  lastEdit = null;
  const camera = snapshot.recipe.preset === state.recipe.preset ? state.camera : null;
  updateState({ ...snapshot, camera });
  dismissFailureNotice();
  updateButtons();
}

const undo = () => restoreSnapshot(undoStack, redoStack);
const redo = () => restoreSnapshot(redoStack, undoStack);

function updateButtons() {
  getElement("undo", HTMLButtonElement).disabled = undoStack.length === 0;
  getElement("redo", HTMLButtonElement).disabled = redoStack.length === 0;
}

/** Also replaces the undo of text boxes, whose edits are in this history. @param {KeyboardEvent} event */
function handleKeyDown(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  // On a non-Latin layout, shortcuts follow the physical key.
  const key = /^[ -~]$/.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (key !== "Z" && key !== "Y") return;
  event.preventDefault();
  (key === "Y" || event.shiftKey ? redo : undo)();
}

export function initHistory() {
  getElement("undo").onclick = undo;
  getElement("redo").onclick = redo;
  addEventListener("keydown", handleKeyDown);
  // Releasing a slider, leaving a text box and using any other control each complete an edit.
  for (const type of ["change", "click"]) {
    addEventListener(type, () => {
      if (typeof lastEdit?.group === "string") lastEdit = null;
    });
  }
}
