import { ready } from "../engine/load.js";
import {
  flatten,
  type Matrix,
  packBounds,
  packPoint,
  packRows,
  shapeOf,
  toPoints,
} from "../engine/packed.js";
import { guarded } from "../engine/traps.js";
import type { Data, Notice, Point, Rows } from "../engine/types.js";
import {
  checkSize,
  type Kept,
  type ModelScore,
  nll,
  noticesAt,
  type Options,
  predict,
  readModel,
  score,
  writeModel,
} from "../engine/wasm.js";
import { fileText } from "./file.js";
import { Mixture } from "./mixture.js";

/** A trained network, which turns an input x into the mixture p(t | x). */
export class Model {
  /** As resolved: a Trainer that is given these repeats the fit. */
  readonly options: Required<Options>;
  readonly xNames: string[];
  readonly tNames: string[];
  /** What a user should know about this fit. */
  readonly notices: Notice[];
  #kept: Kept;

  private constructor(kept: Kept) {
    // These are copies, so that what a user does to them changes no prediction.
    const { options, xNames, tNames, notices } = kept.summary;
    [this.options, this.xNames, this.tNames, this.notices] = JSON.parse(
      JSON.stringify([options, xNames, tNames, notices]),
    );
    this.#kept = kept;
  }

  /** @internal */
  static of(kept: Kept): Model {
    return new Model(kept);
  }

  /** @internal */
  static kept(model: Model): Kept {
    return model.#kept;
  }

  /** Reads a model file, as text or already parsed. */
  static fromJSON(json: object | string): Model {
    ready();
    return new Model(guarded(() => readModel(fileText(json))));
  }

  /** p(t | x) at one input. Under squared error it is one Gaussian with the residuals' spread. */
  predict(x: Point): Mixture {
    const values = packPoint("x", x);
    return this.#predict({ values, width: values.length })[0] as Mixture;
  }

  /** p(t | x) for each row. */
  predictAll(x: Rows): Mixture[] {
    const [count, width] = shapeOf("x", x);
    checkSize(count, width, 0);
    return count === 0 ? [] : this.#predict(packRows("x", x));
  }

  /** The mean of −ln p(t | x), in nats. */
  nll(data: Data): number {
    const { network, summary } = this.#kept;
    return guarded(() => nll(network, toPoints(flatten(data)), summary.xNames, summary.tNames));
  }

  /** The mean of ln p(t | x), and the shares of the points in the smallest regions that hold 50% and 90%. */
  score(data: Data): ModelScore {
    const { network, summary } = this.#kept;
    const found = guarded(() => score(network, toPoints(flatten(data)), summary.xNames, summary.tNames));
    // JSON has no −∞.
    return { ...found, logLikelihood: found.logLikelihood ?? -Infinity };
  }

  /** The model file, which `JSON.stringify` turns into text. */
  toJSON(): object {
    return JSON.parse(guarded(() => writeModel(this.#kept)));
  }

  #predict({ values, width }: Matrix): Mixture[] {
    const { network, domain, summary } = this.#kept;
    const { xNames, tNames, options, bounds } = summary;
    const packed = guarded(() => predict(network, values, width, xNames));
    const noticesOf = (n: number) =>
      guarded(() => noticesAt(network, domain, values.subarray(n * width, (n + 1) * width), xNames, tNames));
    const ends = bounds.length > 0 ? packBounds(bounds) : undefined;
    return Mixture.unpackAll(packed, options.components, tNames.length, ends, noticesOf);
  }

  /** Vue wraps no object that has a tag. Its proxy could not reach the private fields. */
  get [Symbol.toStringTag](): string {
    return "Model";
  }
}
