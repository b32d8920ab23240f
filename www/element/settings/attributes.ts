// The element's attributes, one row each. Properties, settings, links, the manifest and Python all follow from it.

import * as phrase from "../../engine/phrase.js";
import type {
  Covariance,
  Example,
  InputScaling,
  Layer,
  Loss,
  Optimizer,
  Options,
  Panel,
  Schedule,
} from "../../engine/wasm.js";
import * as kind from "./kinds.js";
import { kebabCase } from "./values.js";

export type Attributes = Record<string, string | undefined>;

/**
 * - scene: which figure it is, and what the reader has made of it. Links carry these.
 * - example, table: where the data comes from. Links carry those in the `recipe` of its origin.
 * - option: how the network trains. Rust knows the defaults and the limits, and links carry them all.
 * - picture: what is drawn, which has no say in the model. Links carry these.
 * - manner: how the figure behaves, and what a text points at in it, which have none either.
 * - leader: the figure whose run it shows.
 */
type Group = "scene" | "leader" | "example" | "table" | "option" | "picture" | "manner";

export interface AttributeRow {
  group: Group;
  kind: kind.Kind;
  /** The text that stands for it while it is absent, and no preset has it. */
  fallback?: string;
  /** Whether a follower takes it from its leader, as it does all that makes the data or the model. */
  isShared?: boolean;
  /** "choice" changes what the columns are. A "view" only suits those columns, and "points" adds to the data. */
  data?: "choice" | "view" | "points";
  /** The figures on which it has an effect, if not all. */
  figures?: string[];
}

const MAIN_PLOTS = ["density", "faults", "sketch"];
const RACES = ["race", "arm", "fork"];
const BY_HAND = ["by-hand", "gradient"];
/** The figures that plot t against x. */
const PLANES = [
  ...MAIN_PLOTS,
  ...BY_HAND,
  ...["network", "responsibility", "unzip", "sample", "answers", "components", "seeds", "race"],
];

/** A generated type's words as a list, which then fails to compile unless it has exactly those. */
const all = <Word extends string>(words: Record<Word, 1>) => Object.keys(words) as Word[];

export const EXAMPLES = all<Example>({
  "inverse-sinusoid": 1,
  "forward-sinusoid": 1,
  "gaussian-sinusoid": 1,
  "three-clusters": 1,
  "robot-arm": 1,
  fork: 1,
  wave: 1,
  spiral: 1,
  ring: 1,
  "two-moons": 1,
  checkers: 1,
  "long-arm": 1,
  throw: 1,
});

/** The attribute's words for the methods beside the mixture. */
export const METHODS = {
  "least-squares": "leastSquares",
  bins: "bins",
  quantiles: "quantiles",
  flow: "flow",
} as const;
export type Rival = keyof typeof METHODS;

export const LAYERS = all<Layer>({
  points: 1,
  density: 1,
  mixing: 1,
  slices: 1,
  means: 1,
  truth: 1,
  mean: 1,
  mode: 1,
  quantiles: 1,
  samples: 1,
  "least-squares": 1,
});
const PANELS = all<Panel>({ slices: 1, loss: 1, calibration: 1 });

const MOST_SLICES = 8;
export const MOST_BY_HAND = 8;
export const MOST_THROWS = 30;
export const MOST_DRAWS = 2000;
/** How far the fork's obstacle may move across and up, so that the paths still have room to bend around it. */
export const OBSTACLE_ROOM = [0.17, 0.2] as const;

const obstacle = kind.pair(
  phrase.two_numbers_near(OBSTACLE_ROOM[0], 0.5, OBSTACLE_ROOM[1], 0),
  ([x, y]) => Math.abs(x - 0.5) <= OBSTACLE_ROOM[0] + 1e-9 && Math.abs(y) <= OBSTACLE_ROOM[1],
);
const slices = kind.numbers(phrase.at_most_numbers(MOST_SLICES), ({ length }) => length <= MOST_SLICES);
/** α, μ and σ of each component in turn. */
const mixture = kind.numbers(
  phrase.mixture_by_hand(MOST_BY_HAND),
  (values) =>
    values.length % 3 === 0 &&
    values.length > 0 &&
    values.length <= 3 * MOST_BY_HAND &&
    values.every((value, j) => j % 3 === 1 || value > 0),
);
const temperature = kind.number(phrase.number_between(0, 100), (value) => value >= 0 && value <= 100);
const flowSteps = kind.number(
  phrase.whole_number_between(1, 100),
  (steps) => Number.isInteger(steps) && steps >= 1 && steps <= 100,
);

const isAngle = (value: number) => value >= 0 && value <= 90;
const throws = kind.numbers(
  phrase.angles_of_throws(MOST_THROWS),
  (values) => values.length <= MOST_THROWS && values.every(isAngle),
);
const draws = kind.number(
  phrase.whole_number_between(0, MOST_DRAWS),
  (count) => Number.isInteger(count) && count >= 0 && count <= MOST_DRAWS,
);

/** Under the names of their properties. `lang` is missing, because every element has that already. */
export const ROWS = {
  figure: { group: "scene", kind: kind.text, fallback: "density", data: "choice" },
  fault: { group: "scene", kind: kind.oneOf(["none", "collapse", "dead", "overfit"]), figures: ["faults"] },
  cured: { group: "scene", kind: kind.toggle, figures: ["faults"] },
  strokes: {
    group: "scene",
    kind: kind.strokes,
    fallback: "",
    data: "points",
    figures: ["sketch", "pen", "fork"],
  },
  obstacle: { group: "scene", kind: obstacle, data: "points", figures: ["fork"] },
  swapped: { group: "scene", kind: kind.toggle, data: "points" },
  sigma: {
    group: "scene",
    kind: kind.number(phrase.positive_number(), (sigma) => sigma > 0),
    isShared: true,
    figures: ["unzip"],
  },
  rivals: { group: "scene", kind: kind.someOf(Object.keys(METHODS) as Rival[]), figures: RACES },

  follows: { group: "leader", kind: kind.text },

  example: { group: "example", kind: kind.oneOf(EXAMPLES), data: "choice" },
  formula: { group: "example", kind: kind.text, data: "choice" },
  points: { group: "example", kind: kind.anyNumber },
  noise: { group: "example", kind: kind.anyNumber },
  dataSeed: { group: "example", kind: kind.wholeFrom(0) },

  src: { group: "table", kind: kind.text, data: "choice" },
  x: { group: "table", kind: kind.names, data: "choice" },
  t: { group: "table", kind: kind.names, data: "choice" },
  xNames: { group: "table", kind: kind.names, data: "choice" },
  tNames: { group: "table", kind: kind.names, data: "choice" },
  bounds: { group: "table", kind: kind.bounds, data: "choice" },
  delimiter: { group: "table", kind: kind.text },
  decimal: { group: "table", kind: kind.text },
  header: { group: "table", kind: kind.trueOrFalse },
  missing: { group: "table", kind: kind.names },

  components: { group: "option", kind: kind.anyNumber },
  hiddenUnits: { group: "option", kind: kind.anyNumbers },
  covariance: { group: "option", kind: kind.anyOf(all<Covariance>({ isotropic: 1, diagonal: 1, full: 1 })) },
  homoscedastic: { group: "option", kind: kind.anyTruth },
  closedForm: { group: "option", kind: kind.anyTruth },
  inputScaling: { group: "option", kind: kind.anyOf(all<InputScaling>({ standard: 1, robust: 1 })) },
  loss: { group: "option", kind: kind.anyOf(all<Loss>({ likelihood: 1, "squared-error": 1 })) },
  optimizer: { group: "option", kind: kind.anyOf(all<Optimizer>({ adam: 1, soap: 1 })) },
  learningRate: { group: "option", kind: kind.anyNumber },
  schedule: { group: "option", kind: kind.anyOf(all<Schedule>({ cosine: 1, constant: 1 })) },
  batchSize: { group: "option", kind: kind.anyNumber },
  epochs: { group: "option", kind: kind.anyNumber },
  validation: { group: "option", kind: kind.anyNumber },
  jitter: { group: "option", kind: kind.jitter },
  weightDecay: { group: "option", kind: kind.anyNumber },
  minSigma: { group: "option", kind: kind.anyNumber },
  widening: { group: "option", kind: kind.anyNumber },
  seed: { group: "option", kind: kind.anyNumber },

  slices: { group: "picture", kind: slices, isShared: true, data: "view" },
  activeSlice: { group: "picture", kind: kind.wholeFrom(1), isShared: true, data: "view" },
  show: { group: "picture", kind: kind.someOf(LAYERS), figures: [...MAIN_PLOTS, "throw", "network"] },
  panels: { group: "picture", kind: kind.someOf(PANELS), fallback: "slices loss", figures: MAIN_PLOTS },
  mixing: { group: "picture", kind: kind.oneOf(["overlay", "band"]), figures: MAIN_PLOTS },
  plotX: { group: "picture", kind: kind.text, isShared: true, data: "view" },
  plotT: { group: "picture", kind: kind.text, isShared: true, data: "view" },
  held: {
    group: "picture",
    kind: kind.numbers(phrase.number_for_each_input()),
    isShared: true,
    data: "view",
  },
  point: {
    group: "picture",
    kind: kind.pair(phrase.two_numbers()),
    data: "view",
    figures: ["responsibility", "arm", "joint", "sketch", "pen", "fork"],
  },
  turn: {
    group: "picture",
    kind: kind.number(phrase.an_angle()),
    fallback: "0",
    figures: ["swap", "clusters"],
  },
  mixture: { group: "picture", kind: mixture, figures: BY_HAND },
  angle: { group: "picture", kind: kind.number(phrase.number_between(0, 90), isAngle), figures: ["throw"] },
  throws: { group: "picture", kind: throws, figures: ["throw"] },
  draws: { group: "picture", kind: draws, figures: ["sample"] },
  temperature: { group: "picture", kind: temperature, fallback: "1", figures: ["sample", "fork", "pen"] },
  flowSteps: { group: "picture", kind: flowSteps, fallback: "12", figures: RACES },
  xRange: { group: "picture", kind: kind.range, figures: [...PLANES, "throw"] },
  tRange: { group: "picture", kind: kind.range, figures: PLANES },

  highlight: { group: "manner", kind: kind.part(LAYERS) },
  controls: { group: "manner", kind: kind.oneOf(["none", "playback", "basic", "full"]) },
  pace: { group: "manner", kind: kind.oneOf(["watch", "instant"]) },
  paused: { group: "manner", kind: kind.toggle },
  atStep: { group: "manner", kind: kind.wholeFrom(0), fallback: "0", isShared: true },
  theme: { group: "manner", kind: kind.oneOf(["auto", "light", "dark"]) },
  linkBase: { group: "manner", kind: kind.text },
} satisfies Record<string, AttributeRow> & Record<keyof Options, AttributeRow>;

export type Name = keyof typeof ROWS;
export const NAMES = Object.keys(ROWS) as Name[];
export const rowOf = (name: Name): AttributeRow => ROWS[name];

const BY_ATTRIBUTE = new Map(NAMES.map((name) => [kebabCase(name), rowOf(name)]));

const where = (isWanted: (row: AttributeRow) => boolean | undefined) =>
  NAMES.filter((name) => isWanted(rowOf(name))).map(kebabCase);
const inGroups = (...groups: Group[]) => where(({ group }) => groups.includes(group));

export const ATTRIBUTES = [...NAMES.map(kebabCase), "lang"];
export const SCENE = inGroups("scene");
export const EXAMPLE = inGroups("example");
export const TABLE = inGroups("table");
export const OPTIONS = inGroups("option");
export const PICTURE = inGroups("picture");
export const MANNER = [...inGroups("manner"), "lang"];
export const DATA_CHOICES = where(({ data }) => data === "choice");
export const DATA_VIEWS = where(({ data }) => data === "view");
/** All that the data is made from. */
export const DATA = [...where(({ data }) => data === "points"), ...EXAMPLE, ...TABLE];
/** A follower takes these from its leader, and hands them back to it when the reader changes them. */
export const SHARED = [...DATA, ...OPTIONS, ...where(({ isShared }) => isShared)];

/** The figures on which an attribute has an effect, if the figure that these attributes give is not among them. */
export function otherFigures(
  attribute: string,
  { figure = "density", example }: Attributes,
): string[] | undefined {
  const { figures, data } = BY_ATTRIBUTE.get(attribute) ?? {};
  // What changes the fork's paths does so in any figure that shows them.
  const shown = data === "points" && example === "fork" ? "fork" : figure;
  return figures?.includes(shown) ? undefined : figures;
}

/** These attributes, without those that only other figures take. */
export const forOwnFigure = (attributes: Attributes): Attributes =>
  Object.fromEntries(Object.entries(attributes).filter(([name]) => !otherFigures(name, attributes)));

/** Options as the attributes that ask for them. */
export function optionAttributes(options: object): Record<string, string> {
  const text = (value: unknown) =>
    typeof value === "object" && value ? Object.values(value).join(" ") : String(value);
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [kebabCase(name), text(value)]));
}

/** The changes that remove these attributes. */
export const without = (names: string[]): Attributes =>
  Object.fromEntries(names.map((name) => [name, undefined]));

/** Sets attributes, and removes those that are undefined. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

export function attributesOf(element: Element): Attributes {
  return Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
}
