// Sends jobs to a worker, and resolves their results.

/** @import { JOBS } from "./jobs.js" */

import { LibraryError } from "./library.js";

/** How long a job may keep running after its result becomes outdated. */
const OUTDATED_JOB_TIMEOUT_MS = 1500;

/** The rejection of a job whose worker was terminated. */
export class JobCancelledError extends Error {}

let pendingJobCount = 0;

/** @param {number} change */
function addPendingJobs(change) {
  pendingJobCount += change;
  document.documentElement.toggleAttribute("data-busy", pendingJobCount > 0);
}

export class WorkerClient {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ resolve: (result: any) => void, reject: (error: Error) => void }[]} */
  #pending = [];

  /**
   * @template {keyof typeof JOBS} Job
   * @param {Job} job
   * @param {Parameters<(typeof JOBS)[Job]>[1]} input
   * @returns {Promise<Awaited<ReturnType<(typeof JOBS)[Job]>>>}
   */
  run(job, input) {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ job, input });
    addPendingJobs(1);
    const result = new Promise((resolve, reject) => this.#pending.push({ resolve, reject }));
    return result.finally(() => addPendingJobs(-1));
  }

  /**
   * Returns a function that runs `task`, or runs it once more when it ends. So a moving slider
   * builds no backlog, and a long job that is out of date does not hold up the next.
   * @param {(isOutdated: () => boolean) => Promise<void>} task
   */
  createCoalescingRunner(task) {
    let [isRunning, isRerunRequested, timer] = [false, false, 0];
    return async () => {
      isRerunRequested = true;
      if (isRunning) {
        timer ||= setTimeout(() => this.stop(), OUTDATED_JOB_TIMEOUT_MS);
        return;
      }
      isRunning = true;
      while (isRerunRequested) {
        isRerunRequested = false;
        await task(() => isRerunRequested).catch(
          (error) => error instanceof JobCancelledError || reportError(error),
        );
        clearTimeout(timer);
        timer = 0;
      }
      isRunning = false;
    };
  }

  #startWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop(new Error("The page could not start its worker."));
    worker.onmessage = ({ data: { result, error, trapped } }) => {
      if (trapped) this.stop(new Error(`The library stopped: ${error.message}`));
      else if (error) this.#pending.shift()?.reject(new LibraryError(error.status, error.message));
      else this.#pending.shift()?.resolve(result);
    };
    return worker;
  }

  /** Terminates the worker and rejects its jobs. The next job starts another. @param {Error} reason */
  stop(reason = new JobCancelledError()) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#pending.splice(0)) reject(reason);
  }
}

/** For short jobs, which should never wait behind a build. */
export const validationWorker = new WorkerClient();

/**
 * Validates a recipe and fills in its defaults. A text seed stays text, though the library would
 * return its hash.
 * @param {object | string} recipe An object, or JSON.
 * @returns {Promise<import("../types.js").Recipe>}
 */
export async function normalizeRecipe(recipe) {
  const json = typeof recipe === "string" ? recipe : JSON.stringify(recipe);
  const normalized = JSON.parse(await validationWorker.run("normalizeRecipe", json));
  const { seed } = JSON.parse(json);
  return typeof seed === "string" ? { ...normalized, seed } : normalized;
}

/** Validates passes and fills in their defaults. @param {unknown} passes */
export async function normalizePasses(passes) {
  const recipe = await normalizeRecipe({ preset: "cave", passes });
  return /** @type {import("../types.js").Pass[]} */ (recipe.passes);
}
