// The lab's two searches: for a good fit, and for the number of components.

import type { Data, Model, Options } from "../../index.js";
import type { Work } from "./task.js";

const MOST_COMPONENTS = 6;
/** A model with more components has to win by this many nats. Less is within the noise. */
const MARGIN = 0.02;

/** The lab always holds points out, so that it can say how good the fit is. */
const heldOutShare = (points: number) => (points < 20 ? 0 : Math.min(0.15, 5000 / points));

export function fitWell(data: Data, { signal, report }: Work): Promise<Model> {
  const options = { seed: 1, validation: heldOutShare(data.x.length), signal };
  return MixtureDensity.fit(data, {
    ...options,
    onProgress: ({ step, totalSteps }) => report(step / totalSteps),
  });
}

/** Trains each size on the same splits, and picks the smallest that is about as good as the best. */
export async function compareComponents(
  data: Data,
  options: Options,
  { signal, report }: Work,
): Promise<{ losses: number[]; count: number }> {
  const points = data.x.length;
  // A fifth of a small data set says little, so it is split several times over.
  const [splits, validation] = [points > 5000 ? 1 : points > 1000 ? 3 : 5, Math.min(0.2, 5000 / points)];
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
