import { optionsJson } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { packExample, unpack } from "../engine/packed.js";
import type { Data } from "../engine/types.js";
import * as wasm from "../engine/wasm.js";

export interface ExampleOptions {
  points?: number;
  /** The half-width of uniform noise, or the SD of Gaussian noise. */
  noise?: number;
  /** Left out, a fresh one. */
  seed?: number;
}

/** A built-in data set: inverse-sinusoid, forward-sinusoid, gaussian-sinusoid, three-clusters or robot-arm. */
export function example(name: string, options: ExampleOptions = {}): Data {
  ready();
  return unpack(packExample(String(name), optionsJson(options)));
}

/** The exact p(t | x) of one of the sinusoids. It is undefined for the others, and without noise. */
export function trueDensity(
  name: string,
  x: number,
  t: number,
  options: { noise?: number } = {},
): number | undefined {
  ready();
  return wasm.trueDensity(String(name), optionsJson(options), Number(x), Number(t));
}
