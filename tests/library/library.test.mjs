// The JavaScript library, as Node imports it. The maths itself is tested in Rust.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  example,
  fit,
  init,
  Mixture,
  Model,
  readTable,
  simulate,
  Trainer,
  trueDensity,
} from "../../dist/mixture-density.mjs";

let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const result = await instantiate(...args);
  if (result.exports?.reportPanics) ({ memory } = result.exports);
  return result;
};
await init();

/** The options that a search may add are off unless it does. */
const LATER_OPTIONS = { homoscedastic: false, closedForm: false, inputScaling: "standard", widening: 1 };

const data = example("inverse-sinusoid", { seed: 1 });
const near = (actual, expected, tolerance = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const quick = (options) => {
  const trainer = new Trainer(data, { seed: 1, epochs: 5, ...options });
  trainer.step(Infinity);
  return trainer.model();
};

test("a default fit finds the three answers, reports progress, and can be repeated", async () => {
  const reports = [];
  const model = await fit(data, { seed: 1, onProgress: (progress) => reports.push(progress) });
  assert.ok(model.nll(example("inverse-sinusoid", { points: 10_000, seed: 2 })) <= -1.08);
  const modes = model.predict(0.5).modes().flat().sort();
  // The true slice is flat from 0.1535 to 0.8465, and has a mode in each third of that.
  assert.deepEqual(
    modes.map((t) => Math.floor((t - 0.1535) / 0.231)),
    [0, 1, 2],
  );
  assert.ok(
    reports.every(
      ({ step, done }, i) => done === (i === reports.length - 1) && step >= (reports[i - 1]?.step ?? 0),
    ),
  );
  assert.equal(reports.at(-1).step, reports.at(-1).totalSteps);
  const trainer = new Trainer(data, model.options);
  trainer.step(Infinity);
  assert.deepEqual(trainer.model().toJSON(), model.toJSON());
});

test("fit lets timers run, and stops when it is aborted", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 30);
  await assert.rejects(fit(data, { epochs: 1e7, signal: controller.signal }), { name: "AbortError" });
  await assert.rejects(fit(data, { signal: AbortSignal.abort("why") }), (reason) => reason === "why");
});

test("a trainer counts steps and epochs, and a seed that is left out is fresh", () => {
  const trainer = new Trainer(data, { batchSize: 100, epochs: 3, validation: 0.2 });
  const { loss, validationLoss, ...counts } = trainer.step(9);
  assert.deepEqual(counts, { step: 9, totalSteps: 24, epoch: 1, done: false });
  assert.ok(Number.isFinite(loss + validationLoss));
  assert.equal(trainer.step().step, 10);
  assert.notEqual(trainer.model().options.seed, new Trainer(data).model().options.seed);
  trainer.dispose();
  assert.throws(() => trainer.step(), { code: "disposed" });
});

test("every shape of rows gives the same model", () => {
  const shapes = [Float64Array.from(data.x), data.x.map((x) => [x]), data.x.map((x) => Float64Array.of(x))];
  const first = (x) => new Trainer({ x, t: data.t }, { seed: 1 }).model().toJSON();
  for (const x of shapes) assert.deepEqual(first(x), first(data.x));
  assert.deepEqual(quick().predictAll([0.1, 0.9]), [quick().predict(0.1), quick().predict([0.9])]);
});

test("a mixture answers in plain arrays", () => {
  const parts = {
    weights: [0.25, 0.75],
    means: [
      [0, 0],
      [8, 0],
    ],
    covariances: [
      [
        [1, 0],
        [0, 4],
      ],
      [
        [1, 0.5],
        [0.5, 1],
      ],
    ],
  };
  const mixture = new Mixture(parts);
  assert.deepEqual(JSON.parse(JSON.stringify(mixture.weights)), parts.weights);
  assert.deepEqual(
    [mixture.means, mixture.mean(), mixture.heaviestCenter(), mixture.tallestCenter()],
    [parts.means, [6, 0], [8, 0], [8, 0]],
  );
  near(mixture.pdf([0, 0]), 0.25 / (4 * Math.PI));
  near(mixture.logPdf([0, 0]), Math.log(0.25 / (4 * Math.PI)));
  near(mixture.responsibilities([0, 0])[0], 1);
  near(mixture.covariance()[0][1], 0.375);
  near(mixture.variance(), 13 + 1.75);
  near(mixture.cdf(0, 1), 0.5);
  near(mixture.quantile(0.125), 0);
  assert.deepEqual(
    mixture.modes().map(([t]) => Math.abs(Math.round(t))),
    [8, 0],
  );
  assert.deepEqual(mixture.sample(3, { seed: 5 }), mixture.sample(3, { seed: 5 }));
  assert.deepEqual(mixture.sample(1, { temperature: 0 }), [[8, 0]]);
  near(trueDensity("inverse-sinusoid", 0.5, 0.5), 1 / (0.8465 - 0.1535), 1e-3);
});

test("a model file reloads from text and from an object, and version 1 still opens", () => {
  const model = quick();
  for (const file of [JSON.stringify(model), model.toJSON()])
    assert.deepEqual(Model.fromJSON(file).predict(0.4), model.predict(0.4));
  const frozen = readFileSync(new URL("../fixtures/model-v1.json", import.meta.url), "utf8");
  const [stored, opened] = [JSON.parse(frozen), Model.fromJSON(frozen).toJSON()];
  const options = { ...stored.options, optimizer: "adam", ...LATER_OPTIONS };
  const domain = { tolerance: 1, relations: null };
  assert.deepEqual(opened, { ...stored, version: 4, options, scales: [], domain, bounds: [] });
  assert.equal(Model.fromJSON(frozen).notices[0].points, 30);
});

test("a formula's bounds reach each prediction and the model's file, and a spread leaves them behind", async () => {
  const drawn = simulate("t = uniform(0, 1); x = t + normal(0, 0.3)", { seed: 1 });
  assert.deepEqual([drawn.bounds, { ...drawn }.bounds], [[[0, 1]], undefined]);
  const model = Model.fromJSON(JSON.stringify(await fit(drawn, { seed: 1, epochs: 20 })));
  const mixture = model.predict(1.2);
  assert.deepEqual([mixture.bounds, mixture.notices, mixture.pdf(1.01)], [[[0, 1]], [], 0]);
  assert.ok(mixture.sample(1000, { seed: 1 }).every(([t]) => t >= 0 && t <= 1));
  assert.equal(model.predict(9).notices[0].code, "outside-data");
  // Half of a standard normal has the mean √(2/π).
  const half = new Mixture({ weights: [1], means: [[0]], covariances: [[[1]]], bounds: [[0, null]] });
  near(half.mean()[0], Math.sqrt(2 / Math.PI));
  for (const bounds of [[[1, 0]], [[0]]])
    await assert.rejects(fit({ x: [1, 2], t: [1, 2], tNames: ["depth"], bounds }), { message: /depth/ });
});

test("a table gives its columns, its complete rows and its notices", () => {
  const table = readTable("id;kind;a;b\n1;u;1,5;2\n2;v;oops;3\n3;w;2,5;4\n");
  assert.deepEqual(
    table.columns.map(({ kind }) => kind),
    ["number", "text", "number", "number"],
  );
  assert.deepEqual(table.values("a"), Float64Array.of(1.5, Number.NaN, 2.5));
  assert.deepEqual(table.select(table.suggestion), {
    x: [1.5, 2.5],
    t: [2, 4],
    xNames: ["a"],
    tNames: ["b"],
  });
  const { code, line, column, value } = table.notices[0];
  assert.deepEqual([code, line, column, value], ["stray-text", 3, "a", "oops"]);
});

test("bad input throws a code, and a message that names the cause", async () => {
  const [model, cyclic] = [quick(), {}];
  cyclic.self = cyclic;
  const mixture = model.predict(0.5);
  for (const [call, code, message] of [
    [() => new Trainer({ x: [], t: [] }), "invalid-data", /x is empty/],
    [() => new Trainer({ x: [[1, 2], [3]], t: [1, 2] }), "invalid-data", /x\[1\] is 1 numbers long/],
    [() => new Trainer({ x: [1, 2], t: [1, "2"] }), "invalid-data", /t\[1\] is "2"/],
    [() => new Trainer({ x: [1, Infinity], t: [1, 2] }), "invalid-data", /x\[1\] is Infinity/],
    [() => new Trainer(null), "invalid-data", /data is null/],
    [() => new Trainer({ x: { length: 2e9 }, t: [1] }), "too-large", /points/],
    [() => new Trainer(data, { component: 3 }), "unknown-option", /component\..*components/],
    [() => new Trainer(data, { learningRate: Number.NaN }), "invalid-option", /learningRate is "?NaN/],
    [() => new Trainer(data, { components: 2.5 }), "invalid-option", /components is 2.5/],
    [() => new Trainer(data, { covariance: "round" }), "invalid-option", /isotropic, diagonal or full/],
    [() => new Trainer(data).step(-1), "invalid-argument", /count is -1/],
    [() => example("helix"), "invalid-option", /helix.*inverse-sinusoid/],
    [() => example("robot-arm", { point: 5 }), "unknown-option", /point/],
    [() => example("robot-arm", { points: 1e12 }), "too-large", /points/],
    [() => model.predict([1, 2]), "invalid-data", /2 numbers wide/],
    [() => model.predict(Number.NaN), "invalid-data", /NaN/],
    [() => mixture.quantile(2), "invalid-argument", /p is 2/],
    [() => mixture.cdf(0, 1), "invalid-argument", /dimension is 1/],
    [() => mixture.sample(1e12), "too-large", /samples/],
    [
      () => new Mixture({ weights: [1], means: [[0]], covariances: [[[0]]] }),
      "invalid-argument",
      /positive definite/,
    ],
    [() => Model.fromJSON(Buffer.from(JSON.stringify(model))), "invalid-argument", /Buffer.*UTF-8/],
    [() => Model.fromJSON(cyclic), "invalid-model", /not JSON/],
    [() => Model.fromJSON({ ...model.toJSON(), version: 9 }), "newer-model", /version 9/],
    [() => readTable("a;b\n1,234;5"), "ambiguous-table", /decimal/],
    [() => readTable("a,b\n1,2").select({ x: ["c"], t: ["b"] }), "invalid-argument", /"c".*a, b/],
  ]) {
    assert.throws(call, { name: "Error", code, message }, String(call));
  }
  await assert.rejects(fit(data, { epoch: 3 }), { code: "unknown-option" });
  assert.deepEqual(model.predict(0.5), mixture);
});

test("a synchronous loop frees nothing, and wasm's memory stays flat", () => {
  const [model, file] = [quick(), JSON.stringify(quick())];
  const work = (rounds) => {
    for (let i = 0; i < 100 * rounds; i++) model.predict(0.5).pdf(0.5);
    for (let i = 0; i < rounds; i++) Model.fromJSON(file).predict(0.5);
    for (let i = 0; i < rounds / 10; i++) quick({ epochs: 1 });
    return memory.buffer.byteLength;
  };
  assert.equal(work(200), work(3000));
});

const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8"));

test("given the same options, every example trains to the weights that it was released with", () => {
  for (const { example: name, options, weights } of fixture("weights.json")) {
    const trainer = new Trainer(example(name, { seed: options.seed }), options);
    trainer.step(Infinity);
    const digest = createHash("sha256").update(JSON.stringify(trainer.model().toJSON().layers)).digest("hex");
    assert.equal(digest.slice(0, 16), weights, `${name} ${JSON.stringify(options)}`);
  }
});

test("a trainer's defaults for each example are the released ones", () => {
  for (const { example: name, options } of fixture("weights.json").filter(({ isDefault }) => isDefault)) {
    const { seed } = options;
    const { options: found } = new Trainer(example(name, { seed }), { seed }).model();
    assert.deepEqual(found, { ...options, ...LATER_OPTIONS }, name);
  }
});

test("a model file of version 2, trained by SOAP, predicts as it did when it was saved", () => {
  const { file, asked } = fixture("model-v2.json");
  const opened = Model.fromJSON(file);
  assert.deepEqual([opened.options, opened.notices], [{ ...file.options, ...LATER_OPTIONS }, file.notices]);
  for (const model of [opened, Model.fromJSON(JSON.stringify(opened))])
    for (const { x, ...parts } of asked) {
      const { weights, means, covariances } = model.predict(x);
      assert.deepEqual({ weights, means, covariances }, parts);
    }
});

test("bounded model files of version 3 answer as they did when they were saved", () => {
  for (const { file, asked } of fixture("models-v3.json")) {
    const opened = Model.fromJSON(file);
    for (const model of [opened, Model.fromJSON(JSON.stringify(opened))])
      for (const { x, t, pdf, mean, median, ...parts } of asked) {
        const mixture = model.predict(x);
        const { weights, means, covariances } = mixture;
        assert.deepEqual({ weights, means, covariances }, parts);
        // With two targets, the mass within the bounds is a numerical integral.
        const tolerance = t.length === 1 ? 1e-12 : 2e-3;
        const found = [mixture.pdf(t) / pdf, ...mixture.mean(), mixture.quantile(0.5)];
        for (const [i, saved] of [1, ...mean, median].entries())
          assert.ok(Math.abs(found[i] - saved) < tolerance, `${found[i]} at ${x}, where it was ${saved}`);
      }
  }
});

test("fit takes its data and its options as they are when it is called", async () => {
  const [mine, options] = [structuredClone(data), { seed: 1, epochs: 5, hiddenUnits: [20] }];
  const fitting = fit(mine, options);
  mine.x.fill(0);
  mine.xNames[0] = "changed";
  options.hiddenUnits[0] = 1;
  assert.deepEqual((await fitting).toJSON(), quick().toJSON());
  await assert.rejects(fit({ x: { length: 2e9 }, t: [1] }), { code: "too-large" });
});

/** What a script prints in a Node of its own, with the library as `md`. */
function inNode(flag, script) {
  const entry = new URL("../../dist/library.mjs", import.meta.url);
  const source = `import * as md from "${entry}"; await md.init(); ${script}`;
  return String(execFileSync(process.execPath, [flag, "--input-type=module", "-e", source])).trim();
}

test("predictAll at its limit fits a small heap, and each mixture is whole", () => {
  const script = `
    const model = new md.Trainer(md.example("inverse-sinusoid"), { components: 12, hiddenUnits: [1] }).model();
    const all = model.predictAll(Float64Array.from({ length: 1e6 }, (_, n) => n / 1e6));
    const [last, alone] = [all.at(-1), model.predict(0.999999)];
    console.log(all.every(({ means }) => means.length === 12), JSON.stringify(last) === JSON.stringify(alone), last.pdf(1) === alone.pdf(1));`;
  assert.equal(inNode("--max-old-space-size=300", script), "true true true");
});

test("when wasm runs out of memory, the error says so and small jobs still run", () => {
  const script = `
    const big = md.example("inverse-sinusoid", { points: 10 });
    const options = { hiddenUnits: new Array(8).fill(512), epochs: 1 };
    const error = await md.fit(big, options).catch((error) => error);
    try { new md.Trainer(big, options); } catch (error) { console.log(error.code); }
    console.log(error.code, (await md.fit(big, { epochs: 1 })).xNames[0]);`;
  assert.equal(inNode("--wasm-max-mem-pages=340", script), "out-of-memory\nout-of-memory x");
});
