import { checkOptions, invalid, plainOptions, shown } from "../engine/errors.js";
import * as phrase from "../engine/phrase.js";

/** The options by which a long job is followed and stopped. */
export interface Watching<Progress> {
  onProgress?: (progress: Progress) => void;
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Checks those two, and parts them from a copy of the other options. */
export function splitOptions<Progress, Rest>(options: Watching<Progress> & Rest) {
  checkOptions(options);
  const { onProgress = () => {}, signal, ...rest } = options;
  if (typeof onProgress !== "function")
    throw invalid("option", "onProgress", shown(onProgress), phrase.a_function());
  if (signal !== undefined && !signal?.throwIfAborted)
    throw invalid("option", "signal", shown(signal), phrase.an_abort_signal());
  return {
    onProgress: onProgress as (progress: Progress) => void,
    signal,
    plain: plainOptions(rest as Rest),
  };
}
