// Default fits of inverse problems, in Node on one core, beside sbi's mixture and spline flow.

import { example, fit, init, simulate } from "../dist/library.mjs";
import { median } from "./median.mjs";
import { python } from "./python.mjs";

/** @typedef {import("../dist/library.mjs").Data} Data */
/** @typedef {{ name: string, nll: number, seconds: number }} Outcome */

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

/** @type {(train: Data, test: Data, seed: number) => Outcome[]} */
const peers = (train, test, seed) => python(["bench/neural_posterior.py"], { train, test, seed });

await init();
const rows = [];
for (const [name, points, reach] of PROBLEMS) {
  const test = draw(name, 10_000, 99);
  /** @type {Outcome[]} */
  const outcomes = [];
  // All get the same points and bounds, and take turns, so that a busy spell slows them alike.
  for (const seed of SEEDS) {
    const [data, start] = [draw(name, points, seed), performance.now()];
    const model = await fit(data, { seed });
    const seconds = (performance.now() - start) / 1000;
    outcomes.push({ name: "fit", nll: model.nll(test), seconds }, ...peers(data, test, seed));
  }
  const cells = [...new Set(outcomes.map(({ name }) => name))].map((method) => {
    const runs = outcomes.filter(({ name }) => name === method);
    const seconds = median(runs.map(({ seconds }) => seconds));
    return [method, `${runs.map(({ nll }) => nll.toFixed(2)).join(", ")} (${seconds.toPrecision(2)} s)`];
  });
  const met = outcomes.every(({ name, nll }) => name !== "fit" || nll <= reach);
  rows.push({ problem: `${name}, ${points}`, reach, met, ...Object.fromEntries(cells) });
}
console.log("\nNLL on 10,000 fresh points, for three seeds. sbi shows if $PYTHON, or python3, has it.");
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
