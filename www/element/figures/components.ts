import { brief, format, numerals } from "../../common/format.js";
import { type Figure, gridHeights } from "./figure.js";

export const components: Figure<"components"> = {
  draws: "components",
  request: ({ figures }) => figures.components.labels,
  preset: () => ({ slices: "0.5" }),
  heights: gridHeights,
  omits: ["components"],
  comparisons: () => [1, 2, 3, 4, 5, 6].map((components) => ({ loss: "likelihood", components })),

  describe(facts, { locale }) {
    const { about, shows } = locale.figures.components;
    if (!facts) return [about];
    const { losses, peaks, alpha, heights } = facts;
    return [
      about,
      format(shows, {
        losses: losses.map((loss) => brief(loss)),
        peaks,
        alpha: numerals(alpha),
        heights: numerals(heights),
      }),
    ];
  },
};
