import { plainOptions } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { fromPoints, unpack } from "../engine/packed.js";
import type { Data } from "../engine/types.js";
import * as wasm from "../engine/wasm.js";

/** A built-in data set, such as inverse-sinusoid, robot-arm, wave or two-moons. */
export function example(name: string, options: wasm.ExampleOptions = {}): Data {
  ready();
  return unpack(fromPoints(wasm.Points.example(String(name), plainOptions(options))));
}

/** The exact p(t | x) of one of the sinusoids. It is undefined for the others, and without noise. */
export function trueDensity(
  name: string,
  x: number,
  t: number,
  options: { noise?: number } = {},
): number | undefined {
  ready();
  return wasm.trueDensity(String(name), plainOptions(options), Number(x), Number(t));
}
