// The element's attributes. Links, embed code and the manifest all derive from these lists.

import type {
  Covariance,
  Example,
  Layer,
  Loss,
  Optimizer,
  Options,
  Panel,
  Schedule,
} from "../../engine/wasm.js";
import { GROUPS } from "./properties.js";
import { kebabCase } from "./values.js";

export type Attributes = Record<string, string | undefined>;

/** A generated type's words as a list, which then fails to compile unless it has exactly those. */
const all = <Word extends string>(words: Record<Word, 1>) => Object.keys(words) as Word[];

const attributes = (group: object) => Object.keys(group).map(kebabCase);

export const OPTION_NAMES = Object.keys(GROUPS.options) as (keyof Options)[];
export const OPTIONS = attributes(GROUPS.options);
export const SCENE = attributes(GROUPS.scene);
export const EXAMPLE = attributes(GROUPS.example);
export const TABLE = attributes(GROUPS.table);
export const PICTURE = attributes(GROUPS.picture);
/** Every element has the property `lang` already. */
export const MANNER = [...attributes(GROUPS.manner), "lang"];

export const ATTRIBUTES = [
  ...SCENE,
  ...attributes(GROUPS.link),
  ...EXAMPLE,
  ...TABLE,
  ...OPTIONS,
  ...PICTURE,
  ...MANNER,
];

export const EXAMPLES = all<Example>({
  ...{ "inverse-sinusoid": 1, "forward-sinusoid": 1, "gaussian-sinusoid": 1 },
  ...{ "three-clusters": 1, "robot-arm": 1, fork: 1 },
  ...{ wave: 1, spiral: 1, ring: 1, "two-moons": 1 },
});

/** The attributes that take one of a few words. The figures list themselves. */
export const CHOICES: Record<string, string[]> = {
  fault: ["none", "collapse", "dead", "overfit"],
  example: EXAMPLES,
  controls: ["none", "playback", "basic", "full"],
  mixing: ["overlay", "band"],
  pace: ["watch", "instant"],
  theme: ["auto", "light", "dark"],
  header: ["true", "false"],
};

/** The same for the training options. Rust checks those, so this is for editors and for Python. */
export const OPTION_CHOICES = {
  covariance: all<Covariance>({ isotropic: 1, diagonal: 1, full: 1 }),
  loss: all<Loss>({ likelihood: 1, "squared-error": 1 }),
  optimizer: all<Optimizer>({ adam: 1, soap: 1 }),
  schedule: all<Schedule>({ cosine: 1, constant: 1 }),
};

export const LAYERS = all<Layer>({
  ...{ points: 1, density: 1, mixing: 1, slices: 1, means: 1, truth: 1 },
  ...{ mean: 1, mode: 1, quantiles: 1, samples: 1, "least-squares": 1 },
});
export const PANELS = all<Panel>({ slices: 1, loss: 1, calibration: 1 });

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
