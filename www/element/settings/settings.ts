// From attributes to checked settings.

import { failure, phrase, shown } from "../../engine/errors.js";
import type { Notice } from "../../engine/types.js";
import type { ExampleOptions, Layer, Options, Panel } from "../../engine/wasm.js";
import {
  ATTRIBUTES,
  type Attributes,
  CHOICES,
  kebabCase,
  LAYERS,
  OPTION_NAMES,
  PANELS,
} from "./attributes.js";
import { withPresets } from "./presets.js";

const MOST_SLICES = 8;

type Unchecked<T> = { [Name in keyof T]?: unknown };

/** What settings need to know of each figure, by its name. */
type Figures = Record<string, { preset(given: Attributes): Attributes; handle?: string }>;

export interface Settings {
  /** Every attribute's text, with the presets filled in. */
  text: Attributes;
  figure: string;
  /** Where the data comes from: an example, or the user. */
  hasOwnData: boolean;
  /** Whether the reader draws it instead. */
  isDrawn: boolean;
  /** As given. Rust checks them. */
  options: Unchecked<Options>;
  exampleOptions: Unchecked<ExampleOptions>;
  show?: Layer[];
  panels: Panel[];
  slices?: number[];
  held?: number[];
  point?: [number, number];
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

const words = (text: string): string[] => text.split(/[\s,[\]]+/).filter(Boolean);

/** A number if the text is one. Otherwise the text, which Rust then names in its refusal. */
function loosely(text: string | undefined): unknown {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text?.trim();
}

function option(name: keyof Options, text: string): unknown {
  if (name === "hiddenUnits") return words(text).map(loosely);
  if (name !== "jitter") return loosely(text);
  // It is one number, two, or the same JSON as in JavaScript.
  const json = /^\s*{\s*"x"\s*:([^,]*),\s*"t"\s*:([^}]*)}\s*$/.exec(text);
  const [x, t, ...more] = (json?.slice(1) ?? words(text)).map(loosely);
  return t === undefined || more.length > 0 ? loosely(text) : { x, t };
}

export function readSettings(given: Attributes, hasOwnData: boolean, figures: Figures): Settings {
  const tidy = { ...given };
  for (const [name, choices] of Object.entries({ figure: Object.keys(figures), ...CHOICES })) {
    const value = given[name]?.trim().toLowerCase();
    if (value === undefined) continue;
    if (!choices.includes(value)) throw badAttribute(name, given[name], phrase`one of ${choices.join(", ")}`);
    tidy[name] = value;
  }
  const figure = figures[tidy.figure ?? "density"] as Figures[string];
  const isDrawn = figure.handle === "pen";
  const text = withPresets(tidy, figure.preset(tidy), !hasOwnData && !isDrawn);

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
  const options = OPTION_NAMES.flatMap((name) => {
    const value = text[kebabCase(name)];
    return value === undefined ? [] : [[name, option(name, value)]];
  });
  const [points, noise] = [loosely(text.points), loosely(text.noise)];
  return {
    text,
    figure: text.figure as string,
    hasOwnData,
    isDrawn,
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
    held: numbers("held", phrase`a number for each input`, () => true),
    point: numbers("point", phrase`two numbers`, (values) => values.length === 2) as Settings["point"],
    turn: numbers("turn", phrase`an angle in degrees`, (values) => values.length === 1)?.[0] ?? 0,
    atStep: numbers("at-step", phrase`a whole number, at least ${0}`, isCount)?.[0] ?? 0,
  };
}

/** A column's name, or a JSON array of names. */
export function columnNames(text: string | undefined): string[] | undefined {
  if (text === undefined) return undefined;
  try {
    const names: unknown = JSON.parse(text);
    if (Array.isArray(names) && names.every((name) => typeof name === "string")) return names;
  } catch {
    // It is one plain name.
  }
  return [text];
}
