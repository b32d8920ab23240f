// Default fits of inverse problems, in Node on one core, beside sbi's mixture and spline flow.

import { spawnSync } from "node:child_process";
import { example, fit, init, simulate } from "../dist/library.mjs";

/** @typedef {import("../dist/library.mjs").Data} Data */

const LINE = "x = uniform(-1, 1); t = 2*x + normal(0, 0.3)";
/** @type {[name: string, points: number, reach: number][]} */
const PROBLEMS = [
  ["wave", 1000, 1.42],
  ["spiral", 1000, 1.76],
  ["ring", 1000, -0.35],
  ["two-moons", 1000, -3.1],
  ["two-moons", 10_000, -3.6],
  ["line", 300, 0.31],
];
const SEEDS = [1, 2, 3];

/** @type {(name: string, points: number, seed: number) => Data} */
const draw = (name, points, seed) =>
  name === "line" ? simulate(LINE, { points, seed }) : example(name, { points, seed });

/**
 * What bench/neural_posterior.py reports, if sbi is installed.
 * @param {Data} train
 * @param {Data} test
 * @returns {{ name: string, nll: number, seconds: number }[]}
 */
function peers(train, test) {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const input = JSON.stringify({ train, test });
  const { stdout } = spawnSync(process.env.PYTHON ?? "python3", ["bench/neural_posterior.py"], {
    env,
    input,
  });
  return String(stdout ?? "")
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
}

await init();
const rows = [];
for (const [name, points, reach] of PROBLEMS) {
  const [test, fits] = [draw(name, 10_000, 99), []];
  for (const seed of SEEDS) {
    const [data, start] = [draw(name, points, seed), performance.now()];
    const model = await fit(data, { seed });
    fits.push({ seconds: (performance.now() - start) / 1000, nll: model.nll(test), ...model.options });
  }
  const others = peers(draw(name, points, 1), test);
  rows.push({
    problem: `${name}, ${points}`,
    reach,
    fit: fits.map(({ nll }) => nll.toFixed(2)).join(" "),
    met: fits.every(({ nll }) => nll <= reach),
    chose: fits.map(({ components, optimizer }) => `${components} ${optimizer}`).join(", "),
    seconds: +(fits.reduce((sum, { seconds }) => sum + seconds, 0) / SEEDS.length).toFixed(1),
    ...Object.fromEntries(
      others.map(({ name, nll, seconds }) => [name, `${nll.toFixed(2)} (${seconds.toFixed(0)} s)`]),
    ),
  });
}
console.log(
  "\nNLL on 10,000 fresh points, for three seeds. sbi shows, for the first, if $PYTHON or python3 has it.",
);
console.table(rows);

const poses = /** @type {number[][]} */ (draw("robot-arm", 2000, 99).x);
const misses = [];
for (const seed of SEEDS) {
  const model = await fit(draw("robot-arm", 1000, seed), { seed });
  const squares = model.predictAll(poses).map((mixture, n) => {
    const [[a = 0, b = 0], [x = 0, y = 0] = []] = [
      /** @type {number[]} */ (mixture.heaviestCenter()),
      poses[n],
    ];
    return (
      (0.8 * Math.cos(a) - 0.2 * Math.cos(a + b) - x) ** 2 +
      (0.8 * Math.sin(a) - 0.2 * Math.sin(a + b) - y) ** 2
    );
  });
  misses.push(Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length).toFixed(5));
}
console.log(`The robot arm's heaviest centre misses by ${misses.join(", ")} RMS.`);
