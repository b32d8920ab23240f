// The seven simulators of Lueckmann et al. 2021, "Benchmarking Simulation-Based Inference".

/**
 * @typedef {object} Task
 * @property {string} name Its folder in the package sbibm.
 * @property {() => number[]} prior Draws the targets t.
 * @property {(t: number[]) => number[]} simulator Draws the observation x.
 * @property {[number | null, number | null]} bounds Those of each target.
 * @property {[npe: number, best: number]} published The C2ST at 10,000 simulations, of NPE and of the best method.
 */

let state = 1;
/** Uniform on (0, 1), by Park and Miller's generator. */
function random() {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}
const normal = (mean = 0, sd = 1) =>
  mean + sd * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
/** @type {<T>(length: number, make: () => T) => T[]} */
const times = (length, make) => Array.from({ length }, make);
/** @type {(targets: number, limit: number) => Pick<Task, "prior" | "bounds">} */
const inBox = (targets, limit) => ({
  prior: () => times(targets, () => limit * (2 * random() - 1)),
  bounds: [-limit, limit],
});

/** @typedef {[number, number]} Pair */

/**
 * Ten states of y′ = f(y), the first of which is y, by the classical Runge–Kutta method.
 * @param {(y: Pair) => Pair} f
 * @param {Pair} y
 * @param {number} interval The time between two states.
 */
function trajectory(f, y, interval) {
  const [steps, states] = [100, [y]];
  const h = interval / steps;
  /** @type {(from: Pair, slope: Pair, time: number) => Pair} */
  const move = (from, slope, time) => [from[0] + time * slope[0], from[1] + time * slope[1]];
  for (let step = 1; states.length < 10; step++) {
    const k1 = f(y);
    const k2 = f(move(y, k1, h / 2));
    const k3 = f(move(y, k2, h / 2));
    const k4 = f(move(y, k3, h));
    y = move(move(move(move(y, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
    if (step % steps === 0) states.push(y);
  }
  return states;
}

/** @type {Task["simulator"]} */
const withNoise = (t) => t.map((value) => normal(value, Math.sqrt(0.1)));

/** @type {Task[]} */
export const TASKS = [
  {
    name: "gaussian_linear",
    prior: () => times(10, () => normal(0, Math.sqrt(0.1))),
    bounds: [null, null],
    simulator: withNoise,
    published: [0.552, 0.536],
  },
  { name: "gaussian_linear_uniform", ...inBox(10, 1), simulator: withNoise, published: [0.553, 0.527] },
  {
    name: "gaussian_mixture",
    ...inBox(2, 10),
    simulator(t) {
      const sd = random() < 0.5 ? 1 : 0.1;
      return t.map((value) => normal(value, sd));
    },
    // These are from the authors' rerun. The paper's figures, 0.661 and 0.583, came from a faulty simulator.
    published: [0.615, 0.551],
  },
  {
    name: "two_moons",
    ...inBox(2, 1),
    simulator([t1 = 0, t2 = 0]) {
      const [angle, radius] = [Math.PI * (random() - 0.5), normal(0.1, 0.01)];
      return [
        radius * Math.cos(angle) + 0.25 - Math.abs(t1 + t2) / Math.SQRT2,
        radius * Math.sin(angle) + (t2 - t1) / Math.SQRT2,
      ];
    },
    published: [0.606, 0.554],
  },
  {
    name: "sir",
    prior: () => [0.4 * Math.exp(normal(0, 0.5)), 0.125 * Math.exp(normal(0, 0.2))],
    bounds: [0, null],
    simulator: ([beta = 0, gamma = 0]) =>
      trajectory(([s, i]) => [-beta * s * i, beta * s * i - gamma * i], [1 - 1e-6, 1e-6], 17).map(
        ([, i]) => times(1000, () => random() < i).filter(Boolean).length,
      ),
    published: [0.68, 0.561],
  },
  {
    name: "slcp",
    ...inBox(5, 3),
    simulator: ([t1 = 0, t2 = 0, t3 = 0, t4 = 0, t5 = 0]) =>
      times(4, () => {
        const [rho, z] = [Math.tanh(t5), normal()];
        return [t1 + t3 ** 2 * z, t2 + t4 ** 2 * normal(rho * z, Math.sqrt(1 - rho ** 2))];
      }).flat(),
    published: [0.901, 0.713],
  },
  {
    name: "lotka_volterra",
    prior: () => [-0.125, -3, -0.125, -3].map((mean) => Math.exp(normal(mean, 0.5))),
    bounds: [0, null],
    simulator([alpha = 0, beta = 0, gamma = 0, delta = 0]) {
      const states = trajectory(([u, v]) => [(alpha - beta * v) * u, (delta * u - gamma) * v], [30, 1], 2.1);
      const counts = [...states.map(([u]) => u), ...states.map(([, v]) => v)];
      return counts.map((count) => Math.min(Math.max(count, 1e-10), 1e4) * Math.exp(normal(0, 0.1)));
    },
    published: [0.997, 0.738],
  },
];

/**
 * @param {Task} task
 * @param {number} points
 * @param {number} seed
 */
export function draw({ prior, simulator, bounds }, points, seed) {
  state = 1 + ((seed * 1_000_000_007) % 2_147_483_646);
  const t = times(points, prior);
  return { x: t.map(simulator), t, bounds: t[0]?.map(() => bounds) };
}
