// The page's state. Each module updates it, and watches the keys that it displays.

/** @import { Art, Pass, Point, Recipe } from "./types.js" */
/** @typedef {Point & { zoom: number }} Camera The center cell, and the CSS pixels per cell. */

export const VIEWS = ["art", "cells", "rooms", "distance"];

export const INITIAL_STATE = {
  /** May hold invalid values, as the user typed them. @type {Recipe} */
  recipe: { preset: "cave", seed: "7" },
  /** The last value of `recipe` that generated successfully. @type {Recipe | null} */
  verifiedRecipe: null,
  /** Why `recipe` cannot be displayed. @type {Error | null} */
  error: null,
  /** Null fits a level to the canvas, or centers a world's start. @type {Camera | null} */
  camera: null,
  view: VIEWS[0],
  layer: "terrain",
  /** The visible tab of the tools panel. */
  tool: "seeds",
  /** A name that the build lacks selects the finished level. */
  stage: "",
  markChanges: true,
  /** The rule in the automaton tool. @type {Pass} */
  rule: { rule: "B5678/S45678", steps: 1, alive: "wall", edge: "wall", order: "at_once" },
  /** The automaton steps run on `stage` that are not yet in `recipe.passes`. @type {Pass[]} */
  steps: [],
  brush: { brush: "off", size: 3 },
  /** An empty `style` is chosen from the recipe. @type {Art} */
  art: { order: "godot", style: "", file: null, tile_size: 0, floor_tile: -1, terrain: "wall" },
};

/** @typedef {typeof INITIAL_STATE} State */

/** @type {Readonly<State>} */
export const state = { ...INITIAL_STATE };

/** @type {{ keys: (keyof State)[], callback: () => unknown }[]} */
const watchers = [];

/**
 * Changes the state without an undo entry. `applyEdit` in history.js adds one.
 * @param {Partial<State>} changes
 */
export function updateState(changes) {
  const previous = { ...state };
  Object.assign(state, changes);
  const affected = watchers.filter(({ keys }) => keys.some((key) => state[key] !== previous[key]));
  for (const { callback } of affected) callback();
}

/**
 * Calls `callback` now, and after any of `keys` changes.
 * @param {(keyof State)[]} keys
 * @param {() => unknown} callback
 */
export function watchState(keys, callback) {
  watchers.push({ keys, callback });
  callback();
}
