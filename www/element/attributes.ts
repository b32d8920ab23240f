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
/** What is drawn, which has no say in training. */
export const PICTURE = ["slices", "show", "panels", "mixing", "plot-x", "plot-t", "held", "point", "turn"];

export const ATTRIBUTES = [
  ...["figure", "fault", "cured", ...EXAMPLE, ...TABLE, ...OPTIONS, ...PICTURE],
  ...["controls", "pace", "paused", "at-step", "lang", "theme", "link-base"],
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
