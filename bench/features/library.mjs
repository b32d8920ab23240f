// The JavaScript library, in Node on one core. native.rs does the same jobs under the same names.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fit, fitTable, Model, Predictor, readTable, simulate } from "../../dist/library.mjs";

/** @type {import("./index.mjs").Interface} */
export async function library({ folder, size, points, asked }, report) {
  /** @type {<T>(job: string, work: () => T) => Promise<Awaited<T>>} */
  const timed = async (job, work) => {
    const start = performance.now();
    const result = await work();
    report(job, performance.now() - start);
    return result;
  };
  const text = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8");
  const [formula, seed] = [text("sensor.txt"), 1];

  const sensor = await timed("Draw from a formula", () => simulate(formula, { points, seed }));
  const swing = readTable(text(`swing-${size}.csv`)).select({ x: ["x"], t: ["t"] });
  const problems = [
    { name: "one target", data: swing, some: { x: swing.x.slice(0, asked), t: swing.t.slice(0, asked) } },
    { name: "three bounded targets", data: sensor, some: simulate(formula, { points: asked, seed: 2 }) },
  ];
  for (const { name, data, some } of problems) {
    const model = await timed(`Fit, ${name}`, () => fit(data, { seed }));
    /** @type {(job: string, ask: (mixture: import("../../dist/library.mjs").Mixture) => unknown) => unknown} */
    const ofEach = (job, ask) => timed(`${job}, ${name}`, () => model.predictAll(some.x).map(ask));
    await ofEach("Means", (mixture) => mixture.mean());
    await ofEach("90% intervals", (mixture) => [mixture.quantile(0.05), mixture.quantile(0.95)]);
    await ofEach("Modes", (mixture) => mixture.modes());
    await ofEach("Samples", (mixture) => mixture.sample(1, { seed }));
    await timed(`Loss, ${name}`, () => model.nll(some));
    await timed(`Coverage, ${name}`, () => model.score(some));
    await timed(`Save and load, ${name}`, () => Model.fromJSON(JSON.stringify(model)));
  }

  const csv = text(`deliveries-${size}.csv`);
  const table = await timed("Read a table", () => readTable(csv));
  const predictor = await timed("Fit a table", () => fitTable(table, { t: "minutes", seed }));
  const rows = readTable(csv.split("\n", asked + 1).join("\n"));
  /** @type {(job: string, ask: (prediction: import("../../dist/library.mjs").Prediction) => unknown) => unknown} */
  const ofEach = (job, ask) => timed(`${job}, a table`, () => predictor.predictAll(rows).map(ask));
  await ofEach("Means", (one) => one.mean());
  await ofEach("90% intervals", (one) => [one.quantile(0.05), one.quantile(0.95)]);
  await ofEach("Modes", (one) => one.modes());
  await ofEach("90% regions", (one) => one.regions(0.9));
  await timed("Coverage, a table", () => predictor.score(rows));
  await timed("Save and load, a table", () => Predictor.fromJSON(JSON.stringify(predictor)));
}
