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

/** @param {number} count */
const draws = (count) => Array.from({ length: count }, Math.random);
/** @param {number[]} values */
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** @type {(make: (md: Library) => Parameters<Library["fit"]>[0]) => (md: Library) => () => unknown} */
const fitOf = (make) => {
  /** @type {ReturnType<typeof make> | undefined} Both builds get the same points. */
  let data;
  return (md) => {
    data ??= make(md);
    const same = data;
    let seed = 0;
    return () => md.fit(same, { seed: ++seed });
  };
};

/** @type {(rows: number, numbers: number, categories: number) => (md: Library) => () => unknown} */
const fitTableOf = (rows, numbers, categories) => {
  const table = Array.from({ length: rows }, () => {
    const [x, levels] = [draws(numbers), draws(categories).map((u) => Math.floor(8 * u))];
    const t = Math.exp(sum(x.slice(0, 2)) ** 2 / 2 + Number(levels[0]) / 8 + sum(draws(2)));
    const cells = [...x, ...levels.map((level) => `level ${level}`)];
    return { ...Object.fromEntries(cells.map((cell, k) => [`x${k}`, cell])), t };
  });
  return (md) => {
    let seed = 0;
    return () => md.fitTable(table, { t: "t", seed: ++seed });
  };
};

/** @type {Record<string, (md: Library) => () => unknown>} Each sets some work up, and gives what is timed. */
const WORK = {
  "200 full-batch steps": (md) => {
    const trainer = new md.Trainer(md.example("inverse-sinusoid", { points: 1024, seed: 1 }), FULL_BATCH);
    return () => trainer.step(200);
  },
  "readTable, 4 MB": (md) => () => md.readTable(table),
  "fit, sinusoid, 100": fitOf((md) => md.example("inverse-sinusoid", { points: 100, seed: 1 })),
  "fit, sinusoid, 1,000": fitOf((md) => md.example("inverse-sinusoid", { seed: 1 })),
  "fit, sinusoid, 100,000": fitOf((md) => md.example("inverse-sinusoid", { points: 100_000, seed: 1 })),
  "fit, two moons with bounds, 1,000": fitOf((md) => md.example("two-moons", { seed: 1 })),
  "fit, 6 bounded targets, 1,000": fitOf(() => {
    const t = Array.from({ length: 1000 }, () => draws(6));
    return { x: t.map((row) => sum(row) + sum(draws(1))), t, bounds: draws(6).map(() => [0, 1]) };
  }),
  "fit, 200 inputs, 5,000": fitOf(() => {
    const x = Array.from({ length: 5000 }, () => draws(200));
    return { x, t: x.map((row) => sum(row) + sum(draws(12))) };
  }),
  "fitTable, 3 inputs, 60": fitTableOf(60, 2, 1),
  "fitTable, 10 inputs, 2,000": fitTableOf(2000, 7, 3),
  "fitTable, 10 inputs, 100,000": fitTableOf(100_000, 7, 3),
  "fitTable, 70 inputs, 1,000": fitTableOf(1000, 30, 40),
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
