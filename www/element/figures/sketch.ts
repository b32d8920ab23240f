import { density } from "./density.js";
import type { Figure } from "./figure.js";

/** The main plot, on points that the reader draws. */
export const sketch: Figure<"density"> = {
  ...density,
  rank: 9,
  labels: ({ figures }) => ({ ...figures.density.labels, whenEmpty: figures.sketch.drawHere }),
  preset: () => ({ validation: "0", pace: "instant", slices: "0.5", panels: "slices", mixing: "band" }),
  handle: "pen",
  offers: ["layers"],
  omits: ["playback"],
  expects: ["too-few-points"],
  buttons: (_, { figures }) => [
    { label: figures.sketch.undo, action: { undo: "last" } },
    { label: figures.sketch.clear, action: { undo: "all" } },
  ],
};
