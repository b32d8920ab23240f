// The test log-likelihood of `fit` with default options, on the data sets that docs/performance.md lists.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fit, init, readTable } from "../dist/mixture-density.mjs";

const SPLITS = 5;

/** With no columns named, the last is the target and the others are inputs. */
const SETS = [
  { file: "concrete.txt" },
  { file: "energy.txt" },
  { file: "yacht.txt" },
  { file: "power-plant.txt" },
  { file: "mcycle.csv", x: ["times"], t: ["accel"] },
  { file: "faithful.csv", x: ["waiting"], t: ["eruptions"] },
  { file: "freeway.csv", x: ["flow"], t: ["speed"] },
];

/**
 * Says whether row n is a test row: as line `split` of the file's .splits has it, or else every fifth.
 * @param {string} path
 * @param {number} split
 * @returns {(n: number) => boolean}
 */
function testRows(path, split) {
  const list = path.replace(/\.\w+$/, ".splits");
  if (!existsSync(list)) return (n) => n % SPLITS === split;
  const rows = new Set(readFileSync(list, "utf8").split("\n")[split]?.match(/\d+/g)?.map(Number));
  return (n) => rows.has(n);
}

await init();
const results = [];
for (const { file, x, t } of SETS) {
  const path = join(process.argv[2] ?? "", file);
  if (!existsSync(path)) {
    console.error(`${path} is not there, and is left out.`);
    continue;
  }
  const table = readTable(readFileSync(path, "utf8"));
  const names = table.columns.map(({ name }) => name);
  const data = table.select({ x: x ?? names.slice(0, -1), t: t ?? names.slice(-1) });
  let [sum, slowest] = [0, 0];
  for (let split = 0; split < SPLITS; split++) {
    const isTest = testRows(path, split);
    /** @param {boolean} side */
    const part = (side) => {
      /** @param {unknown} rows */
      const take = (rows) => /** @type {number[]} */ (rows).filter((_, n) => isTest(n) === side);
      return { x: take(data.x), t: take(data.t) };
    };
    const start = performance.now();
    const model = await fit(part(false), { seed: split });
    slowest = Math.max(slowest, performance.now() - start);
    sum -= model.nll(part(true));
  }
  results.push({
    file,
    "log-likelihood": +(sum / SPLITS).toFixed(2),
    "slowest fit (s)": +(slowest / 1000).toFixed(1),
  });
}
console.table(results);
process.exitCode = results.length > 0 ? 0 : 1;
