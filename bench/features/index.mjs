// Times each feature once through each interface, on a small and a large input. Arguments choose among the interfaces.

import { join } from "node:path";
import { output, ROOT } from "../../scripts/shell.mjs";
import { python } from "../python.mjs";
import { SIZES, writeInputs } from "./inputs.mjs";
import { library } from "./library.mjs";
import { tag } from "./tag.mjs";

/**
 * @typedef {{ folder: string, size: string, points: number, asked: number }} Input
 * @typedef {(job: string, milliseconds: number, longestTask?: number) => void} Report
 * @typedef {(input: Input, report: Report) => Promise<void>} Interface
 */

/** @param {Input} input */
const words = (input) => Object.values(input).map(String);

/** @type {Record<string, Interface>} */
const INTERFACES = {
  tag,
  JavaScript: library,
  async Rust(input, report) {
    const lines = output(["cargo", "bench", "--quiet", "--bench", "features", "--", ...words(input)]);
    for (const [job, time] of lines.split("\n").map((line) => JSON.parse(line))) report(job, time);
  },
  async Python(input, report) {
    for (const [job, time] of python(["bench/features/notebook.py", ...words(input)])) report(job, time);
  },
};

const folder = join(ROOT, "build/bench-inputs");
const only = process.argv.slice(2);
await writeInputs(folder);
for (const [name, measure] of Object.entries(INTERFACES)) {
  if (only.length > 0 && !only.includes(name)) continue;
  /** @type {Record<string, Record<string, number>>} */
  const table = {};
  for (const [size, [points = 0, asked = 0]] of Object.entries(SIZES))
    await measure({ folder, size, points, asked }, (job, milliseconds, longestTask) => {
      const stall = longestTask && { [`${size}, longest task`]: longestTask };
      table[job] = { ...table[job], [size]: +milliseconds.toPrecision(2), ...(stall || {}) };
    });
  console.log(`\n${name}, in milliseconds`);
  console.table(table);
}
