import { h } from "../../common/dom.js";
import { brief, format, position, significant } from "../../common/format.js";
import type { GradientFacts } from "../../engine/wasm.js";
import { type Context, clamp, type Figure } from "./figure.js";

/** The longest that it runs by itself, in seconds. */
const PATIENCE = 10;

/** With enough digits that a small step is not rounded away. */
const written = (numbers: number[]) => ({
  mixture: numbers.map((value) => Number(value.toPrecision(14))).join(" "),
});

/** Every third number, from the k-th on. */
const each = (numbers: number[], k: number) => numbers.filter((_, j) => j % 3 === k).map(significant);

function losses(facts: GradientFacts | undefined, { locale: { figures }, xName, xSpan }: Context): string {
  const [loss, network] = [facts?.loss, facts?.network].map((value) => brief(value ?? Number.NaN, 0.001));
  const [low, high] = [0, 1].map((end) => position(facts?.span[end] ?? Number.NaN, 10 * xSpan));
  return format(figures.gradient.losses, { loss, network, xName, low, high });
}

export const gradient: Figure<"gradient"> = {
  draws: "gradient",
  request: (_, { mixture = [] }) => ({ mixture }),
  preset: (_, hasOwnExample) => ({
    pace: "instant",
    ...(hasOwnExample && { slices: "0.5", points: "2000", noise: "0.05" }),
  }),
  omits: ["playback", "components"],

  heights(width, { mixture }) {
    const height = clamp(width * 0.3, 220, 270) + 52 * ((mixture?.length ?? 9) / 3);
    return { wide: height, narrow: [height, 0] };
  },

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

  knob: (index, { mixture }, { locale }) => ({
    label: format(locale.figures.gradient.knobs[index % 3] ?? "", { number: Math.floor(index / 3) + 1 }),
    text: ([value]) => significant(value),
    sets([value]) {
      if (index % 3 > 0)
        return written(mixture.with(index, index % 3 === 2 ? Math.max(value, Number.MIN_VALUE) : value));
      // The weights sum to 1, so the others give way in proportion.
      const alpha = Math.min(Math.max(value, 0.01), 0.98);
      const rest = (1 - alpha) / (1 - (mixture[index] ?? 0)) || 0;
      return written(
        mixture.map((old, j) => (j === index ? alpha : j % 3 === 0 ? old * Math.min(rest, 1e4) : old)),
      );
    },
  }),

  buttons: (_, { figures, pause }, { facts, isMoving }) => [
    { label: figures.gradient.step, sets: facts && written(facts.next) },
    { label: isMoving ? pause : figures.gradient.run, moves: isMoving ? "stop" : "start", isPrimary: true },
    { label: figures.startOver, sets: { mixture: undefined } },
  ],

  readout: (facts, context) => [h("p", { class: "sentence" }, losses(facts, context))],

  describe(facts, context) {
    const { locale, xName, xSpan } = context;
    const { about, shows } = locale.figures.gradient;
    if (!facts) return [about];
    const [alpha, mu, sigma] = [0, 1, 2].map((k) => each(facts.mixture, k));
    const [ofAlpha, ofMu, ofSigma] = [0, 1, 2].map((k) => each(facts.gradient, k));
    const values = { xName, x: position(facts.x, xSpan), alpha, mu, sigma, ofAlpha, ofMu, ofSigma };
    return [about, format(shows, values), losses(facts, context)];
  },
};
