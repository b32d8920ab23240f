// The kinds of value that an attribute's text can hold.

import { LARGEST } from "../../engine/limits.js";
import * as phrase from "../../engine/phrase.js";
import type { Phrase } from "../../engine/phrases.js";
import type { Bounds } from "../../engine/types.js";
import type { Jitter, Layer, Part } from "../../engine/wasm.js";
import { MOST_MARKS, readStrokes, type Stroke } from "./strokes.js";
import { columnNames, isOn, loosely, readJitter, truthOf, words } from "./values.js";

export interface Kind<Property = unknown, Setting = Property> {
  /** As the manifest states it, for editors and for Python. */
  type: string;
  /** The property's value. It takes any text. */
  read(text: string): Property;
  /** How a list is written, if not with spaces between its items. */
  join?(items: unknown[]): string;
  /** The value that the figure works with. There is none if the text is not what is `expected`. */
  parse(text: string): Setting | undefined;
  expected?: Phrase;
  /** Whether it is one of a few words, in any letter case. */
  isChoice?: boolean;
}

/** Whatever uses the value checks it. For an option that is Rust. */
const unchecked = <Value>(type: string, read: (text: string) => unknown): Kind<Value> => ({
  type,
  read: (text) => read(text) as Value,
  parse: (text) => read(text.trim()) as Value,
});

const union = (choices: string[]) => choices.map((choice) => `"${choice}"`).join(" | ");

export const text = unchecked<string>("string", String);
export const anyNumber = unchecked<number>("number", loosely);
export const anyNumbers = unchecked<number[]>("number[]", (text) => words(text).map(loosely));
export const anyOf = <Word extends string>(choices: Word[]): Kind<Word> => ({
  ...unchecked<Word>(union(choices), String),
  parse: (text: string) =>
    choices.find((choice) => choice === text.trim().toLowerCase()) ?? (text.trim() as Word),
});
export const jitter = unchecked<number | Jitter>("number | Jitter", readJitter);
/** It is off while the attribute is absent. */
export const toggle: Kind<boolean> = {
  type: "boolean",
  read: isOn,
  parse: truthOf,
  expected: phrase.either("true", "false"),
};

/** Like an option, it is worked out while the attribute is absent. */
export const anyTruth: Kind<boolean> = { ...toggle, type: '"true" | "false"' };

/** The two ends of each target in turn, with "none" for an open one. */
export const bounds: Kind<Bounds> = {
  type: "[number | null, number | null][]",
  read(text) {
    const ends = words(text).map((word) => (/^(none|null)$/i.test(word) ? null : Number(word)));
    return ends.flatMap((low, i) => (i % 2 === 0 ? [[low, ends[i + 1]]] : [])) as Bounds;
  },
  join: (pairs) =>
    pairs
      .flat()
      .map((end) => end ?? "none")
      .join(" "),
  parse(text) {
    const pairs = bounds.read(text);
    return pairs.flat().every((end) => end !== undefined && !Number.isNaN(end)) ? pairs : undefined;
  },
  expected: phrase.ends_for_each_target(),
};

export const names: Kind<string | string[]> = {
  ...unchecked("string | string[]", (text) => (columnNames(text)?.[0] === text ? text : columnNames(text))),
  join: JSON.stringify,
};

export const oneOf = <const Word extends string>(choices: Word[]): Kind<Word> => ({
  ...anyOf(choices),
  parse: (text) => choices.find((choice) => choice === text.trim().toLowerCase()),
  expected: phrase.one_of(choices.join(", ")),
  isChoice: true,
});

/** It is worked out while the attribute is absent. */
export const trueOrFalse: Kind<boolean, string> = { ...oneOf(["true", "false"]), read: isOn };

export function someOf<Word extends string>(choices: Word[]): Kind<Word[]> {
  const read = (text: string) => words(text).filter((word) => word !== "none") as Word[];
  const parse = (text: string) => {
    const chosen = read(text.toLowerCase());
    return chosen.every((word) => choices.includes(word)) ? chosen : undefined;
  };
  const join = (items: unknown[]) => items.join(" ") || "none";
  return { type: `(${union(choices)})[]`, read, join, parse, expected: phrase.some_of(choices.join(", ")) };
}

export function numbers(expected: Phrase, isValid = (_: number[]) => true): Kind<number[]> {
  const parse = (text: string) => {
    const values = words(text).map(Number);
    return values.every((value) => Math.abs(value) <= LARGEST) && isValid(values) ? values : undefined;
  };
  return { ...anyNumbers, parse, expected };
}

export function number(expected: Phrase, isValid = (_: number) => true): Kind<number> {
  const { parse } = numbers(expected, (values) => values.length === 1 && values.every(isValid));
  return { ...anyNumber, parse: (text) => parse(text)?.[0], expected };
}

type Pair = [number, number];

export const pair = (expected: Phrase, isValid = (_: Pair) => true) =>
  numbers(expected, (values) => values.length === 2 && isValid(values as Pair)) as Kind<number[], Pair>;

export const wholeFrom = (least: number): Kind<number> =>
  number(phrase.whole_number_from(least), (value) => Number.isSafeInteger(value) && value >= least);

/** Its ends differ by more than rounding. */
export const range = pair(
  phrase.a_range(),
  ([low, high]) => high - low > 1e-12 * Math.abs(high) + 1 / LARGEST,
);

export const strokes: Kind<string, Stroke[]> = {
  ...text,
  parse: readStrokes,
  expected: phrase.strokes(MOST_MARKS),
};

/** A component, by its number from 1, or one of these layers. */
export const part = (layers: Layer[]): Kind<number | string, Part> => ({
  type: "number | string",
  read: (text) => (/^\d+$/.test(text) ? Number(text) : text),
  parse(text) {
    const layer = oneOf(layers).parse(text);
    return /^\s*[1-9]\d{0,3}\s*$/.test(text) ? { component: Number(text) - 1 } : layer && { layer };
  },
  expected: phrase.component_or_layer(layers.join(", ")),
});
