import { brief, format, numerals, significant } from "../../common/format.js";
import { clamp, type Figure, sentence } from "./figure.js";

export const joint: Figure<"joint"> = {
  draws: "joint",
  request: ({ figures }) => figures.joint.labels,
  preset: (_, hasOwnExample) => ({
    example: "robot-arm",
    covariance: "full",
    ...(hasOwnExample && {
      point: "0.68 0.68",
      noise: "0.02",
      "hidden-units": "24",
      "learning-rate": "0.02",
    }),
  }),
  heights: (width) => ({ wide: 400, narrow: [clamp(width * 0.66, 220, 300), 350] }),
  handle: "point",
  omits: ["columns"],
  comparisons: () =>
    ["isotropic", "diagonal", "full"].map((covariance) => ({ loss: "likelihood", covariance })),
  readout: (facts, { locale }) => [sentence(facts?.known === false && locale.figures.joint.outside)],

  describe(facts, { locale }) {
    const { about, shows, heldOut } = locale.figures.joint;
    if (!facts) return [about];
    const x = facts.x.map(significant);
    const losses = facts.losses.map((loss) => brief(loss));
    return [
      about,
      losses.length > 0 ? format(heldOut, { losses }) : "",
      format(shows, { x, correlations: numerals(facts.correlations) }),
    ];
  },
};
