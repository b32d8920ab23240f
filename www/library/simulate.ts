import { invalid, plainOptions, shown } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { fromPoints, type NamedData, unpack } from "../engine/packed.js";
import * as phrase from "../engine/phrase.js";
import type { Notice } from "../engine/types.js";
import * as wasm from "../engine/wasm.js";

type Simulated = NamedData & { readonly notices: Notice[] };

/**
 * Draws points from a forward process, such as `t = uniform(0, 1); x = t^2 + normal(0, 0.05)`.
 * Points that are not finite are dropped, and `notices` says so. A target that is a uniform draw gets `bounds`.
 */
export function simulate(formula: string, options: wasm.SimulateOptions = {}): Simulated {
  ready();
  if (typeof formula !== "string") throw invalid("argument", "formula", shown(formula), phrase.text());
  const points = wasm.Points.simulate(formula, plainOptions(options));
  const notices = points.notices();
  // A fit names every field that it does not read, so this one is not listed among them.
  return Object.defineProperty(unpack(fromPoints(points)), "notices", { value: notices }) as Simulated;
}
