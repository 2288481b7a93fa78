// An LRU cache of square patches of a world's map, which a pool of workers renders.

/** @import { Point, Recipe, Rect, Size } from "../types.js" */

/**
 * @typedef {{ recipe: Recipe, layer: string }} PatchSource What a patch shows.
 * @typedef {{ key: string, rect: Rect, scale: number }} PatchBounds `scale` is tiles per pixel.
 * @typedef {PatchBounds & { source: PatchSource, bitmap: ImageBitmap, caves: Point[] }} Patch
 */

import { WorkerClient } from "../engine/worker-client.js";

const PATCH_PIXELS = 256;
const MAX_PATCHES = 400;
const MAX_WORKERS = 4;

/**
 * The patch spans on one axis that intersect a view. The last one is clipped at the seam, so that
 * every period has the same spans.
 * @param {number} from @param {number} length @param {number} side @param {number} period
 */
function listSpans(from, length, side, period) {
  /** @type {Map<number, number>} */
  const spans = new Map();
  for (let position = Math.floor(from); position < from + Math.min(length, period + side); ) {
    const wrapped = wrap(position, period);
    const start = wrapped - (wrapped % side);
    const size = Math.min(side, period - start);
    spans.set(start, size);
    position += start + size - wrapped;
  }
  return [...spans];
}

/** @param {number} value @param {number} period */
export function wrap(value, period) {
  return value - period * Math.floor(value / period);
}

/**
 * The patches that cover a view.
 * @param {Rect} view
 * @param {number} scale
 * @param {Size} world
 * @returns {PatchBounds[]}
 */
export function listPatchBounds(view, scale, world) {
  const side = PATCH_PIXELS * scale;
  return listSpans(view.y, view.height, side, world.height).flatMap(([y, height]) =>
    listSpans(view.x, view.width, side, world.width).map(([x, width]) => ({
      key: `${scale} ${x} ${y}`,
      rect: { x, y, width, height },
      scale,
    })),
  );
}

export class PatchCache {
  /** Least recently used first. @type {Map<string, Patch>} */
  #cached = new Map();
  /** The patches being rendered. @type {Map<string, PatchSource>} */
  #inFlight = new Map();
  /** @type {{ source: PatchSource, bounds: PatchBounds }[]} */
  #queue = [];
  #idleWorkers = Array.from(
    { length: Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), MAX_WORKERS) },
    () => new WorkerClient(),
  );

  /** @param {() => void} onLoad @param {(error: Error, source: PatchSource) => void} onError */
  constructor(onLoad, onError) {
    this.onLoad = onLoad;
    this.onError = onError;
  }

  /** Includes the patches of earlier sources, which serve as placeholders. */
  listAll() {
    return [...this.#cached.values()];
  }

  /** @param {PatchSource} source @param {PatchBounds} bounds */
  get(source, { key }) {
    const patch = this.#cached.get(key);
    if (patch?.source !== source) return undefined;
    this.#cached.delete(key);
    this.#cached.set(key, patch);
    return patch;
  }

  /** Replaces the queue of patches to render. @param {PatchSource} source @param {PatchBounds[]} requestedBounds */
  request(source, requestedBounds) {
    const isNew = (/** @type {PatchBounds} */ bounds) =>
      !this.get(source, bounds) && this.#inFlight.get(bounds.key) !== source;
    this.#queue = requestedBounds.filter(isNew).map((bounds) => ({ source, bounds }));
    for (const worker of this.#idleWorkers.splice(0)) this.#drainQueue(worker);
  }

  /** @param {(patch: Patch) => boolean} shouldEvict */
  evict(shouldEvict) {
    for (const patch of this.#cached.values()) {
      if (!shouldEvict(patch)) continue;
      patch.bitmap.close();
      this.#cached.delete(patch.key);
    }
  }

  /** @param {WorkerClient} worker */
  async #drainQueue(worker) {
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const { source, bounds } = next;
      this.#inFlight.set(bounds.key, source);
      try {
        const rendered = await worker.run("renderWorldPatch", { ...source, ...bounds });
        this.evict(({ key }) => key === bounds.key || this.#cached.size >= MAX_PATCHES);
        this.#cached.set(bounds.key, { ...bounds, ...rendered, source });
        this.onLoad();
      } catch (error) {
        this.onError(/** @type {Error} */ (error), source);
      }
      if (this.#inFlight.get(bounds.key) === source) this.#inFlight.delete(bounds.key);
    }
    this.#idleWorkers.push(worker);
  }
}
