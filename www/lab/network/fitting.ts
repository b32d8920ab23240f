// The lab's two searches: for a good fit, and for the number of components.

import type { Data, MixtureDensityElement, Options, Progress } from "../../index.js";
import { internal } from "../../site/internal.js";
import type { Work } from "../parts/task.js";

const MOST_COMPONENTS = 6;
/** A model with more components has to win by this many nats. Less is within the noise. */
const MARGIN = 0.02;

/** With more points than this, the rule on the data's size does about as well as a search. */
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

/** Trains each size on the same splits, and picks the smallest that is about as good as the best. */
export async function compareComponents(
  data: Data,
  options: Options,
  { signal, report }: Work,
): Promise<{ losses: number[]; count: number }> {
  const { splits, share: validation } = internal.trials(data.x.length);
  const losses: number[] = [];
  for (let components = 1; components <= MOST_COMPONENTS; components++) {
    let sum = 0;
    for (let seed = 0; seed < splits; seed++) {
      let loss = Infinity;
      await MixtureDensity.fit(data, {
        ...{ ...options, components, seed, validation, signal },
        onProgress: ({ step, totalSteps, validationLoss }) => {
          loss = validationLoss ?? Infinity;
          report((components - 1 + (seed + step / totalSteps) / splits) / MOST_COMPONENTS);
        },
      });
      sum += loss;
    }
    losses.push(sum / splits);
  }
  const best = Math.min(...losses);
  return { losses, count: 1 + losses.findIndex((loss) => loss <= best + MARGIN) };
}
