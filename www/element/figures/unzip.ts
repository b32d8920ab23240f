import { format, position, significant } from "../../common/format.js";
import { clamp, type Figure } from "./figure.js";

/** The means have to keep up with σ, however few the points are. */
const STEPS = 6000;
const BATCH = 256;

export const unzip: Figure<"unzip"> = {
  draws: "unzip",
  request: ({ figures, methods }) => ({
    ...figures.unzip.labels,
    titles: [figures.throw.labels.distance, figures.throw.labels.angle],
    leastSquares: methods.leastSquares,
  }),
  preset: (_, hasOwnExample) => ({
    example: "throw",
    // One layer cannot keep the means together on one side of the zip while it parts them on the other.
    "hidden-units": "10 10 10",
    "learning-rate": "0.005",
    schedule: "constant",
    jitter: "0",
    "weight-decay": "0",
    ...(hasOwnExample && { points: "2000", "x-range": "2.6 21", "t-range": "0 90" }),
  }),
  annealing: (points) => ({ batchSize: BATCH, epochs: Math.ceil(STEPS / Math.ceil(points / BATCH)) }),
  heights: (width) => ({ wide: clamp(width * 0.62, 460, 540), narrow: [clamp(width * 1.35, 440, 520), 0] }),
  omits: ["components"],
  expects: ["underfit", "overfitting"],
  comparisons: () => [{ loss: "squared-error", schedule: "cosine" }],

  describe(facts, { locale, xName, xSpan }) {
    const { about, parted, together } = locale.figures.unzip;
    if (!facts) return [about];
    const places = facts.partings.map((x) => position(x, 10 * xSpan));
    const values = { sigma: significant(facts.sigma), xName, places };
    return [about, format(places.length > 0 ? parted : together, values)];
  },
};
