import { format, numerals } from "../../common/format.js";
import { type Figure, gridHeights } from "./figure.js";

export const answers: Figure<"answers"> = {
  draws: "answers",
  request: ({ figures }) => figures.answers.labels,
  preset: () => ({}),
  heights: gridHeights,

  describe(facts, { locale }) {
    const { about, shows } = locale.figures.answers;
    return facts ? [about, format(shows, { misses: numerals(facts.misses, 0.001) })] : [about];
  },
};
