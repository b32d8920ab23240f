import { failure, shown } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { flatten, type Matrix, packPoint, packRows, shapeOf, toPoints } from "../engine/packed.js";
import type { Data, Notice, Options, Point, Rows } from "../engine/types.js";
import { checkSize, Network } from "../engine/wasm.js";
import { Mixture } from "./mixture.js";

/**
 * A model is its file's text, which JavaScript collects like any string. Only the models opened last
 * are also in wasm's memory, so nothing has to be freed.
 */
const open = new Map<Model, Network>();
const MOST_OPEN = 16;

/** A trained network, which turns an input x into the mixture p(t | x). */
export class Model {
  /** As resolved: a Trainer that is given these repeats the fit. */
  readonly options: Required<Options>;
  readonly xNames: string[];
  readonly tNames: string[];
  /** What a user should know about this fit. */
  readonly notices: Notice[];
  #file: string;
  #components: number;
  #targets: number;

  private constructor(file: string) {
    this.#file = file;
    [this.options, this.xNames, this.tNames, this.notices] = JSON.parse(this.#network().describe());
    [this.#components, this.#targets] = [this.options.components, this.tNames.length];
  }

  /** Reads a model file, as text or already parsed. */
  static fromJSON(json: object | string): Model {
    ready();
    let file: string | undefined;
    try {
      file = typeof json === "string" ? json : JSON.stringify(json);
    } catch {
      // A cycle or a BigInt: no JSON, as the error below says.
    }
    if (file === undefined)
      throw failure("invalid-model", `This is not a usable model file: ${shown(json)} is not JSON.`);
    return new Model(file);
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
    return this.#network().nll(toPoints(flatten(data)));
  }

  /** The model file, which `JSON.stringify` turns into text. */
  toJSON(): object {
    return JSON.parse(this.#network().json());
  }

  #predict({ values, width }: Matrix): Mixture[] {
    const packed = this.#network().predict(values, width);
    const c = this.#targets;
    const size = this.#components * (1 + c + 2 * c * c);
    const mixtures: Mixture[] = [];
    for (let at = 0; at < packed.length; at += size)
      mixtures.push(Mixture.unpack(packed.subarray(at, at + size), c));
    return mixtures;
  }

  #network(): Network {
    const known = open.get(this);
    if (known) return known;
    const network = new Network(this.#file);
    for (const [model, oldest] of open) {
      if (open.size < MOST_OPEN) break;
      open.delete(model);
      oldest.free();
    }
    open.set(this, network);
    return network;
  }
}
