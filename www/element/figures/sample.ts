import { format, numeral, numerals, position } from "../../common/format.js";
import { PICKER_HEIGHT } from "../../engine/limits.js";
import type { SampleFacts } from "../../engine/wasm.js";
import { MOST_DRAWS } from "../settings/attributes.js";
import { type Context, type Figure, sentence, sliceHeights, temperatureSlider } from "./figure.js";

function lastDraw(facts: SampleFacts | undefined, { locale, settings, tName }: Context): string {
  if (!facts?.last) return "";
  const { component, t } = facts.last;
  const values = { count: settings.draws, component: component + 1, tName, t: numeral(t, facts.sd / 20) };
  return format(locale.figures.sample.last, values);
}

export const sample: Figure<"sample"> = {
  draws: "sample",
  request: ({ figures }, { draws = 0, temperature }) => ({
    ...figures.sample.labels,
    density: figures.densityAxis,
    draws,
    temperature,
  }),
  preset: () => ({ pace: "instant", draws: "12" }),
  heights: (width) => sliceHeights(width, PICKER_HEIGHT),
  hasOneSlice: true,
  omits: ["playback"],
  slider: temperatureSlider([0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 8]),

  buttons({ draws = 0 }, { figures }) {
    const more = (count: number) => ({
      sets: { draws: `${Math.min(draws + count, MOST_DRAWS)}` },
      isDisabled: draws === MOST_DRAWS,
    });
    return [
      { label: figures.sample.one, ...more(1), isPrimary: true },
      { label: figures.sample.many, ...more(100) },
      { label: figures.sketch.clear, sets: { draws: "0" }, isDisabled: draws === 0 },
    ];
  },

  readout: (facts, context) => [sentence(lastDraw(facts, context))],

  describe(facts, context) {
    const { locale, xName, xSpan } = context;
    const { about, shows } = locale.figures.sample;
    if (!facts) return [about];
    const [mean, sd, mode] = numerals([facts.mean, facts.sd, facts.mode], facts.sd / 100);
    const values = { xName, x: position(facts.x, xSpan), chances: numerals(facts.chances), mean, sd, mode };
    return [about, format(shows, { ...values, counts: facts.counts }), lastDraw(facts, context)];
  },
};
