// Runs jobs, one after another, off the page's main thread.

import { findBitmaps } from "./bitmaps.js";
import { Handles } from "./handles.js";
import { JOBS } from "./jobs.js";
import { Library, LibraryError } from "./library.js";

const libraryPromise = fetch(new URL("../../tilewright.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then(Library.load);

/** @param {{ job: keyof typeof JOBS, input: never }} request */
async function runJob({ job, input }) {
  try {
    const handles = new Handles(await libraryPromise);
    const run = async () => JOBS[job](handles, input);
    const result = await run().finally(() => handles.free());
    postMessage({ result }, { transfer: findBitmaps(result) });
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const status = error instanceof LibraryError ? error.status : 0;
    postMessage({ error: { status, message }, trapped: error instanceof WebAssembly.RuntimeError });
  }
}

let queue = Promise.resolve();
addEventListener("message", ({ data }) => {
  queue = queue.then(() => runJob(data));
});
