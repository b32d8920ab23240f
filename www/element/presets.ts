// What each example and each figure uses for the attributes that an author leaves out.

import type { Attributes } from "./attributes.js";

/** Fixed seeds, so that every reader sees the same run. */
const BASE: Attributes = { figure: "density", seed: "3", "data-seed": "4", controls: "basic", pace: "watch" };

/** Examples hold nothing out: their held-out loss is measured on fresh points. */
const SINUSOID: Attributes = {
  validation: "0",
  components: "3",
  "hidden-units": "20",
  "learning-rate": "0.04",
  "weight-decay": "0",
  slices: "0.2 0.5 0.8",
};

const EXAMPLES: Record<string, Attributes> = {
  "inverse-sinusoid": SINUSOID,
  "forward-sinusoid": SINUSOID,
  "gaussian-sinusoid": SINUSOID,
  "three-clusters": { validation: "0", components: "3" },
  "robot-arm": {
    validation: "0",
    components: "2",
    "hidden-units": "32 32",
    "min-sigma": "0.0001",
    jitter: "0",
    "weight-decay": "0",
  },
};

const FIGURES: Record<string, Attributes> = {
  network: { slices: "0.5" },
  responsibility: { point: "0.45 0.72" },
  components: { slices: "0.5" },
  arm: { example: "robot-arm", point: "0.62 0.66" },
  clusters: { example: "three-clusters" },
  faults: { fault: "none", mixing: "band", slices: "0.5", panels: "slices loss", pace: "instant" },
  sketch: { validation: "0", pace: "instant", slices: "0.5", panels: "slices", mixing: "band" },
};

/** The settings that cause each fault, and the change that cures it. */
export const FAULTS: Record<string, { cause: Attributes; cure: Attributes }> = {
  collapse: {
    cause: { points: "30", jitter: "0", epochs: "8000", "learning-rate": "0.02" },
    cure: { jitter: "0.15 0.1" },
  },
  dead: {
    cause: { "learning-rate": "0.5", epochs: "100" },
    cure: { "learning-rate": "0.02" },
  },
  overfit: {
    cause: { points: "20", jitter: "0", epochs: "300", "learning-rate": "0.02" },
    cure: { jitter: "0.3 0.2" },
  },
};

/** The author's attributes, over the presets. */
export function withPresets(given: Attributes, hasOwnData: boolean): Attributes {
  const figure = { ...BASE, example: "inverse-sinusoid", ...FIGURES[given.figure ?? ""] };
  const usesExample = !hasOwnData && given.figure !== "sketch";
  const example = usesExample ? EXAMPLES[given.example ?? figure.example] : {};
  const fault = given.figure === "faults" ? FAULTS[given.fault ?? ""] : undefined;
  const cure = given.cured === undefined ? {} : fault?.cure;
  return { ...example, ...figure, ...fault?.cause, ...cure, ...given };
}
