import { format, numeral, numerals } from "../../common/format.js";
import type { Shot, ThrowFacts } from "../../engine/wasm.js";
import { MOST_THROWS } from "../settings/attributes.js";
import { type Context, clamp, type Figure, sentence } from "./figure.js";

/** How long a ball is in the air, in seconds. */
const DURATION = 1.3;
/** A ball that lands within this many metres of the target hits it. */
const HIT = 0.5;
const ANGLES = Array.from({ length: 81 }, (_, i) => 5 + i);

const miss = ({ distance }: Shot, { target }: ThrowFacts) => Math.abs(distance - target);

/** One sentence for each thrower that is shown. */
function outcomes(facts: ThrowFacts | undefined, { locale, layout: { show } }: Context): string {
  if (!facts) return "";
  const words = locale.figures.throw;
  const outcome = (template: string, shots: Shot[]) => {
    const worst = Math.max(...shots.map((shot) => miss(shot, facts)));
    return format(template, {
      angles: shots.map(({ angle }) => `${numeral(angle, 1)}°`).join(words.and),
      distance: numeral(shots[0]?.distance ?? Number.NaN, 0.1),
      outcome: format(worst <= HIT ? words.hits : words.misses, { miss: numeral(worst, 0.1) }),
    });
  };
  return [
    facts.own && outcome(words.own, [facts.own]),
    show.includes("least-squares") && outcome(words.leastSquares, [facts.leastSquares]),
    show.includes("means") && outcome(words.mixture, facts.components),
  ]
    .filter(Boolean)
    .join(" ");
}

export const ballThrow: Figure<"throw"> = {
  draws: "throw",
  request: ({ figures, methods }, { angle, throws = [], controls }, { seconds }) => ({
    ...figures.throw.labels,
    leastSquares: methods.leastSquares,
    mixture: methods.mixture,
    aim: controls === "none" ? null : (angle ?? null),
    throws,
    flown: Math.min(seconds / DURATION, 1),
  }),
  preset: () => ({
    example: "throw",
    pace: "instant",
    slices: "10",
    angle: "30",
    show: "points least-squares means",
  }),
  // On a narrow screen the field stands over the plot, and is half as high as it is wide.
  heights: (width) => ({
    wide: clamp(width * 0.3 + 56, 270, 400),
    narrow: [clamp(width * 0.5, 130, 310), 250],
  }),
  hasOneSlice: true,
  omits: ["playback", "components"],
  comparisons: () => [{ loss: "squared-error" }],
  motion: { duration: () => DURATION },
  slider: ({ figures }) => ({ attribute: "angle", label: figures.throw.angle, values: ANGLES }),
  scores: (facts) => ({
    mixture: { miss: miss(facts.likeliest, facts), passes: 1 },
    leastSquares: { miss: miss(facts.leastSquares, facts), passes: 1 },
  }),

  knob: (_, __, { locale }) => ({
    label: locale.figures.throw.target,
    text: ([x]) => numeral(x, 0.1),
    sets: ([x]) => ({ slices: `${Math.round(10 * x) / 10}` }),
  }),

  buttons: ({ angle, throws = [] }, { figures }) => [
    {
      label: figures.throw.throw,
      sets: { throws: [...throws, angle].slice(-MOST_THROWS).join(" ") },
      moves: "start",
      isPrimary: true,
    },
  ],

  readout: (facts, context) => [sentence(outcomes(facts, context))],

  describe(facts, context) {
    const { about, shows } = context.locale.figures.throw;
    if (!facts) return [about];
    return [about, format(shows, { target: numerals([facts.target], 0.1) }), outcomes(facts, context)];
  },
};
