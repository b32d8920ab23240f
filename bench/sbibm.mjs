// Default fits of the public benchmark's seven tasks, in Node on one core. Arguments choose among them.

import { fit, init } from "../dist/library.mjs";
import { python } from "./python.mjs";
import { draw, TASKS } from "./tasks.mjs";

const POINTS = 10_000;

/** @type {(task: string, samples?: number[][][]) => any[]} */
const ask = (task, samples) => python(["bench/c2st.py"], { task, samples })[0] ?? [];

await init();
const [only, rows] = [process.argv.slice(2), []];
for (const task of TASKS.filter(({ name }) => only.length === 0 || only.includes(name))) {
  const [data, start] = [draw(task, POINTS, 1), performance.now()];
  const model = await fit(data, { seed: 1 });
  const seconds = (performance.now() - start) / 1000;
  /** @type {number[][]} */
  const observations = ask(task.name);
  const samples = observations.map((x) => model.predict(x).sample(POINTS, { seed: 1 }));
  /** @type {number[]} */
  const accuracies = ask(task.name, /** @type {number[][][]} */ (samples));
  const mean = accuracies.reduce((sum, accuracy) => sum + accuracy / accuracies.length, 0);
  rows.push({
    task: task.name,
    NLL: +model.nll(draw(task, POINTS, 99)).toFixed(2),
    chose: `${model.options.components} ${model.options.optimizer}`,
    seconds: +seconds.toFixed(1),
    ...(mean > 0 && {
      C2ST: +mean.toFixed(3),
      "least, most": [Math.min, Math.max].map((end) => end(...accuracies).toFixed(3)).join(", "),
    }),
    "published NPE": task.published[0],
    "best published": task.published[1],
  });
}
console.log("\nThe tasks of sbibm. C2ST shows if $PYTHON, or python3, has that package and scikit-learn.");
console.table(rows);
