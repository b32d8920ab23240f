import { checkOptions, invalid, optionsJson, shown } from "../engine/errors.js";
import { init } from "../engine/load.js";
import { pack } from "../engine/packed.js";
import type { Data, Options, Progress } from "../engine/types.js";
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

/**
 * Trains a model without blocking the page. Unless `epochs` is set, it first tries a few settings on
 * held-out points.
 */
export async function fit(data: Data, options: FitOptions = {}): Promise<Model> {
  checkOptions(options);
  const { onProgress = () => {}, signal, ...rest } = options;
  if (typeof onProgress !== "function")
    throw invalid("option", "onProgress", shown(onProgress), "a function");
  if (signal !== undefined && !signal?.throwIfAborted)
    throw invalid("option", "signal", shown(signal), "an AbortSignal");
  await init();
  signal?.throwIfAborted();
  const job = new Job({ data: pack(data), runs: [optionsJson(rest)], isSearch: true });
  try {
    // The first report comes before any training, so that even a short fit can be aborted from it.
    for (let to = 0; ; to = Infinity) {
      const { progress, runs } = await job.advance({ to, budget: INTERVAL });
      signal?.throwIfAborted();
      onProgress(progress);
      if (runs[0]) return Model.fromJSON(runs[0][0]);
    }
  } finally {
    job.stop();
  }
}
