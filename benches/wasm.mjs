// The C API in the wasm file that is the first argument, with results copied out to JavaScript.

import { readFileSync } from "node:fs";
import { Library } from "../samples/playground/src/engine/library.js";

const library = await Library.load(readFileSync(process.argv[2]));

/**
 * Prints a job's best time.
 * @param {string} name @param {number} cells @param {() => void} job
 */
function report(name, cells, job) {
  let best = Infinity;
  for (const end = performance.now() + 500; performance.now() < end; ) {
    const start = performance.now();
    job();
    best = Math.min(best, performance.now() - start);
  }
  console.log(`  ${name.padEnd(44)} ${((best * 1e6) / cells).toFixed(3).padStart(8)} ns`);
}

/** @param {object} recipe */
const generator = (recipe) => library.readValue("tw_generator_from_json", JSON.stringify(recipe));

console.log("\nWebAssembly on Node.js, per cell");
for (const [width, height] of [
  [80, 21],
  [1001, 777],
]) {
  const [size, cells] = [`${width} x ${height}`, width * height];
  for (const preset of ["cave", "mines", "bsp"]) {
    const seeds = Array.from({ length: Math.ceil(2e5 / cells) }, (_, seed) => seed);
    const generators = seeds.map((seed) => generator({ preset, seed, width, height }));
    report(`${preset}, ${size}`, cells * seeds.length, () => {
      for (const id of generators)
        library.call("tw_map_free", library.readValue("tw_dungeon_build", id));
    });
  }
  const map = library.readValue("tw_dungeon_build", generator({ preset: "cave", width, height }));
  const [masks, dayAndNight] = [new Uint8Array(cells), Uint32Array.of(0x1c8, 0x1d8, 1, 1, 0)];
  report(`masks, ${size}`, cells, () => library.call("tw_autotile_masks", map, 1, masks, cells));
  report(`any rule, ${size}`, 10 * cells, () => library.call("tw_ca_step", map, dayAndNight, 10));
}

const world = library.readValue("tw_world_open", generator({ preset: "world" }));
const [rect, tiles] = [Int32Array.of(0, 5200, 1001, 777), new BigUint64Array(1001 * 777)];
report("new world tiles, 1001 x 777", 4 * tiles.length, () => {
  for (let read = 0; read < 4; read++) {
    rect[0] += 3000;
    rect[1] += 170;
    library.call("tw_world_read", world, rect, tiles, tiles.length);
  }
});
