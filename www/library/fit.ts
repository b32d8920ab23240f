import { init, isReady } from "../engine/load.js";
import { copy, flatten, pack, sizeOf } from "../engine/packed.js";
import type { Data } from "../engine/types.js";
import type { Options, Progress } from "../engine/wasm.js";
import { Job } from "../training/job.js";
import { chooseOptions, type Watcher } from "../training/search.js";
import { Model } from "./model.js";
import { PAST_EVERY_LIMIT, splitOptions, type Watching } from "./watching.js";

/** The steps of its progress count through the trials and on through the last run. */
export interface FitOptions extends Options, Watching<Progress> {}

/** How often progress is reported, in milliseconds. */
const INTERVAL = 30;

/**
 * Trains a model without blocking the page. Unless `epochs` is set, it first searches for the other
 * options on held-out points, and in a page it does that on every core.
 */
export async function fit(data: Data, options: FitOptions = {}): Promise<Model> {
  const { onProgress, signal, plain } = splitOptions<Progress, Options>(options);
  // The caller may change its arrays as soon as this function first waits.
  const [points, inputs, targets] = sizeOf(data);
  const copied = isReady() ? flatten(data) : points * (inputs + targets) < PAST_EVERY_LIMIT && copy(data);
  await init();
  signal?.throwIfAborted();
  const packed = pack(copied || flatten(data));
  let searched = 0;
  const onTrial: Watcher["onProgress"] = (all, trial) => {
    searched = all.step;
    onProgress({ ...trial, ...all, done: false });
  };
  const chosen =
    plain.epochs === undefined
      ? await chooseOptions(packed, plain, false, { onProgress: onTrial, signal })
      : plain;
  const job = new Job({ kind: "fit", data: packed, runs: [chosen] });
  try {
    // The first report comes before any training, so that even a short fit can be aborted from it.
    for (let to = searched === 0 ? 0 : Infinity; ; to = Infinity) {
      const { progress, runs } = await job.advance({ to, budget: INTERVAL });
      signal?.throwIfAborted();
      onProgress({ ...progress, step: searched + progress.step, totalSteps: searched + progress.totalSteps });
      if (runs[0]) return Model.of(runs[0].model);
    }
  } finally {
    job.stop();
  }
}
