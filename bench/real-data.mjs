// Default fits of real tables, in Node on one core: their scores and times, beside boosted trees.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fit, fitTable, init, readTable } from "../dist/library.mjs";
import { python } from "./python.mjs";
import { splitTexts } from "./splits.mjs";

const [folder = "", ...only] = process.argv.slice(2);
const LEVELS = Array.from({ length: 20 }, (_, i) => 0.025 + 0.05 * i);

/** With no target named it is the last column, and the others are the inputs. */
const NUMERIC = [
  { file: "concrete.txt" },
  { file: "energy.txt" },
  { file: "yacht.txt" },
  { file: "power-plant.txt" },
  { file: "mcycle.csv", t: "accel" },
  { file: "faithful.csv", t: "eruptions" },
  { file: "freeway.csv", t: "speed" },
];
const MIXED = [
  { file: "pensions.csv", t: "prate", folds: 5 },
  { file: "visits.csv", t: "visits", folds: 2 },
  { file: "txhousing.csv", t: "median", folds: 2 },
  { file: "diamonds.csv", t: "price", folds: 1 },
];

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * @template T
 * @param {() => T} work
 * @returns {Promise<[Awaited<T>, number]>} Its result, and the seconds that it took.
 */
async function timed(work) {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/**
 * The means of each split's figures, to four digits. There are none if the file is not there.
 * @param {string} file
 * @param {number} count
 * @param {(texts: { train: string, test: string }, split: number) => Promise<Record<string, number>>} measure
 */
async function overSplits(file, count, measure) {
  if (only.length > 0 && !only.includes(file)) return [];
  /** @type {Record<string, number>[]} */
  const all = [];
  for (let split = 0; split < count; split++) {
    const texts = splitTexts(folder, file, split);
    if (!texts) return console.error(`${file} is not in ${folder}, and is left out.`) ?? [];
    all.push(await measure(texts, split));
  }
  const means = Object.keys(all[0] ?? {}).map((name) => [
    name,
    +mean(all.map((one) => Number(one[name]))).toPrecision(4),
  ]);
  return [{ file, ...Object.fromEntries(means) }];
}

/** @param {{ file: string, t?: string }} set */
const likelihoods = ({ file, t: named }) =>
  overSplits(file, 5, async (texts, seed) => {
    const [train, test] = [readTable(texts.train), readTable(texts.test)];
    const measured = [...train.suggestion.x, ...train.suggestion.t];
    const t = named ?? String(measured.at(-1));
    const columns = { x: measured.filter((name) => name !== t), t: [t] };
    const model = await fit(train.select(columns), { seed });
    const [predictor, seconds] = await timed(() => fitTable(train, { t, seed }));
    const { logLikelihood, coverage90 } = predictor.score(test);
    return { fit: -model.nll(test.select(columns)), fitTable: logLikelihood, "in 90%": coverage90, seconds };
  });

/**
 * Twice the mean pinball loss at the 20 levels.
 * @param {number[][]} quantiles
 * @param {Float64Array} truth
 */
function crps(quantiles, truth) {
  const pinball = (/** @type {number} */ miss, /** @type {number} */ p) => Math.max(p * miss, (p - 1) * miss);
  return (
    2 *
    mean(quantiles.map((row, n) => mean(row.map((q, i) => pinball(Number(truth[n]) - q, Number(LEVELS[i]))))))
  );
}

/**
 * What bench/boosting.py reports of each peer that is installed.
 * @param {{ train: string, test: string }} texts
 * @param {string} t
 * @returns {{ name: string, seconds: number, quantiles: number[][] }[]}
 */
function peers(texts, t) {
  const scratch = mkdtempSync(join(tmpdir(), "bench-"));
  const paths = Object.entries(texts).map(
    ([name, text]) => writeFileSync(join(scratch, name), text) ?? join(scratch, name),
  );
  const reports = python(["bench/boosting.py", ...paths, t]);
  rmSync(scratch, { recursive: true });
  return reports;
}

/** @param {{ file: string, t: string, folds: number }} set */
const scores = ({ file, t, folds }) =>
  overSplits(file, folds, async (texts, seed) => {
    const [train, test] = [readTable(texts.train), readTable(texts.test)];
    const [predictor, seconds] = await timed(() => fitTable(train, { t, seed }));
    const predictions = predictor.predictAll(test);
    const quantiles = predictions.map((prediction) => LEVELS.map((p) => prediction.quantile(p)));
    const header = texts.train.slice(0, texts.train.indexOf("\n") + 1);
    const rows = texts.train.split("\n").slice(1);
    const many = readTable(
      header + Array.from({ length: 10_000 }, (_, n) => rows[n % rows.length]).join("\n"),
    );
    const [, predicting] = await timed(() =>
      predictor.predictAll(many).map((one) => [one.quantile(0.05), one.quantile(0.95)]),
    );
    const others = peers(texts, t).flatMap(({ name, seconds, quantiles }) => [
      [name, crps(quantiles, test.values(t))],
      [`${name} (s)`, seconds],
    ]);
    return {
      CRPS: crps(quantiles, test.values(t)),
      "in 90%": predictor.score(test).coverage90,
      "means / targets": mean(predictions.map((one) => one.mean())) / mean([...test.values(t)]),
      seconds,
      "10,000 intervals (s)": predicting,
      ...Object.fromEntries(others),
    };
  });

await init();
const [numeric, mixed] = [[], []].map(() => /** @type {object[]} */ ([]));
for (const set of NUMERIC) numeric?.push(...(await likelihoods(set)));
console.log("\nTest log-likelihood a row");
console.table(numeric);
for (const set of MIXED) mixed?.push(...(await scores(set)));
console.log("\nCRPS of mixed tables. NGBoost and LightGBM show if $PYTHON, or python3, has them and pandas.");
console.table(mixed);
if (only.length === 0) {
  console.log("\nfitTable on more and more rows");
  console.table(
    [2e3, 2e4, 2e5].map((rows) =>
      JSON.parse(String(execFileSync(process.execPath, ["bench/rows.mjs", `${rows}`]))),
    ),
  );
}
