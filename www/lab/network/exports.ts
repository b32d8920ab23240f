// One network's predictions and samples as CSV.

import { cell, lineOf } from "../../common/csv.js";
import { format } from "../../common/format.js";
import type { Mixture, Model, Rows, Table } from "../../index.js";
import { internal } from "../../site/internal.js";
import type { Sheet } from "../../training/files.js";
import { refusal } from "../parts/status.js";
import type { Work } from "../parts/task.js";
import { words } from "../words.js";

const QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95];
const KINDS = ["mean", "sd", "mode", ...QUANTILES.map((p) => `q${String(100 * p).padStart(2, "0")}`)];
/** The page gets a turn after this many milliseconds. */
const STRETCH = 20;

const namesOf = ({ tNames }: Model) => tNames.flatMap((name) => KINDS.map((kind) => `${name} ${kind}`));

function summary(mixture: Mixture): number[] {
  const [covariance, mode] = [mixture.covariance(), mixture.modes()[0] ?? mixture.tallestCenter()];
  return mixture
    .mean()
    .flatMap((mean, k) => [
      mean,
      Math.sqrt(covariance[k]?.[k] as number),
      mode[k] as number,
      ...QUANTILES.map((p) => mixture.quantile(p, k)),
    ]);
}

async function mapRows<T>(x: Rows, describe: (point: number[]) => T, work: Work): Promise<T[]> {
  const results: T[] = [];
  while (results.length < x.length) {
    for (
      const deadline = performance.now() + STRETCH;
      results.length < x.length && performance.now() < deadline;
    )
      results.push(describe([x[results.length] as number | number[]].flat()));
    work.report(results.length / x.length);
    await work.breathe();
  }
  return results;
}

/** One line for each row of x: its inputs, then what `describe` says of its prediction. */
async function table(
  model: Model,
  x: Rows,
  names: string[],
  describe: (mixture: Mixture) => number[],
  work: Work,
): Promise<Blob> {
  const lines = await mapRows(
    x,
    (point) => `${[...point, ...describe(model.predict(point))].join()}\r\n`,
    work,
  );
  return new Blob(["\ufeff", lineOf([...model.xNames, ...names].map(cell)), lines.join("")], {
    type: "text/csv",
  });
}

export const predictions = (model: Model, x: Rows, work: Work): Promise<Blob> =>
  table(model, x, namesOf(model), summary, work);

/** One draw at each row's inputs: a data set of the same size, as the model imagines it. */
export const samples = (model: Model, x: Rows, work: Work): Promise<Blob> =>
  table(model, x, model.tNames, (mixture) => mixture.sample(1).flat(), work);

/** The whole of another file, with the predictions added. One network has no answer for a row with a gap. */
export async function predictionsFor(
  model: Model,
  text: string,
  { layout, missing }: Pick<Sheet, "layout" | "missing">,
  work: Work,
): Promise<Blob> {
  const [rows, { notData, note, noNumber }] = [
    MixtureDensity.readTable(text, { ...layout, missing }),
    words(),
  ];
  const describe = (point: number[]): [string[], string] => {
    const lacking = model.xNames.filter((_, k) => Number.isNaN(point[k]));
    return lacking.length > 0
      ? [[], format(noNumber, { column: lacking })]
      : [summary(model.predict(point)).map(String), ""];
  };
  const added = await mapRows(inputsOf(rows, model), describe, work);
  const of = (n: number) => added[n] as [string[], string];
  return internal.annotate(text, layout, [], internal.keptOf(rows), {
    columns: [...namesOf(model), note],
    notData,
    of,
  });
}

/** The model's inputs in every row of another table, found by name whatever its letter case. */
function inputsOf(table: Table, { xNames }: Model): number[][] {
  const numeric = table.columns.filter(({ kind }) => kind === "number").map(({ name }) => name);
  const columns = xNames.map((name) => {
    const found = numeric.includes(name)
      ? name
      : numeric.find((other) => other.toLowerCase() === name.toLowerCase());
    if (found === undefined) throw refusal(format(words().lacksColumn, { name }));
    return table.values(found);
  });
  return Array.from({ length: table.rowCount }, (_, n) => columns.map((values) => values[n] as number));
}
