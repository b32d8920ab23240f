import { number, plainOptions, wholeNumber } from "../engine/errors.js";
import { toRows } from "../engine/packed.js";
import { guarded } from "../engine/traps.js";
import type { Notice } from "../engine/types.js";
import { OpenPrediction, type SeedOptions, using } from "../engine/wasm.js";

/** The distribution of the target for one row. Nothing of it lies outside the predictor's support. */
export class Prediction {
  /** Inputs that lie outside the data, or could not be read. */
  readonly notices: Notice[] = [];
  #packed: Float64Array;

  private constructor(packed: Float64Array) {
    this.#packed = packed;
  }

  /** @internal */
  static of(packed: Float64Array): Prediction {
    return new Prediction(packed);
  }

  /** ln of t's probability where it has one of its own, as a count or a bound has, and otherwise of the density. */
  logLikelihood(t: number): number {
    return this.#ask((open) => open.logLikelihood(number("t", t)));
  }

  /** The probability of a value that is at most t. */
  cdf(t: number): number {
    return this.#ask((open) => open.cdf(number("t", t)));
  }

  /** The smallest value whose cdf reaches p. */
  quantile(p: number): number {
    return this.#ask((open) => open.quantile(number("p", p)));
  }

  mean(): number {
    return this.#ask((open) => open.mean());
  }

  /** The likeliest values, highest first. */
  modes(): number[] {
    return [...this.#ask((open) => open.modes())];
  }

  /** The smallest set of values that holds this probability, as ranges from the lowest up. */
  regions(probability: number): [number, number][] {
    return toRows(
      this.#ask((open) => open.regions(number("probability", probability))),
      2,
    ) as [number, number][];
  }

  sample(count: number, options: SeedOptions = {}): number[] {
    return [...this.#ask((open) => open.sample(wholeNumber("count", count), plainOptions(options)))];
  }

  #ask<T>(question: (open: OpenPrediction) => T): T {
    return guarded(() => using(new OpenPrediction(this.#packed), question));
  }
}
