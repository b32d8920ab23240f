// This build beside another one, in turn in one Node. The machine's speed drifts, so each round gives a ratio.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../scripts/shell.mjs";
import { csv } from "./csv.mjs";
import { median } from "./median.mjs";

/** @typedef {typeof import("../dist/library.mjs")} Library */

const SECONDS = 12;
const table = csv(50_000);
const FULL_BATCH = { components: 3, hiddenUnits: [20], batchSize: 1024, jitter: 0, epochs: 1e7, seed: 1 };

/** @type {Record<string, (md: Library) => () => unknown>} Each sets some work up, and gives what is timed. */
const WORK = {
  "200 full-batch steps": (md) => {
    const trainer = new md.Trainer(md.example("inverse-sinusoid", { points: 1024, seed: 1 }), FULL_BATCH);
    return () => trainer.step(200);
  },
  "readTable, 4 MB": (md) => () => md.readTable(table),
  "fit, 1,000 points": (md) => {
    const data = md.example("inverse-sinusoid", { seed: 1 });
    return () => md.fit(data, { seed: 1 });
  },
};

/** @type {Library[]} */
const libraries = await Promise.all(
  [ROOT, process.argv[2] ?? ""].map((root) => import(`${pathToFileURL(join(root, "dist/library.mjs"))}`)),
);
for (const md of libraries) await md.init();
const rows = [];
for (const [name, prepare] of Object.entries(WORK)) {
  const builds = libraries.map((md) => ({ run: prepare(md), times: /** @type {number[]} */ ([]) }));
  for (const end = performance.now() + 1000 * SECONDS; performance.now() < end; )
    for (const { run, times } of builds) {
      const start = performance.now();
      await run();
      times.push(performance.now() - start);
    }
  const [ours = [], theirs = []] = builds.map(({ times }) => times);
  rows.push({
    work: name,
    "this (ms)": +median(ours).toFixed(1),
    "baseline (ms)": +median(theirs).toFixed(1),
    "times as fast": +median(ours.map((time, round) => Number(theirs[round]) / time)).toFixed(2),
  });
}
console.log("\nBeside $BASELINE, in Node");
console.table(rows);
