// The kinds of data that a figure can have. What differs between them is listed here.

import type { Example, Layer } from "../../engine/wasm.js";
import type { Attributes } from "./attributes.js";

export interface Origin {
  /** How the `Loader` gets the data. */
  kind: "example" | "formula" | "own" | "sketch" | "handwriting";
  /** The attributes that make this data, besides the reader's strokes. Links carry them, and More offers some. */
  recipe: string[];
  /** Whether attributes are all it takes to make the same data elsewhere. */
  fitsInLink: boolean;
  /** What it uses for the attributes that an author leaves out. */
  preset: Attributes;
  /** What the main plot shows by default, and what it adds once α has a band of its own. */
  layers: Layer[];
  besideBand: Layer[];
  /** The codes of notices that it causes on purpose, and does not show. */
  expects: string[];
  /** Whether a quick search chooses the options that are left out. */
  searches: boolean;
}

export const DEFAULT_EXAMPLE: Example = "inverse-sinusoid";

/** An example that is fitted badly is fitted so on purpose, and its picture shows it. */
const EXAMPLE: Origin = {
  kind: "example",
  recipe: ["example", "points", "noise", "data-seed", "x-names", "t-names", "bounds"],
  fitsInLink: true,
  preset: {},
  layers: ["points", "density", "mixing", "slices"],
  besideBand: ["means"],
  expects: ["underfit"],
  searches: false,
};

/** A formula may have any number of branches. It has components to spare, whose curves would hide its points. */
const BRANCHES = { besideBand: [], preset: { validation: "0", mixing: "band" } };

/** The fit has to keep up with the reader's hand, so there is no time for a search. */
const DRAWING = { ...EXAMPLE, recipe: [], expects: [] };

const OTHERS: Record<Exclude<Origin["kind"], "example">, Origin> = {
  formula: {
    ...EXAMPLE,
    ...BRANCHES,
    kind: "formula",
    recipe: ["formula", "points", "data-seed", "x", "t", "x-names", "t-names", "bounds"],
    expects: ["unused-component", "outliers"],
    searches: true,
  },
  own: {
    ...EXAMPLE,
    kind: "own",
    recipe: [],
    fitsInLink: false,
    expects: [],
    layers: ["points", "density", "quantiles", "slices"],
    besideBand: [],
    searches: true,
  },
  sketch: { ...DRAWING, kind: "sketch" },
  handwriting: { ...DRAWING, kind: "handwriting" },
};

/** Examples hold nothing out: their held-out loss is measured on fresh points. */
const example = (preset: Attributes): Origin => ({ ...EXAMPLE, preset: { validation: "0", ...preset } });

const branching = (components: string, more: Attributes = {}): Origin => ({
  ...EXAMPLE,
  ...BRANCHES,
  preset: { ...BRANCHES.preset, "hidden-units": "32 32", components, ...more },
  expects: ["underfit", "unused-component"],
});

/** For many points with no noise. */
const SHARP = { optimizer: "soap", jitter: "0", "weight-decay": "0.003" };

const SINUSOID = example({
  components: "3",
  "hidden-units": "20",
  "learning-rate": "0.04",
  "weight-decay": "0",
  slices: "0.2 0.5 0.8",
});

const EXAMPLES: Record<Example, Origin> = {
  "inverse-sinusoid": SINUSOID,
  "forward-sinusoid": SINUSOID,
  "gaussian-sinusoid": SINUSOID,
  "three-clusters": example({ components: "3" }),
  "robot-arm": example({
    components: "2",
    "hidden-units": "32 32",
    "min-sigma": "0.0001",
    jitter: "0",
    "weight-decay": "0",
  }),
  fork: example({ components: "5", "hidden-units": "32 32", epochs: "200", jitter: "0.04 0.01" }),
  wave: branching("8"),
  spiral: branching("16"),
  ring: branching("3"),
  "two-moons": branching("12"),
  checkers: branching("8", { ...SHARP, epochs: "250", slices: "1.5 4.5 6.5" }),
  "long-arm": branching("8", { ...SHARP, epochs: "100" }),
  throw: example({ components: "2", "hidden-units": "20", jitter: "0", "weight-decay": "0", slices: "10" }),
};

export const originOf = (kind: Origin["kind"], example: Example): Origin =>
  kind === "example" ? EXAMPLES[example] : OTHERS[kind];
