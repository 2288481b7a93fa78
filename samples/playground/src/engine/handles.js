// Tracks the library handles that a job creates, to free them when it ends.

/** @import { Library, Argument } from "./library.js" */

export class Handles {
  /** @type {[string, number][]} */
  #owned = [];

  /** @param {Library} library */
  constructor(library) {
    this.library = library;
  }

  /**
   * Calls a function that creates an object.
   * @param {"generator" | "map" | "world" | "tileset"} kind
   * @param {string} name
   * @param {Argument[]} args
   */
  create(kind, name, ...args) {
    /** @type {number} */
    const handle = this.library.readValue(name, ...args);
    this.#owned.push([kind, handle]);
    return handle;
  }

  /** @param {object} recipe */
  createGenerator(recipe) {
    return this.create("generator", "tw_generator_from_json", JSON.stringify(recipe));
  }

  free() {
    for (const [kind, handle] of this.#owned.splice(0)) {
      this.library.call(`tw_${kind}_free`, handle);
    }
  }
}
