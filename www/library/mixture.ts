import { invalid, optionsJson, shown, wholeNumber } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { isList, packPoint, packRows, shapeOf, toRows } from "../engine/packed.js";
import type { Point } from "../engine/types.js";
import { ask, checkSize, newMixture, sample } from "../engine/wasm.js";

export interface MixtureParts {
  weights: number[];
  means: number[][];
  covariances: number[][][];
}

/** A mixture that Rust has already checked, in its packed form. */
class Checked {
  constructor(
    readonly packed: Float64Array,
    readonly c: number,
  ) {}
}

function check(parts: MixtureParts): Checked {
  ready();
  if (typeof parts !== "object" || parts === null || !isList(parts.covariances)) {
    throw invalid("argument", "parts", shown(parts), "an object with weights, means and covariances");
  }
  const [m, c] = shapeOf("means", parts.means);
  checkSize(m, 1, c);
  const covariances = Array.from(parts.covariances, (matrix, i) => {
    const [field, shape] = [`covariances[${i}]`, shapeOf(`covariances[${i}]`, matrix)];
    if (shape.some((size) => size !== c)) throw invalid("argument", field, shape.join(" × "), `${c} × ${c}`);
    return [...packRows(field, matrix).values];
  });
  const [weights, means] = [packPoint("weights", parts.weights), packRows("means", parts.means).values];
  return new Checked(newMixture(weights, means, Float64Array.from(covariances.flat()), c), c);
}

/** p(t) = Σᵢ αᵢ N(t; μᵢ, Σᵢ): what a model predicts for one input. */
export class Mixture {
  /** The mixing coefficients αᵢ. */
  readonly weights: number[];
  /** The centres μᵢ. */
  readonly means: number[][];
  /** The covariance matrices Σᵢ. */
  readonly covariances: number[][][];
  #packed: Float64Array;
  #c: number;

  constructor(parts: MixtureParts) {
    const { packed, c } = parts instanceof Checked ? parts : check(parts);
    const m = packed.length / (1 + c + 2 * c * c);
    this.weights = toRows(packed, m, 0, 1)[0] as number[];
    this.means = toRows(packed, c, m, m);
    this.covariances = this.means.map((_, i) => toRows(packed, c, m * (1 + c) + i * c * c, c));
    this.#packed = packed;
    this.#c = c;
  }

  /** @internal */
  static unpack(packed: Float64Array, c: number): Mixture {
    return new Mixture(new Checked(packed, c) as unknown as MixtureParts);
  }

  /** The density p(t). */
  pdf(t: Point): number {
    return this.#number("pdf", packPoint("t", t));
  }

  /** ln p(t), which stays finite long after p(t) has rounded to 0. */
  logPdf(t: Point): number {
    return this.#number("logPdf", packPoint("t", t));
  }

  /** For each component, the probability that it made t. */
  responsibilities(t: Point): number[] {
    return [...this.#ask("responsibilities", packPoint("t", t))];
  }

  /** The probability that one dimension, counted from 0, is at most t. */
  cdf(t: number, dimension = 0): number {
    return this.#marginal("cdf", "t", t, dimension);
  }

  /** The value that one dimension lies below with probability p. */
  quantile(p: number, dimension = 0): number {
    return this.#marginal("quantile", "p", p, dimension);
  }

  /** Σᵢ αᵢ μᵢ, which is what least squares learns. */
  mean(): number[] {
    return [...this.#ask("mean")];
  }

  covariance(): number[][] {
    return toRows(this.#ask("covariance"), this.#c);
  }

  /** The covariance's trace. */
  variance(): number {
    return this.#number("variance");
  }

  /** The centre of the component with the largest αᵢ. */
  heaviestCenter(): number[] {
    return [...this.#ask("heaviestCenter")];
  }

  /** The centre of the component that peaks highest. */
  tallestCenter(): number[] {
    return [...this.#ask("tallestCenter")];
  }

  /** The density's local maxima, highest first. */
  modes(): number[][] {
    return toRows(this.#ask("modes"), this.#c);
  }

  /** Random draws. Temperature T picks components by αᵢ^(1/T), and scales their covariances by T. */
  sample(count: number, options: { seed?: number; temperature?: number } = {}): number[][] {
    return toRows(sample(this.#packed, this.#c, wholeNumber("count", count), optionsJson(options)), this.#c);
  }

  #ask(method: string, given: Float64Array = new Float64Array()): Float64Array {
    return ask(this.#packed, this.#c, method, given);
  }

  #number(method: string, given?: Float64Array): number {
    return this.#ask(method, given)[0] as number;
  }

  #marginal(method: string, field: string, value: number, dimension: number): number {
    if (typeof value !== "number") throw invalid("argument", field, shown(value), "a number");
    return this.#number(method, Float64Array.of(value, wholeNumber("dimension", dimension)));
  }
}
