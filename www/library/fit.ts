import { MOST_VALUES } from "../engine/limits.js";
import { init, isReady } from "../engine/load.js";
import { copy, flatten, pack, sizeOf } from "../engine/packed.js";
import type { Data } from "../engine/types.js";
import type { Options, Progress } from "../engine/wasm.js";
import { fitModel } from "../training/search.js";
import { Model } from "./model.js";
import { splitOptions, type Watching } from "./watching.js";

/** The steps of its progress count through the trials and on through the last run. */
export interface FitOptions extends Options, Watching<Progress> {}

/**
 * Trains a model without blocking the page. Unless `epochs` is set, it first searches for the other
 * options on held-out points, and in a page it does that on every core.
 */
export async function fit(data: Data, options: FitOptions = {}): Promise<Model> {
  const { onProgress, signal, plain } = splitOptions<Progress, Options>(options);
  // The caller may change its arrays as soon as this function first waits. Too many numbers are not worth copying.
  const [points, inputs, targets] = sizeOf(data);
  const copied = isReady() ? flatten(data) : points * (inputs + targets) <= MOST_VALUES && copy(data);
  await init();
  signal?.throwIfAborted();
  return Model.of(await fitModel(pack(copied || flatten(data)), plain, { onProgress, signal }));
}
