// This build beside another one, in turn in one Node. The best round of each counts, since noise only adds time.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../scripts/shell.mjs";
import { csv } from "./csv.mjs";

/** @typedef {typeof import("../dist/library.mjs")} Library */

const table = csv(50_000);
const FULL_BATCH = { components: 3, hiddenUnits: [20], batchSize: 1024, jitter: 0, epochs: 1e7, seed: 1 };

/** @type {Record<string, (md: Library) => () => unknown>} Each sets some work up, and gives what is timed. */
const WORK = {
  "1,000 full-batch steps": (md) => {
    const trainer = new md.Trainer(md.example("inverse-sinusoid", { points: 1024, seed: 1 }), FULL_BATCH);
    return () => trainer.step(1000);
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
  const builds = libraries.map((md) => ({ run: prepare(md), best: Infinity }));
  for (let round = 0; round < 7; round++)
    for (const build of builds) {
      const start = performance.now();
      await build.run();
      build.best = Math.min(build.best, performance.now() - start);
    }
  const [ours = 0, theirs = 0] = builds.map(({ best }) => +best.toFixed(1));
  rows.push({
    work: name,
    "this (ms)": ours,
    "baseline (ms)": theirs,
    "times as fast": +(theirs / ours).toFixed(2),
  });
}
console.log("\nBeside $BASELINE, in Node");
console.table(rows);
