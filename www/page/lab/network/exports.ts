// Predictions and samples as CSV.

import { cell, lineOf } from "../../../csv.js";
import type { Mixture, Model, Rows } from "../../../index.js";
import type { Work } from "../task.js";

const QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95];
/** The page gets a turn after this many milliseconds. */
const STRETCH = 20;

/** One line for each row of x: its inputs, then what `describe` says of its prediction. */
async function table(
  model: Model,
  x: Rows,
  names: string[],
  describe: (mixture: Mixture) => number[],
  work: Work,
): Promise<Blob> {
  // The byte-order mark tells Excel that the names are UTF-8.
  const parts = [`\ufeff${lineOf([...model.xNames, ...names].map(cell))}`];
  for (let n = 0; n < x.length; ) {
    const lines: string[] = [];
    for (const deadline = performance.now() + STRETCH; n < x.length && performance.now() < deadline; n++) {
      const point = [x[n] as number | number[]].flat();
      // A row with a missing input keeps its place, with empty cells.
      const values = point.some(Number.isNaN) ? names.map(() => Number.NaN) : describe(model.predict(point));
      lines.push(`${[...point, ...values].map((value) => (Number.isNaN(value) ? "" : value)).join()}\r\n`);
    }
    parts.push(lines.join(""));
    work.report(n / x.length);
    await work.breathe();
  }
  return new Blob(parts, { type: "text/csv" });
}

export function predictions(model: Model, x: Rows, work: Work): Promise<Blob> {
  const kinds = ["mean", "sd", "mode", ...QUANTILES.map((p) => `q${String(100 * p).padStart(2, "0")}`)];
  const describe = (mixture: Mixture) => {
    const [covariance, mode] = [mixture.covariance(), mixture.modes()[0] ?? mixture.tallestCenter()];
    return mixture
      .mean()
      .flatMap((mean, k) => [
        mean,
        Math.sqrt(covariance[k]?.[k] as number),
        mode[k] as number,
        ...QUANTILES.map((p) => mixture.quantile(p, k)),
      ]);
  };
  const names = model.tNames.flatMap((name) => kinds.map((kind) => `${name} ${kind}`));
  return table(model, x, names, describe, work);
}

/** One draw at each row's inputs: a data set of the same size, as the model imagines it. */
export function samples(model: Model, x: Rows, work: Work): Promise<Blob> {
  return table(model, x, model.tNames, (mixture) => mixture.sample(1).flat(), work);
}
