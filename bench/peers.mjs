// In the page: one Adam step of this library beside its peers. All get the same standardised data, the same
// first weights and f32, and take turns round by round.

import { example, init, Trainer } from "../dist/mixture-density.mjs";
import { jax } from "./jax.mjs";
import { median } from "./median.mjs";
import { tensorflow } from "./tensorflow.mjs";

/**
 * @typedef {object} Problem
 * @property {{ x: Float32Array, t: Float32Array, size: number }[]} batches
 * @property {{ w: Float32Array, b: Float32Array }[]} layers Weights are inputs × units.
 * @property {number} components
 * @property {number} targets
 * @property {number} learningRate
 * @typedef {{ train(count: number): void, loss(): number }} Learner
 * @typedef {(problem: Problem) => Promise<Learner>} Peer
 */

const [ROUNDS, ROUND_MS, LEARNING_STEPS] = [11, 150, 300];

/** @param {number[][]} rows */
function standardised(rows) {
  const columns = (rows[0] ?? []).map((_, k) => {
    const mean = rows.reduce((sum, row) => sum + Number(row[k]), 0) / rows.length;
    return {
      mean,
      sd: Math.sqrt(rows.reduce((sum, row) => sum + (Number(row[k]) - mean) ** 2, 0) / rows.length),
    };
  });
  return rows.map((row) => columns.map(({ mean, sd }, k) => (Number(row[k]) - mean) / sd));
}

/**
 * @param {number[][]} rawX
 * @param {number[][]} rawT
 * @param {{ hiddenUnits: number[], components: number, batchSize: number }} shape
 */
async function race(rawX, rawT, shape) {
  const [x, t, learningRate, size] = [standardised(rawX), standardised(rawT), 0.01, shape.batchSize];
  const same = { learningRate, jitter: 0, weightDecay: 0, validation: 0, epochs: 1e7, seed: 1 };
  const trainer = new Trainer({ x, t }, { ...shape, ...same, covariance: "diagonal", schedule: "constant" });
  const file = /** @type {{ layers: { weights: number[][], biases: number[] }[] }} */ (
    trainer.model().toJSON()
  );
  const layers = file.layers.map(({ weights, biases }) => ({
    w: Float32Array.from((weights[0] ?? []).flatMap((_, i) => weights.map((row) => Number(row[i])))),
    b: Float32Array.from(biases),
  }));
  const batches = Array.from({ length: x.length / size }, (_, i) => {
    const [xs = [], ts = []] = [x, t].map((rows) => rows.slice(i * size, (i + 1) * size).flat());
    return { x: Float32Array.from(xs), t: Float32Array.from(ts), size };
  });
  const problem = { batches, layers, learningRate, components: shape.components, targets: t[0]?.length ?? 1 };
  /** @type {Record<string, Learner>} */
  const learners = {
    "mixture-density": { train: (count) => void trainer.step(count), loss: () => trainer.step(0).loss },
    "TensorFlow.js": await tensorflow(problem),
    "jax-js": await jax(problem),
  };

  /** @type {(learner: Learner, count: number) => number} */
  const time = (learner, count) => {
    const start = performance.now();
    learner.train(count);
    return (performance.now() - start) / count;
  };
  const entries = Object.entries(learners).map(([name, learner]) => {
    const before = learner.loss();
    learner.train(LEARNING_STEPS);
    const after = learner.loss();
    if (!(after < before - 0.5))
      throw new Error(`${name} did not learn: its loss went from ${before} to ${after}`);
    return {
      name,
      learner,
      before,
      after,
      count: Math.ceil(ROUND_MS / time(learner, 50)),
      times: /** @type {number[]} */ ([]),
    };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { learner, count, times } of entries) times.push(time(learner, count));
    await new Promise((resolve) => setTimeout(resolve));
  }
  const ours = median(entries[0]?.times ?? []);
  return entries.map(({ name, before, after, times }) => ({
    name,
    "µs a step": Math.round(1000 * median(times)),
    "times ours": +(median(times) / ours).toFixed(1),
    [`loss, before and after ${LEARNING_STEPS} steps`]: `${before.toFixed(2)} → ${after.toFixed(2)}`,
  }));
}

export async function fullBatch() {
  await init();
  const { x, t } = example("inverse-sinusoid", { points: 1024, seed: 1 });
  const [xs = [], ts = []] = [x, t].map((column) => /** @type {number[]} */ (column).map((value) => [value]));
  return race(xs, ts, { hiddenUnits: [20], components: 3, batchSize: 1024 });
}

/** Four robot arms' hands are the 8 inputs, and the first arm's angles are the 2 targets. */
export async function wide() {
  await init();
  const arms = [1, 2, 3, 4].map(
    (seed) =>
      /** @type {Record<"x" | "t", number[][]>} */ (
        example("robot-arm", { points: 4096, noise: 0.02, seed })
      ),
  );
  const t = arms[0]?.t ?? [];
  const x = t.map((_, n) => arms.flatMap((arm) => arm.x[n] ?? []));
  return race(x, t, { hiddenUnits: [64, 64], components: 5, batchSize: 256 });
}
