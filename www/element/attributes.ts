// The element's attributes. Links, embed code and the manifest all derive from these lists.

/** Every training option, in kebab case. Rust knows their defaults and limits. */
export const OPTIONS = [
  "components",
  "hidden-units",
  "covariance",
  "loss",
  "learning-rate",
  "schedule",
  "batch-size",
  "epochs",
  "validation",
  "jitter",
  "weight-decay",
  "min-sigma",
  "seed",
];
export const EXAMPLE = ["example", "points", "noise", "data-seed"];
export const TABLE = ["src", "x", "t", "x-names", "t-names", "delimiter", "decimal", "header"];
/** What is drawn, which has no say in the model. */
export const PICTURE = ["slices", "show", "panels", "mixing", "plot-x", "plot-t", "held", "point", "turn"];

/** How the figure behaves, which has none either. */
export const MANNER = ["controls", "pace", "paused", "at-step", "lang", "theme", "link-base"];

export const ATTRIBUTES = [
  ...["figure", "fault", "cured", ...EXAMPLE, ...TABLE, ...OPTIONS, ...PICTURE],
  ...MANNER,
];

/** The attributes that take one of a few words. */
export const CHOICES: Record<string, string[]> = {
  figure: [
    "density",
    "network",
    "responsibility",
    "answers",
    "components",
    "arm",
    "clusters",
    "faults",
    "sketch",
  ],
  fault: ["none", "collapse", "dead", "overfit"],
  example: ["inverse-sinusoid", "forward-sinusoid", "gaussian-sinusoid", "three-clusters", "robot-arm"],
  controls: ["none", "playback", "basic", "full"],
  mixing: ["overlay", "band"],
  pace: ["watch", "instant"],
  theme: ["auto", "light", "dark"],
  header: ["true", "false"],
};

/** The figures that are the main plot, with its layers and panels. */
export const PLOTS = ["density", "faults", "sketch"];

export const LAYERS = [
  ...["points", "density", "mixing", "slices", "means", "truth"],
  ...["mean", "mode", "quantiles", "samples", "least-squares"],
];
export const PANELS = ["slices", "loss", "calibration"];

export type Attributes = Record<string, string | undefined>;

export const camelCase = (name: string): string => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
export const kebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Options as the attributes that ask for them. */
export function optionAttributes(options: object): Record<string, string> {
  const text = (value: unknown) =>
    typeof value === "object" && value ? Object.values(value).join(" ") : String(value);
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [kebabCase(name), text(value)]));
}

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

/** The share of a user's own points that a figure holds out, since it has no fresh ones to measure on. */
export const heldOutShare = (points: number): number => (points < 20 ? 0 : Math.min(0.15, 5000 / points));
