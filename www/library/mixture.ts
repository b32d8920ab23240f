import { invalid, number, plainOptions, shown, wholeNumber } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { isList, packBounds, packPoint, packRows, shapeOf, toRows, unpackBounds } from "../engine/packed.js";
import * as phrase from "../engine/phrase.js";
import { guarded } from "../engine/traps.js";
import type { Bounds, Notice, Point } from "../engine/types.js";
import { checkSize, OpenMixture, packMixture, type SampleOptions, using } from "../engine/wasm.js";

export interface MixtureParts {
  weights: number[];
  means: number[][];
  covariances: number[][][];
  bounds?: Bounds;
}

/** Mixtures that Rust has checked, packed one after the other: `m` components each, in `c` dimensions. */
class Batch {
  readonly length: number;

  constructor(
    readonly packed: Float64Array,
    readonly m: number,
    readonly c: number,
    readonly bounds?: Float64Array,
    /** What there is to know about the mixture at this position, if a model made it. */
    readonly noticesOf?: (index: number) => Notice[],
  ) {
    this.length = m * (1 + c + 2 * c * c);
  }
}

/** Each part of the mixture that starts at `at`, as plain arrays. */
const PARTS = {
  weights: ({ packed, m }: Batch, at: number) => toRows(packed, m, at, 1)[0] as number[],
  means: ({ packed, m, c }: Batch, at: number) => toRows(packed, c, at + m, m),
  covariances: ({ packed, m, c }: Batch, at: number) =>
    Array.from({ length: m }, (_, i) => toRows(packed, c, at + m * (1 + c) + i * c * c, c)),
};

/** Plain arrays weigh eight times their numbers. A batch of more than this unpacks its parts on each read. */
const MOST_UNPACKED = 1_000_000;

function check(parts: MixtureParts): Batch {
  ready();
  if (typeof parts !== "object" || parts === null || !isList(parts.covariances)) {
    throw invalid("argument", "parts", shown(parts), phrase.parts_of_a_mixture());
  }
  const [m, c] = shapeOf("means", parts.means);
  checkSize(m, 1, c);
  const covariances = Array.from(parts.covariances, (matrix, i) => {
    const field = `covariances[${i}]`;
    const shape = shapeOf(`covariances[${i}]`, matrix);
    if (shape.some((size) => size !== c)) throw invalid("argument", field, shape.join(" × "), `${c} × ${c}`);
    return [...packRows(field, matrix).values];
  });
  const weights = packPoint("weights", parts.weights);
  const means = packRows("means", parts.means).values;
  const packed = packMixture(weights, means, covariances.flat(), c);
  const bounds = packBounds(parts.bounds);
  // Opening it checks the bounds.
  if (bounds) new OpenMixture(packed, c, bounds).free();
  return new Batch(packed, m, c, bounds);
}

/** p(t) = Σᵢ αᵢ N(t; μᵢ, Σᵢ): what a model predicts for one input. */
export class Mixture {
  /** The mixing coefficients αᵢ. */
  declare readonly weights: number[];
  /** The centres μᵢ. */
  declare readonly means: number[][];
  /** The covariance matrices Σᵢ. */
  declare readonly covariances: number[][][];
  /** If it has any, it is cut at them. Every method then answers for that, and the parts stay the whole Gaussians'. */
  declare readonly bounds?: Bounds;
  #batch: Batch;
  #at: number;

  static #unpackers: PropertyDescriptorMap = Object.fromEntries(
    Object.entries(PARTS).map(([name, unpack]) => {
      // Once it is written, it is a plain field. Keeping what is read would fill the heap after all.
      function set(this: Mixture, value: unknown) {
        Reflect.defineProperty(this, name, { value, writable: true });
      }
      function get(this: Mixture) {
        return unpack(this.#batch, this.#at);
      }
      return [name, { enumerable: true, configurable: true, get, set }];
    }),
  );

  constructor(parts: MixtureParts);
  /** @internal */
  constructor(batch: Batch, at: number);
  constructor(parts: MixtureParts | Batch, at = 0) {
    const [batch, start] = parts instanceof Batch ? [parts, at] : [check(parts), 0];
    this.#batch = batch;
    this.#at = start;
    if (batch.packed.length > MOST_UNPACKED) {
      Object.defineProperties(this, Mixture.#unpackers);
    } else {
      this.weights = PARTS.weights(batch, start);
      this.means = PARTS.means(batch, start);
      this.covariances = PARTS.covariances(batch, start);
    }
    if (batch.bounds) this.bounds = unpackBounds(batch.bounds);
  }

  /** `outside-data`, for each input beyond those of the training, and each target with hardly any mass within its bounds. */
  get notices(): Notice[] {
    const { noticesOf, length } = this.#batch;
    return noticesOf?.(this.#at / length) ?? this.#ask((open) => open.notices());
  }

  /** @internal */
  static unpackAll(...parts: ConstructorParameters<typeof Batch>): Mixture[] {
    const batch = new Batch(...parts);
    const mixtures = [] as Mixture[];
    for (let at = 0; at < batch.packed.length; at += batch.length) mixtures.push(new Mixture(batch, at));
    return mixtures;
  }

  /** The density p(t). */
  pdf(t: Point): number {
    return this.#ask((open) => open.pdf(packPoint("t", t)));
  }

  /** ln p(t), which stays finite long after p(t) has rounded to 0. */
  logPdf(t: Point): number {
    return this.#ask((open) => open.logPdf(packPoint("t", t)));
  }

  /** For each component, the probability that it made t. */
  responsibilities(t: Point): number[] {
    return [...this.#ask((open) => open.responsibilities(packPoint("t", t)))];
  }

  /** The probability that one dimension, counted from 0, is at most t. */
  cdf(t: number, dimension = 0): number {
    return this.#ask((open) => open.cdf(number("t", t), wholeNumber("dimension", dimension)));
  }

  /** The value that one dimension lies below with probability p. */
  quantile(p: number, dimension = 0): number {
    return this.#ask((open) => open.quantile(number("p", p), wholeNumber("dimension", dimension)));
  }

  /** Σᵢ αᵢ μᵢ, which is what least squares learns. */
  mean(): number[] {
    return [...this.#ask((open) => open.mean())];
  }

  covariance(): number[][] {
    return toRows(
      this.#ask((open) => open.covariance()),
      this.#batch.c,
    );
  }

  /** The covariance's trace. */
  variance(): number {
    return this.#ask((open) => open.variance());
  }

  /** The centre of the component with the largest αᵢ. */
  heaviestCenter(): number[] {
    return [...this.#ask((open) => open.heaviestCenter())];
  }

  /** The centre of the component that peaks highest. */
  tallestCenter(): number[] {
    return [...this.#ask((open) => open.tallestCenter())];
  }

  /** The density's local maxima, highest first. */
  modes(): number[][] {
    return toRows(
      this.#ask((open) => open.modes()),
      this.#batch.c,
    );
  }

  /** Random draws. Temperature T picks components by αᵢ^(1/T), and scales their covariances by T. */
  sample(count: number, options: SampleOptions = {}): number[][] {
    const draws = this.#ask((open) => open.sample(wholeNumber("count", count), plainOptions(options)));
    return toRows(draws, this.#batch.c);
  }

  #ask<T>(question: (open: OpenMixture) => T): T {
    const { packed, length, c, bounds } = this.#batch;
    return guarded(() =>
      using(new OpenMixture(packed.subarray(this.#at, this.#at + length), c, bounds), question),
    );
  }
}
