// mdn.py against the Rust, on random models. The two share no code.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/shell.mjs";
import { near, seeded, test } from "../support/browser.mjs";
import { run, scratch } from "./scratch.mjs";

let library;
test.beforeAll(async () => {
  library = await import("../../dist/library.mjs");
  await library.init();
});

/** What a Python expression gives for each `case`, after these statements. Its errors and warnings come back as text. */
function inTorch(cases, statements, expression) {
  const folder = scratch();
  writeFileSync(join(folder, "cases.json"), JSON.stringify(cases));
  const program = `import json, sys, torch, warnings
sys.dont_write_bytecode = True
sys.path.insert(0, ${JSON.stringify(join(ROOT, "dist"))})
from mdn import MixtureDensityNetwork as MDN
warnings.simplefilter("error")
torch.manual_seed(1)
tensor = lambda values: torch.tensor(values, dtype=torch.float64)
def answer(case):
    try:
        ${statements.join("\n        ")}
        return ${expression}
    except (ValueError, UserWarning) as error:
        return str(error)
json.dump([answer(case) for case in json.load(open("cases.json"))], open("answers.json", "w"))`;
  run(folder, process.env.TORCH_PYTHON, "-c", program);
  return JSON.parse(readFileSync(join(folder, "answers.json"), "utf8"));
}

/** The fields and the options that each version added. */
const ADDED = {
  4: [["domain"], ["closedForm"]],
  3: [
    ["scales", "bounds"],
    ["homoscedastic", "inputScaling", "widening"],
  ],
  2: [[], ["optimizer"]],
};

/** A briefly trained model with shaken weights, on columns that are skewed, tiny or far from 0. */
function randomModel(seed, options, { version = 4, isBounded = false } = {}) {
  const random = seeded(seed);
  const one = (...choices) => choices[Math.floor(random() * choices.length)];
  const column = () =>
    one(
      () => random(),
      () => 1e6 + random(),
      () => 1e-5 * random(),
      () => Math.exp(12 * random()),
      () => Math.sinh(20 * random() - 10),
    );
  const [inputs, targets] = [one(1, 2, 4), one(1, 2, 3, 4)].map((count) =>
    Array.from({ length: count }, column),
  );
  const [x, t] = [inputs, targets].map((columns) =>
    Array.from({ length: 80 }, () => columns.map((draw) => draw())),
  );
  const ends = (k) =>
    [Math.min, Math.max].map((end, side) => (side && k % 2 ? null : end(...t.map((row) => row[k]))));
  const bounds = isBounded ? targets.map((_, k) => ends(k)) : undefined;
  const trainer = new library.Trainer(
    { x, t, bounds },
    {
      components: one(1, 2, 5),
      hiddenUnits: one([], [6], [5, 4, 3]),
      minSigma: one(0.001, 0.1),
      seed,
      ...options,
    },
  );
  trainer.step(30);
  const file = trainer.model().toJSON();
  for (const layer of file.layers)
    layer.weights = layer.weights.map((row) => row.map((weight) => weight + 0.3 * (random() - 0.5)));
  for (; file.version > version; file.version--) {
    for (const name of ADDED[file.version][0]) delete file[name];
    for (const name of ADDED[file.version][1]) delete file.options[name];
  }
  // The last inputs lie outside the data, where robust scaling bends.
  const beyond = (factor) => x[0].map((value, k) => value + factor * (x[1][k] - value));
  return { file, x: [...x.slice(0, 10), beyond(5), beyond(-5)], t: t.slice(0, 12) };
}

function* everyKind() {
  let seed = 0;
  for (const version of [1, 2, 3, 4])
    for (const covariance of ["isotropic", "diagonal", "full"])
      for (const loss of ["likelihood", "squared-error"])
        for (const inputScaling of version < 3 ? ["standard"] : ["standard", "robust"])
          for (const repeat of [0, 1, 2, 3, 4]) {
            const later = version > 2 && { homoscedastic: repeat === 0, widening: 1 + repeat / 4 };
            yield randomModel(++seed, { covariance, loss, inputScaling, ...later }, { version });
          }
}

/** The largest gap between these log-densities and ours. One of −1e9, far in a tail, is held to its first 12 digits. */
function worstGap(file, { x, t }, theirs) {
  const ours = library.Model.fromJSON({ ...file, ...(file.bounds && { bounds: [] }) }).predictAll(x);
  return Math.max(
    ...ours.map((p, n) => Math.abs(p.logPdf(t[n]) - theirs[n]) / Math.max(1, 1e-8 * Math.abs(theirs[n]))),
  );
}

const LOG_DENSITY = 'net(tensor(case["x"])).log_prob(tensor(case["t"])).tolist()';
const LOAD = 'net = MDN.load(case["file"])';
const TRAIN = [
  "adam = torch.optim.Adam(net.parameters(), 0.01)",
  `for _ in range(3): adam.zero_grad(); (-${LOG_DENSITY.replace(".tolist()", "")}[:10].mean()).backward(); adam.step()`,
];

function stored(name) {
  const content = JSON.parse(readFileSync(join(ROOT, "tests/fixtures", name), "utf8"));
  return [content].flat().map(({ file = content }) => ({ file, x: [file.x.mean], t: [file.t.mean] }));
}

test("the log-density agrees to 1e-4 for each covariance, scaling, loss and version, there and back", () => {
  const cases = [...everyKind(), ...["model-v1.json", "model-v2.json", "models-v3.json"].flatMap(stored)];
  const answers = inTorch(
    cases,
    [LOAD, `before = [${LOG_DENSITY}, net.to_dict()]`, ...TRAIN],
    `[*before, ${LOG_DENSITY}, net.to_dict()]`,
  );
  const gaps = answers.flatMap(([before, same, after, trained], i) => {
    assert.deepEqual(same, library.Model.fromJSON(cases[i].file).toJSON());
    assert.notDeepEqual(after, before);
    const { loss, homoscedastic } = library.Model.fromJSON(trained).options;
    assert.deepEqual([trained.version, loss, homoscedastic], [4, "likelihood", false]);
    return [worstGap(cases[i].file, cases[i], before), worstGap(trained, cases[i], after)];
  });
  console.log(`The largest gap in ${cases.length} models: ${Math.max(...gaps).toExponential(1)}`);
  assert.ok(Math.max(...gaps) < 1e-4);
});

test("a network that is made in PyTorch opens in the library, with its names and its scaling", () => {
  const cases = ["isotropic", "diagonal", "full"].flatMap((covariance) =>
    [1, 2, 3, 4].map((seed) => ({ ...randomModel(seed, {}), covariance })),
  );
  const make =
    'net = MDN(len(case["x"][0]), [*"abcd"][: len(case["t"][0])], 3, covariance=case["covariance"])';
  const scale = 'net.fit_scaling(tensor(case["x"]), tensor(case["t"]))';
  const answers = inTorch(cases, [make, scale, ...TRAIN], `[${LOG_DENSITY}, net.to_dict()]`);
  for (const [i, [theirs, file]] of answers.entries()) {
    const { x, t, covariance } = cases[i];
    assert.ok(worstGap(file, cases[i], theirs) < 1e-4);
    const own = new library.Trainer({ x, t }, { covariance }).model().toJSON();
    assert.deepEqual([file.x.names, file.t.names[0]], [own.x.names, "a"]);
    for (const side of ["x", "t"])
      for (const [k, sd] of own[side].scale.entries()) near(file[side].scale[k] / sd, 1, 1e-6);
  }
});

test("a state_dict carries the whole model, and training drops only the notices about the fit", () => {
  const model = randomModel(7, { inputScaling: "robust", minSigma: 0.2 }, { isBounded: true });
  model.file.notices = ["underfit", "tied-targets"].map((code) => ({ code, message: "" }));
  const copy = [
    'options = net.file["options"]',
    'other = MDN(len(case["x"][0]), len(case["t"][0]), options["components"], options["hiddenUnits"], options["covariance"])',
    'torch.save(net.state_dict(), "state.pt")',
    'other.load_state_dict(torch.load("state.pt", weights_only=True))',
  ];
  const [[file, copied]] = inTorch([model], [LOAD, ...TRAIN, ...copy], "[net.to_dict(), other.to_dict()]");
  assert.deepEqual(copied, file);
  assert.deepEqual(file.notices, model.file.notices.slice(1));
});

const momentsOf = (draws) => {
  const average = (of) => draws.reduce((sum, t) => sum + of(t), 0) / draws.length;
  const mean = draws[0].map((_, k) => average((t) => t[k]));
  return [mean, mean.map((a, j) => mean.map((b, k) => average((t) => (t[j] - a) * (t[k] - b))))];
};

test("samples have the model's moments at each temperature, and keep to its bounds", () => {
  const cases = ["isotropic", "diagonal", "full"].flatMap((covariance, i) =>
    [1, 1, 1, 1, 0.3, 0.3, 2, 2].map((temperature, j) => ({
      // With one scale for targets of very different sizes, hardly any mass would be within the bounds.
      ...randomModel(100 + 10 * i + j, { covariance }, { isBounded: j % 2 === 1 && i > 0 }),
      temperature,
    })),
  );
  const answers = inTorch(
    cases,
    [LOAD, 'x = tensor(case["x"][:1])', 't = net.sample(x.expand(100_000, -1), case["temperature"])'],
    "[part.tolist() for part in (t.mean(0), torch.atleast_2d(t.T.cov()), *t.aminmax(dim=0), net.sample(x, 0)[0])]",
  );
  for (const [i, [mean, covariance, lowest, highest, center]] of answers.entries()) {
    const { file, x, temperature } = cases[i];
    const p = library.Model.fromJSON(file).predict(x[0]);
    const [ourMean, ours] =
      temperature === 1 ? [p.mean(), p.covariance()] : momentsOf(p.sample(100_000, { temperature, seed: 1 }));
    const sd = (k) => Math.sqrt(ours[k][k]);
    for (const j of mean.keys()) {
      near(mean[j], ourMean[j], 0.02 * sd(j));
      near(center[j], p.heaviestCenter()[j], 1e-6 * sd(j));
      for (const k of mean.keys()) near(covariance[j][k], ours[j][k], 0.04 * sd(j) * sd(k));
      const [low, high] = file.bounds[j] ?? [];
      assert.ok(lowest[j] > (low ?? -Infinity) && highest[j] < (high ?? Infinity), `${i}`);
    }
  }
});

test("a damaged file, a wrong shape and bounds with no mass are each named", () => {
  const { file } = randomModel(5, { inputScaling: "robust", hiddenUnits: [3] }, { isBounded: true });
  const damages = [
    [(file) => delete file.layers, /lacks 'layers'/],
    [(file) => delete file.bounds, /lacks 'bounds'/],
    [(file) => file.layers.pop(), /layers do not match/],
    [(file) => file.layers[1].weights[0].pop(), /layers\[1\]\.weights/],
    [(file) => file.layers[0].biases.fill(null), /layers\[0\]\.biases/],
    [(file) => file.t.scale.fill(0), /t\.scale must be positive/],
    [(file) => file.x.mean.push(1), /x\.mean/],
    [(file) => file.scales.pop(), /scales/],
    [(file) => delete file.scales[0].log, /lacks 'log'/],
    [(file) => file.bounds.fill([1, 0]), /bounds/],
    [(file) => (file.options.minSigma = "0.1"), /minSigma/],
    [(file) => (file.options.components = "3"), /components/],
    [(file) => (file.options.covariance = "round"), /covariance must be one of/],
    [(file) => (file.version = 5), /version 5.*newer/],
    [(file) => (file.format = "mixture-density-predictor"), /format/],
  ];
  const damaged = damages.map(([damage]) => {
    const copy = structuredClone(file);
    damage(copy);
    return { file: copy };
  });
  for (const [i, message] of inTorch(damaged, [LOAD], '"It was read."').entries()) {
    assert.match(message, /^This is not a usable model file/, `${damages[i][0]}`);
    assert.match(message, damages[i][1]);
  }
  const mistakes = [
    ['open("cut.json", "w").write(json.dumps(net.to_dict())[:99]) and MDN.load("cut.json")', /cut short/],
    ["MDN(2, 1, 3, hidden_units=32)", /hidden_units a list/],
    ["MDN(torch.zeros(5, 2), 1, 3)", /inputs and targets must/],
    ["[net.layers.__setitem__(1, torch.nn.ReLU()), net.to_dict()]", /only the usual tanh layers/],
    ["MDN.load(net.to_dict()).fit_scaling(torch.zeros(5, 2), torch.zeros(5, 1))", /scaling already/],
    ["net(torch.zeros(5))", /x has the shape \(5,\), and not \(n, 2\)/],
    ["net(torch.zeros(5, 2)).log_prob(torch.zeros(5))", /must match event_shape/],
    ["net(torch.full((5, 2), torch.nan))", /NaN/],
    ["net.sample(torch.zeros(5, 2), -1)", /temperature is -1/],
    ["[net.layers[0].bias.data.fill_(torch.nan), net.to_dict()]", /diverged/],
    ['MDN.load(net.to_dict() | {"bounds": [[50, 51]]}).sample(torch.zeros(5, 2))', /5 samples kept missing/],
  ];
  const said = inTorch(
    mistakes.map(([code]) => code),
    ["net = MDN(2, 1, 3)"],
    "str(eval(case))",
  );
  for (const [i, message] of said.entries()) assert.match(message, mistakes[i][1]);
});

test("the types of the Python hold with PyTorch's own", () => {
  const flags = ["--python-executable", process.env.TORCH_PYTHON, "--cache-dir", "build/mypy-torch"];
  const files = ["dist/mdn.py", "www/pytorch/train.py"];
  assert.match(run(ROOT, "mypy", ...flags, ...files), /^Success/);
});
