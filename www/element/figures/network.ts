import { format, numerals, position, significant } from "../../common/format.js";
import type { Figure } from "./figure.js";

export const network: Figure<"network"> = {
  draws: "network",
  request: ({ figures }) => ({ layers: figures.density.labels.layers, hidden: figures.network.hidden }),
  preset: () => ({ slices: "0.5", show: "points mixing means slices", mixing: "band" }),
  heights: () => ({ wide: 440, narrow: [230, 390] }),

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
