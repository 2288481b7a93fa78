// Where `cargo xtask test gamemaker` puts the package and the sample. All run from the repository root.

import { join, resolve } from "node:path";

export const OUTPUT_DIRECTORY = resolve("target/scratch/gamemaker");
export const SAMPLE = join(OUTPUT_DIRECTORY, "sample");
export const SAMPLE_PROJECT = join(SAMPLE, "TilewrightSample.yyp");
