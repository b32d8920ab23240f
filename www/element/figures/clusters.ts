import { format, percent } from "../../common/format.js";
import { clamp, type Figure } from "./figure.js";

export const clusters: Figure<"clusters"> = {
  draws: "clusters",
  request: ({ figures }) => figures.clusters.labels,
  preset: () => ({ example: "three-clusters" }),
  heights: (width) => ({ wide: 420, narrow: [clamp(width * 0.95, 280, 420), 0] }),
  handle: "turn",
  omits: ["columns"],

  /** The scatter turns as it trains, and so stands still when the run does. */
  pick({ turn }, progress) {
    const angle = 142 + turn + 180 * ((progress?.step ?? 0) / (progress?.totalSteps ?? 1)) ** (1 / 3);
    return [((angle % 360) + 360) % 360, 0];
  },

  describe(facts, { locale }) {
    const { about, shows } = locale.figures.clusters;
    return facts ? [about, format(shows, { near: percent(facts.near) })] : [about];
  },
};
