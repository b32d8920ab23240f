// From attributes to checked settings.

import { failure, phrase, shown } from "../../engine/errors.js";
import type { Notice } from "../../engine/types.js";
import type { Example, ExampleOptions, Layer, Options, Panel } from "../../engine/wasm.js";
import { ATTRIBUTES, type Attributes, CHOICES, LAYERS, OPTION_NAMES, PANELS } from "./attributes.js";
import { DEFAULT_EXAMPLE, type Origin, originOf } from "./origins.js";
import { GROUPS } from "./properties.js";
import { MOST_MARKS, readStrokes, type Stroke } from "./strokes.js";
import { isOn, kebabCase, loosely, words } from "./values.js";

/** Fixed seeds, so that every reader sees the same run. */
const BASE: Attributes = { figure: "density", seed: "3", "data-seed": "4", controls: "basic", pace: "watch" };

const MOST_SLICES = 8;
/** How far the fork's obstacle may move across and up, so that the paths still have room to bend around it. */
export const OBSTACLE_ROOM = [0.17, 0.2] as const;

type Unchecked<T> = { [Name in keyof T]?: unknown };

/** What settings need to know of each figure, by its name. */
type Figures = Record<
  string,
  { preset(given: Attributes, hasOwnExample: boolean): Attributes; drawing?: Origin["kind"] }
>;

export interface Settings {
  /** Every attribute's text, with the presets filled in. */
  text: Attributes;
  figure: string;
  origin: Origin;
  strokes: Stroke[];
  /** As given. Rust checks them. */
  options: Unchecked<Options>;
  exampleOptions: Unchecked<ExampleOptions>;
  show?: Layer[];
  panels: Panel[];
  slices?: number[];
  /** Counted from 1. */
  activeSlice?: number;
  held?: number[];
  xRange?: [number, number];
  tRange?: [number, number];
  point?: [number, number];
  obstacle?: [number, number];
  /** α, μ and σ of each component that the reader sets by hand. */
  mixture?: number[];
  temperature: number;
  turn: number;
  atStep: number;
}

export function badAttribute(field: string, value: string | undefined, expected: string): Error {
  const message = `The attribute ${field} is ${shown(value ?? "")}, but it must be ${expected}.`;
  return failure({ code: "invalid-attribute", field, value: shown(value ?? ""), expected }, message);
}

/** Rust names an option as JavaScript spells it. The author wrote it as an attribute. */
export function inAttributeTerms(notice: Notice, text: Attributes): Notice {
  const name = kebabCase(String(notice.field));
  if (notice.code !== "invalid-option" || !ATTRIBUTES.includes(name)) return notice;
  const error = badAttribute(name, text[name], String(notice.expected));
  return { ...(error as Error & Notice), message: error.message };
}

const isInRoom = ([x = 0, y = Infinity, more]: number[]) =>
  Math.abs(x - 0.5) <= OBSTACLE_ROOM[0] + 1e-9 && Math.abs(y) <= OBSTACLE_ROOM[1] && more === undefined;

const isMixture = (values: number[]) =>
  values.length % 3 === 0 &&
  values.length > 0 &&
  values.length <= 24 &&
  values.every((value, j) => j % 3 === 1 || value > 0);

/** `supplied` is the kind of the data, where that does not come from these attributes. */
export function readSettings(given: Attributes, figures: Figures, supplied?: Origin["kind"]): Settings {
  const tidy = { ...given };
  // React writes `header={true}` as a bare attribute.
  if (given.header === "") tidy.header = "true";
  if (!isOn(given.cured)) delete tidy.cured;
  for (const [name, choices] of Object.entries({ figure: Object.keys(figures), ...CHOICES })) {
    const value = tidy[name]?.trim().toLowerCase();
    if (value === undefined) continue;
    if (!choices.includes(value)) throw badAttribute(name, given[name], phrase`one of ${choices.join(", ")}`);
    tidy[name] = value;
  }
  const figure = figures[tidy.figure ?? "density"] as Figures[string];
  const kind = figure.drawing ?? supplied ?? (tidy.formula === undefined ? "example" : "formula");
  if (kind !== "formula") delete tidy.formula;
  const { example: own = DEFAULT_EXAMPLE } = figure.preset(tidy, true);
  const { example = own } = tidy;
  const origin = originOf(kind, example as Example);
  const preset = figure.preset(tidy, kind === "example" && example === own);
  const text: Attributes = { ...origin.preset, ...BASE, example, ...preset, ...tidy };

  const list = <Word extends string>(name: string, valid: Word[]) => {
    const chosen =
      text[name] === undefined
        ? undefined
        : words(text[name].toLowerCase()).filter((word) => word !== "none");
    if (chosen?.every((word) => valid.includes(word as Word)) === false) {
      throw badAttribute(name, text[name], phrase`none, or some of ${valid.join(", ")}`);
    }
    return chosen as Word[] | undefined;
  };
  const numbers = (name: string, expected: string, isValid: (values: number[]) => boolean) => {
    const values = text[name] === undefined ? undefined : words(text[name]).map(Number);
    if (values && !(values.every((value) => Math.abs(value) <= 1e150) && isValid(values))) {
      throw badAttribute(name, text[name], expected);
    }
    return values;
  };
  const isCount = ([value = -1, more]: number[]) =>
    Number.isSafeInteger(value) && value >= 0 && more === undefined;
  const range = (name: string) =>
    numbers(
      name,
      phrase`two numbers, the lower first`,
      ([low = 0, high = low, more]) => high - low > 1e-12 * Math.abs(high) + 1e-150 && more === undefined,
    ) as Settings["xRange"];
  const options = OPTION_NAMES.flatMap((name) => {
    const value = text[kebabCase(name)];
    return value === undefined ? [] : [[name, GROUPS.options[name].read(value.trim())]];
  });
  const [points, noise] = [loosely(text.points), loosely(text.noise)];
  const strokes = readStrokes(text.strokes ?? "");
  if (!strokes)
    throw badAttribute("strokes", text.strokes, phrase`at most ${MOST_MARKS} pairs of numbers in the plot`);
  return {
    text,
    figure: text.figure as string,
    origin,
    strokes,
    options: Object.fromEntries(options),
    exampleOptions: {
      points,
      noise,
      seed: numbers("data-seed", phrase`a whole number, at least ${0}`, isCount)?.[0],
    },
    show: list("show", LAYERS),
    panels: list("panels", PANELS) ?? ["slices", "loss"],
    slices: numbers(
      "slices",
      phrase`at most ${MOST_SLICES} numbers`,
      (values) => values.length <= MOST_SLICES,
    ),
    activeSlice: numbers(
      "active-slice",
      phrase`a whole number, at least ${1}`,
      (values) => isCount(values) && values[0] !== 0,
    )?.[0],
    xRange: range("x-range"),
    tRange: range("t-range"),
    held: numbers("held", phrase`a number for each input`, () => true),
    point: numbers("point", phrase`two numbers`, (values) => values.length === 2) as Settings["point"],
    obstacle: numbers(
      "obstacle",
      phrase`two numbers, within ${OBSTACLE_ROOM[0]} of ${0.5} and ${OBSTACLE_ROOM[1]} of ${0}`,
      isInRoom,
    ) as Settings["point"],
    mixture: numbers(
      "mixture",
      phrase`a positive weight, a centre and a positive width for each of up to ${8} components`,
      isMixture,
    ),
    temperature:
      numbers(
        "temperature",
        phrase`a number from ${0} to ${100}`,
        ([value = -1, more]) => value >= 0 && value <= 100 && more === undefined,
      )?.[0] ?? 1,
    turn: numbers("turn", phrase`an angle in degrees`, (values) => values.length === 1)?.[0] ?? 0,
    atStep: numbers("at-step", phrase`a whole number, at least ${0}`, isCount)?.[0] ?? 0,
  };
}
