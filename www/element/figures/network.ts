import { format, numerals, position, significant } from "../../common/format.js";
import type { Figure } from "./figure.js";

export const network: Figure<"network"> = {
  draws: "network",
  request: () => ({}),
  preset: () => ({ slices: "0.5" }),
  heights: () => ({ wide: 440, narrow: [340, 350] }),

  describe(facts, { xName, xSpan, locale }) {
    const { about, shows } = locale.figures.network;
    if (!facts) return [format(about, { xName })];
    const { x, alpha, mu, sigma } = facts.slice;
    const values = {
      x: position(x, xSpan),
      alpha: numerals(alpha),
      mu: mu.map(significant),
      sigma: sigma.map(significant),
    };
    return [format(about, { xName }), format(shows, { ...values, outputs: facts.outputs })];
  },
};
