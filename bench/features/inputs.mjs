// The inputs that every interface is timed on. None is an example of the library's, so no default was tuned to them.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { init, simulate } from "../../dist/library.mjs";

/** The rows to fit, and the rows to ask about. */
export const SIZES = { small: [500, 100], large: [100_000, 10_000] };

/** One input and one target, with up to four answers. */
const SWING = "t = uniform(0, 3); x = t * sin(3*t) + normal(0, 0.1)";
/** Two inputs, and three bounded targets of which two are correlated. */
const SENSOR = `t1 = uniform(0, 2); t2 = uniform(-1, 1); t3 = uniform(0, 1)
x1 = t1 * cos(3*t2) + normal(0, 0.05); x2 = t1 + t3 + normal(0, 0.1)`;
const DELIVERIES = `x1 = exp(normal(1, 0.6)); x2 = floor(uniform(0, 30)); x3 = floor(uniform(0, 700)); x4 = uniform(0, 1)
t = (10 + 4*x1 + x2/3) * choice(1, 1, 1, 2) * exp(normal(0, 0.15))`;

/** @type {(formula: string, points: number) => number[][]} */
function rowsOf(formula, points) {
  const { x, t } = /** @type {{ x: number[][], t: number[][] }} */ (simulate(formula, { points, seed: 5 }));
  return x.map((row, n) => [row, t[n] ?? []].flat());
}

/** A number with gaps, a category, a date, and a skewed target. @param {number[]} row */
const delivery = ([km = 0, depot, day = 0, gap = 0, minutes = 0]) => [
  gap < 0.03 ? "" : km.toFixed(2),
  `depot ${depot}`,
  new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10),
  minutes.toFixed(1),
];

/**
 * Writes sensor.txt, which is a formula, and three tables such as swing-small.csv in each size.
 * @param {string} folder
 */
export async function writeInputs(folder) {
  await init();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "sensor.txt"), SENSOR);
  for (const [size, [points = 0]] of Object.entries(SIZES)) {
    const tables = {
      swing: [["x", "t"], ...rowsOf(SWING, points)],
      sensor: [["x1", "x2", "t1", "t2", "t3"], ...rowsOf(SENSOR, points)],
      deliveries: [["km", "depot", "day", "minutes"], ...rowsOf(DELIVERIES, points).map(delivery)],
    };
    for (const [name, rows] of Object.entries(tables))
      writeFileSync(join(folder, `${name}-${size}.csv`), rows.join("\n"));
  }
}
