import { init, isReady } from "../engine/load.js";
import { copy, flatten, pack, sizeOf } from "../engine/packed.js";
import type { Data } from "../engine/types.js";
import type { Options, Progress } from "../engine/wasm.js";
import { Job } from "../training/job.js";
import { Model } from "./model.js";
import { PAST_EVERY_LIMIT, splitOptions, type Watching } from "./watching.js";

/** The steps of its progress count through the trials and on through the last run. */
export interface FitOptions extends Options, Watching<Progress> {}

/** How often progress is reported, in milliseconds. */
const INTERVAL = 30;

/**
 * Trains a model without blocking the page. Unless `epochs` is set, it first tries a few settings on
 * held-out points.
 */
export async function fit(data: Data, options: FitOptions = {}): Promise<Model> {
  const { onProgress, signal, plain } = splitOptions<Progress, Options>(options);
  // The caller may change its arrays as soon as this function first waits.
  const [points, inputs, targets] = sizeOf(data);
  const copied = isReady() ? flatten(data) : points * (inputs + targets) < PAST_EVERY_LIMIT && copy(data);
  await init();
  signal?.throwIfAborted();
  const job = new Job({ kind: "search", data: pack(copied || flatten(data)), runs: [plain] });
  try {
    // The first report comes before any training, so that even a short fit can be aborted from it.
    for (let to = 0; ; to = Infinity) {
      const { progress, runs } = await job.advance({ to, budget: INTERVAL });
      signal?.throwIfAborted();
      onProgress(progress);
      if (runs[0]) return Model.of(runs[0].model);
    }
  } finally {
    job.stop();
  }
}
