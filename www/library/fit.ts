import { checkOptions, invalid, phrase, plainOptions, shown } from "../engine/errors.js";
import { init } from "../engine/load.js";
import { copy, flatten, pack, sizeOf } from "../engine/packed.js";
import type { Data } from "../engine/types.js";
import type { Options, Progress } from "../engine/wasm.js";
import { Job } from "../training/job.js";
import { Model } from "./model.js";

export interface FitOptions extends Options {
  /** Its steps count through the trials and on through the last run. */
  onProgress?: (progress: Progress) => void;
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** How often progress is reported, in milliseconds. */
const INTERVAL = 30;
/** So many numbers are not worth copying: Rust will refuse them as soon as it has started. */
const PAST_EVERY_LIMIT = 2 ** 26;

/**
 * Trains a model without blocking the page. Unless `epochs` is set, it first tries a few settings on
 * held-out points.
 */
export async function fit(data: Data, options: FitOptions = {}): Promise<Model> {
  checkOptions(options);
  const { onProgress = () => {}, signal, ...rest } = options;
  if (typeof onProgress !== "function")
    throw invalid("option", "onProgress", shown(onProgress), phrase`a function`);
  if (signal !== undefined && !signal?.throwIfAborted)
    throw invalid("option", "signal", shown(signal), phrase`an AbortSignal`);
  // The caller may change its arrays as soon as this function first waits.
  const [points, inputs, targets] = sizeOf(data);
  const [copied, runs] = [points * (inputs + targets) < PAST_EVERY_LIMIT && copy(data), [plainOptions(rest)]];
  await init();
  signal?.throwIfAborted();
  const job = new Job({ data: pack(copied || flatten(data)), runs, isSearch: true });
  try {
    // The first report comes before any training, so that even a short fit can be aborted from it.
    for (let to = 0; ; to = Infinity) {
      const {
        progress,
        runs: [run],
      } = await job.advance({ to, budget: INTERVAL });
      signal?.throwIfAborted();
      onProgress(progress);
      if (run) return Model.of(run.model);
    }
  } finally {
    job.stop();
  }
}
