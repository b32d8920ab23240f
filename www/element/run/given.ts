// An author's own model, as a table of its predictions. Rust checks the numbers; this checks their shape.

import { asNotice, failure, invalid, shown } from "../../engine/errors.js";
import { MOST_COMPONENTS } from "../../engine/limits.js";
import { isList } from "../../engine/packed.js";
import * as phrase from "../../engine/phrase.js";

/** A mixture of Gaussians, with one number in each list for each component. */
export interface Predicted {
  weights: ArrayLike<number>;
  means: ArrayLike<number>;
  sigmas: ArrayLike<number>;
}

export type Predict = (x: number) => Predicted;

/** Told where the figure would ask, it gives where it was asked and, for each x, the weights, means and SDs. */
export type Given = (knots: Float64Array) => { xs: Float64Array; values: Float64Array };

const PARTS = ["weights", "means", "sigmas"] as const;

function numbersOf(predict: Predict, x: number, components: number | undefined): number[] {
  const call = `predict(${Number(x.toPrecision(4))})`;
  let result: Predicted;
  try {
    result = predict(x);
  } catch (error) {
    const reason = asNotice(error).message.slice(0, 300);
    throw failure({ code: "predict-failed", call, reason });
  }
  if (typeof result !== "object" || result === null || isList(result) || "then" in result)
    throw invalid("argument", call, shown(result), phrase.a_prediction());
  return PARTS.flatMap((part) => {
    const list: unknown = result[part];
    // JSON has null for a number that is not finite.
    const isNumber = (value: unknown) => typeof value === "number" || value === null;
    if (
      !isList(list) ||
      list.length === 0 ||
      list.length > MOST_COMPONENTS ||
      !Array.from(list).every(isNumber)
    )
      throw invalid("argument", `${call}.${part}`, shown(list), phrase.list_of_components(MOST_COMPONENTS));
    const count = components ?? result.weights.length;
    if (list.length !== count)
      throw invalid(
        "argument",
        `${call}.${part}`,
        phrase.numbers_long(list.length),
        phrase.as_long_as_the_weights(count),
      );
    return Array.from(list, (value) => (value ?? Number.NaN) as number);
  });
}

function tabulate(xs: Float64Array, predict: (n: number) => Predict): ReturnType<Given> {
  const rows: number[][] = [];
  for (const [n, x] of xs.entries())
    rows.push(numbersOf(predict(n), x, rows[0] && rows[0].length / PARTS.length));
  return { xs, values: Float64Array.from(rows.flat()) };
}

export const fromFunction =
  (predict: Predict): Given =>
  (knots) =>
    tabulate(knots, () => predict);

/** Python has called the function already: `{ "x": [...], "weights": [[...], ...], "means": ..., "sigmas": ... }`. */
export const fromJson =
  (json: string): Given =>
  () => {
    const { x, weights, means, sigmas } = JSON.parse(json);
    return tabulate(Float64Array.from(x), (n) => () => ({
      weights: weights[n],
      means: means[n],
      sigmas: sigmas[n],
    }));
  };
