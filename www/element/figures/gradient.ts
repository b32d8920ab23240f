// Gaussians that the reader fits by hand: alone in `byHand`, and with the gradient's arrows in `gradient`.

import { brief, format, numeral, position, significant } from "../../common/format.js";
import type { GradientFacts } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import { MOST_BY_HAND } from "../settings/attributes.js";
import type { Settings } from "../settings/settings.js";
import { type Context, clamp, type Figure, type KnobMeaning, sentence, sliceHeights } from "./figure.js";

/** How long the points take to gather into the histogram, and the longest that the descent runs, in seconds. */
const [GATHERING, PATIENCE] = [1.6, 10];

/** With enough digits that a small step is not rounded away. */
const written = (numbers: number[]) => ({
  mixture: numbers.map((value) => Number(value.toPrecision(14))).join(" "),
});

/** Every third number, from the k-th on. */
const each = (numbers: number[], k: number) => numbers.filter((_, j) => j % 3 === k).map(significant);

function losses(facts: GradientFacts | undefined, { figures }: Locale): string {
  if (!facts) return "";
  const [loss, best] = [facts.loss, facts.bestLoss].map((value) => brief(value));
  return format(figures.gradient.losses, { loss, best });
}

/** A peak moves μ along t, and α with its height. The weights sum to 1, so the others give way in proportion. */
function peak(i: number, { mixture, peaks }: GradientFacts): Omit<KnobMeaning, "label"> {
  const before = mixture[3 * i] ?? 1;
  return {
    text: ([, mu]) => `α ${numeral(before)}, μ ${significant(mu)}`,
    sets([height, mu]) {
      const alpha = before < 1 ? Math.min(Math.max((before * height) / (peaks[i] || 1), 0.01), 0.98) : 1;
      const rest = Math.min((1 - alpha) / (1 - before), 1e4);
      const weighted = mixture.map((old, j) => (j % 3 > 0 ? old : j === 3 * i ? alpha : old * rest));
      return written(weighted.with(3 * i + 1, mu));
    },
  };
}

const foot = (i: number, { mixture, foot }: GradientFacts): Omit<KnobMeaning, "label"> => ({
  text: () => `σ ${significant(mixture[3 * i + 2] ?? Number.NaN)}`,
  sets: ([, t]) =>
    written(mixture.with(3 * i + 2, Math.abs(t - (mixture[3 * i + 1] ?? 0)) / foot || Number.MIN_VALUE)),
});

function state(facts: GradientFacts | undefined, { locale, xName, xSpan }: Context): string[] {
  if (!facts) return [];
  const [alpha, mu, sigma] = [0, 1, 2].map((k) => each(facts.mixture, k));
  const values = { points: facts.points, xName, x: position(facts.x, xSpan), alpha, mu, sigma };
  return [format(locale.figures.gradient.shows, values), losses(facts, locale)];
}

const request = ({ figures }: Locale, { mixture = [], components }: Settings) => ({
  density: figures.densityAxis,
  mixture,
  components: clamp(components ?? 3, 1, MOST_BY_HAND) || 3,
});

export const byHand: Figure<"gradient"> = {
  draws: "gradient",
  request: (locale, settings, { seconds }) => ({
    ...request(locale, settings),
    hasArrows: false,
    gathered: Math.min(seconds / GATHERING, 1),
  }),
  preset: (_, hasOwnExample) => ({
    pace: "instant",
    ...(hasOwnExample && { slices: "0.5", points: "2000", noise: "0.05" }),
  }),
  heights: (width) => sliceHeights(width),
  hasOneSlice: true,
  ignoresRun: true,
  omits: ["playback", "components"],
  motion: { duration: () => GATHERING },

  knob: (index, facts, { locale }) => ({
    label: format(locale.figures.gradient.knobs[index % 2] ?? "", { number: (index >> 1) + 1 }),
    ...(index % 2 === 0 ? peak : foot)(index >> 1, facts),
  }),

  buttons: (_, { figures }, { facts }) => [
    { label: figures.gradient.best, sets: facts && written(facts.best) },
    { label: figures.startOver, sets: { mixture: undefined } },
  ],

  readout: (facts, { locale }) => [sentence(losses(facts, locale))],
  describe: (facts, context) => [context.locale.figures.gradient.about, ...state(facts, context)],
};

export const gradient: Figure<"gradient"> = {
  ...byHand,
  request: (locale, settings) => ({ ...request(locale, settings), hasArrows: true, gathered: 1 }),

  motion: {
    next(facts, seconds) {
      // α is measured against 1, and μ and σ against σ.
      const now = (j: number) => facts.mixture[j] ?? 1;
      const isLevel = facts.next.every(
        (value, j) => Math.abs(value - now(j)) < (j % 3 === 0 ? 1e-4 : 1e-3 * now(j + 2 - (j % 3))),
      );
      return isLevel || seconds > PATIENCE ? undefined : written(facts.next);
    },
  },

  buttons: (_, { figures, pause }, { facts, isMoving }) => [
    { label: figures.gradient.step, sets: facts && written(facts.next) },
    { label: isMoving ? pause : figures.gradient.run, moves: isMoving ? "stop" : "start", isPrimary: true },
    { label: figures.startOver, sets: { mixture: undefined } },
  ],

  describe(facts, context) {
    const { about, slopes } = context.locale.figures.gradient;
    const [ofAlpha, ofMu, ofSigma] = [0, 1, 2].map((k) => each(facts?.gradient ?? [], k));
    return [about, ...state(facts, context), facts ? format(slopes, { ofAlpha, ofMu, ofSigma }) : ""];
  },
};
