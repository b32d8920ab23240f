// What each example uses for the attributes that an author leaves out.

import type { Example } from "../../engine/wasm.js";
import type { Attributes } from "./attributes.js";

export const DEFAULT_EXAMPLE: Example = "inverse-sinusoid";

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

/** A formula may have any number of branches, whose weights would hide its points. */
const FORMULA: Attributes = { validation: "0", "hidden-units": "32 32", mixing: "band" };

const FORMULAS = {
  wave: { ...FORMULA, components: "8" },
  spiral: { ...FORMULA, components: "16" },
  ring: { ...FORMULA, components: "3" },
  "two-moons": { ...FORMULA, components: "12" },
};

export const isFormula = ({ formula, example = "" }: Attributes): boolean =>
  formula !== undefined || example in FORMULAS;

const EXAMPLES: Record<Example, Attributes> = {
  ...FORMULAS,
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
  fork: { validation: "0", components: "3", "hidden-units": "32 32", epochs: "200", jitter: "0.04 0.01" },
};

/** The author's attributes, over the figure's preset, over the example's. */
export function withPresets(given: Attributes, preset: Attributes, usesExample: boolean): Attributes {
  const chosen = { ...BASE, example: DEFAULT_EXAMPLE, ...preset, ...given };
  const ofData = "formula" in chosen ? FORMULA : EXAMPLES[chosen.example as Example];
  return { ...(usesExample && ofData), ...chosen };
}
