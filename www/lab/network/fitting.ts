// One network's options, from the search of `fit`, and its training in a figure.

import type { Data, MixtureDensityElement, Options, Progress } from "../../index.js";
import { internal } from "../../site/internal.js";
import type { Work } from "../parts/task.js";

/** With more points than this, the figure's own quick search does about as well. */
const MOST_SEARCHED = 5000;

/** Options that suit the data. Some points are always held out, so that the lab can say how good the fit is. */
export async function chooseOptions(data: Data, { signal, report }: Work): Promise<Options> {
  const points = data.x.length;
  if (points > MOST_SEARCHED) return { seed: 1 };
  const onProgress = ({ step, totalSteps }: Progress) => report(step / totalSteps);
  return (
    await MixtureDensity.fit(data, { seed: 1, validation: internal.heldOutShare(points), signal, onProgress })
  ).options;
}

/** Reports a figure's training as the work's own progress, until it ends. It throws if the work is cancelled. */
export async function follow(figure: MixtureDensityElement, { signal, report }: Work): Promise<void> {
  const following = new AbortController();
  await new Promise((resolve, reject) => {
    const until = { signal: following.signal };
    figure.addEventListener("progress", ({ detail }) => report(detail.step / detail.totalSteps), until);
    figure.addEventListener("done", resolve, until);
    figure.addEventListener("error", ({ detail }) => reject(detail), until);
    signal.addEventListener("abort", resolve, until);
  }).finally(() => following.abort());
  signal.throwIfAborted();
}
