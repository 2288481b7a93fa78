// As digests.c, for the wasm file that is the first argument.

import { readFileSync } from "node:fs";
import { Library } from "../../samples/playground/src/engine/library.js";

const library = await Library.load(readFileSync(process.argv[2]));
// Asking for a digest's length first would generate its map twice.
const digest = Buffer.alloc(512);

let generator = 0;
for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  if (line.startsWith("{")) {
    if (generator) library.call("tw_generator_free", generator);
    generator = library.readValue("tw_generator_from_json", line);
    console.log(line);
  } else {
    const [seed] = line.split(" ");
    library.call("tw_generator_set", generator, "seed", seed);
    library.call("tw_generator_digest", generator, digest, digest.length, 0);
    console.log(seed, digest.toString("utf8", 0, digest.indexOf(0)));
  }
}
