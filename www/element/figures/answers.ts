import { format, numerals } from "../../common/format.js";
import type { AnswersRequest } from "../../engine/wasm.js";
import { type Figure, gridHeights } from "./figure.js";

export const answers: Figure<"answers"> = {
  draws: "answers",
  rank: 5,
  request({ figures }): AnswersRequest {
    const { mean, heaviest, tallest, mode, samples, miss } = figures.answers.labels;
    return { ways: [mean, heaviest, tallest, mode, samples], miss };
  },
  preset: () => ({}),
  heights: gridHeights,

  describe(facts, { locale }) {
    const { about, shows } = locale.figures.answers;
    return facts ? [about, format(shows, { misses: numerals(facts.misses, 0.001) })] : [about];
  },
};
