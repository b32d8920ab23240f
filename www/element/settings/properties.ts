// The attributes in their groups, each as a typed property, which is how frameworks set them.

import type {
  Covariance,
  Example,
  Jitter,
  Layer,
  Loss,
  Optimizer,
  Options,
  Panel,
  Schedule,
} from "../../engine/wasm.js";
import { columnNames, isOn, jitter, kebabCase, loosely, words } from "./values.js";

/** What each attribute is read as. `lang` is missing, because every element has that already. */
interface Types {
  figure: string;
  fault: "none" | "collapse" | "dead" | "overfit";
  strokes: string;
  obstacle: number[];
  example: Example;
  formula: string;
  follows: string;
  points: number;
  noise: number;
  dataSeed: number;
  src: string;
  x: string | string[];
  t: string | string[];
  xNames: string | string[];
  tNames: string | string[];
  delimiter: string;
  decimal: string;
  header: boolean;
  missing: string | string[];
  components: number;
  hiddenUnits: number[];
  covariance: Covariance;
  loss: Loss;
  optimizer: Optimizer;
  learningRate: number;
  schedule: Schedule;
  batchSize: number;
  epochs: number;
  validation: number;
  jitter: number | Jitter;
  weightDecay: number;
  minSigma: number;
  seed: number;
  slices: number[];
  activeSlice: number;
  show: Layer[];
  panels: Panel[];
  mixing: "overlay" | "band";
  plotX: string;
  plotT: string;
  xRange: number[];
  tRange: number[];
  held: number[];
  point: number[];
  turn: number;
  mixture: number[];
  temperature: number;
  controls: "none" | "playback" | "basic" | "full";
  pace: "watch" | "instant";
  atStep: number;
  theme: "auto" | "light" | "dark";
  linkBase: string;
}

/** A property is null while its attribute is absent, and setting it to null removes the attribute. */
export type Properties = { [Name in keyof Types]: Types[Name] | null } & { paused: boolean; cured: boolean };

interface Kind {
  read(text: string): unknown;
  /** How a list is written, if not with spaces between its items. */
  join?(items: unknown[]): string;
}

const text: Kind = { read: (text) => text };
const number: Kind = { read: loosely };
const numbers: Kind = { read: (text) => words(text).map(loosely) };
const flag: Kind = { read: isOn };
const choices: Kind = {
  read: (text) => words(text).filter((word) => word !== "none"),
  join: (items) => items.join(" ") || "none",
};
const names: Kind = {
  read: (text) => (columnNames(text)?.[0] === text ? text : columnNames(text)),
  join: JSON.stringify,
};

export const GROUPS = {
  /** Which figure it is, and what the reader has made of it. */
  scene: { figure: text, fault: text, cured: flag, strokes: text, obstacle: numbers },
  /** The figure whose run it shows. */
  link: { follows: text },
  example: { example: text, formula: text, points: number, noise: number, dataSeed: number },
  table: {
    src: text,
    x: names,
    t: names,
    xNames: names,
    tNames: names,
    delimiter: text,
    decimal: text,
    header: flag,
    missing: names,
  },
  /** Every training option. Rust knows their defaults and limits. */
  options: {
    ...{ components: number, hiddenUnits: numbers, covariance: text, loss: text, optimizer: text },
    ...{
      learningRate: number,
      schedule: text,
      batchSize: number,
      epochs: number,
      validation: number,
      jitter: { read: jitter },
    },
    ...{ weightDecay: number, minSigma: number, seed: number },
  } satisfies Record<keyof Options, Kind>,
  /** What is drawn, which has no say in the model. */
  picture: {
    ...{ slices: numbers, activeSlice: number, show: choices, panels: choices, mixing: text },
    ...{ plotX: text, plotT: text, held: numbers, point: numbers, turn: number },
    ...{ mixture: numbers, temperature: number, xRange: numbers, tRange: numbers },
  },
  /** How the figure behaves, which has none either. */
  manner: { controls: text, pace: text, paused: flag, atStep: number, theme: text, linkBase: text },
};

const KINDS: Record<keyof Properties, Kind> = {
  ...GROUPS.scene,
  ...GROUPS.link,
  ...GROUPS.example,
  ...GROUPS.table,
  ...GROUPS.options,
  ...GROUPS.picture,
  ...GROUPS.manner,
};

export const PROPERTIES = Object.keys(KINDS) as (keyof Properties)[];

/** These are off when they are absent. `header` has a third state, in which it is worked out. */
const isSwitch = (name: string) => name === "paused" || name === "cured";

export function readValue(name: keyof Properties, text: string | null): unknown {
  return text !== null ? KINDS[name].read(text) : isSwitch(name) ? false : null;
}

export const readProperty = (element: Element, name: keyof Properties): unknown =>
  readValue(name, element.getAttribute(kebabCase(name)));

/** Text is taken as the attribute's own, so `"32 32"` serves as well as `[32, 32]`. */
export function writeProperty(element: Element, name: keyof Properties, value: unknown): void {
  const attribute = kebabCase(name);
  if (value === null || value === undefined) element.removeAttribute(attribute);
  else if (isSwitch(name)) element.toggleAttribute(attribute, value !== 0 && isOn(String(value)));
  else element.setAttribute(attribute, written(value, KINDS[name]));
}

function written(value: unknown, { join = (items) => items.join(" ") }: Kind): string {
  if (typeof value !== "object" || value instanceof URL) return String(value);
  return Symbol.iterator in (value as object) ? join([...(value as unknown[])]) : JSON.stringify(value);
}
