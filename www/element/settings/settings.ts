// From attributes to checked settings.

import { failure, noticeOf, shown } from "../../engine/errors.js";
import * as phrase from "../../engine/phrase.js";
import type { Phrase, Text } from "../../engine/phrases.js";
import type { Notice } from "../../engine/types.js";
import type { Example, ExampleOptions, Options } from "../../engine/wasm.js";
import { ATTRIBUTES, type Attributes, NAMES, type Name, type ROWS, rowOf } from "./attributes.js";
import { type Kind, oneOf, toggle } from "./kinds.js";
import { DEFAULT_EXAMPLE, type Origin, originOf } from "./origins.js";
import { isOn, kebabCase } from "./values.js";

/** Fixed seeds, so that every reader sees the same run. */
const BASE: Attributes = { figure: "density", seed: "3", "data-seed": "4", controls: "basic", pace: "watch" };

const ENTRIES = NAMES.map((name) => ({ name, attribute: kebabCase(name), row: rowOf(name) }));

type Unchecked<T> = { [Key in keyof T]?: unknown };

/** What settings need to know of each figure, by its name. */
type FigurePresets = Record<
  string,
  { preset(given: Attributes, hasOwnExample: boolean): Attributes; drawing?: Origin["kind"] }
>;

type Parsed<Row extends { kind: Kind }, Value = ReturnType<Row["kind"]["parse"]>> = Row extends {
  fallback: string;
}
  ? NonNullable<Value>
  : Value;

/** Each attribute's value, under the name of its property. */
type Values = { [Each in Name]: Parsed<(typeof ROWS)[Each]> };

export interface Settings extends Values {
  /** Every attribute's text, with the presets filled in. */
  text: Attributes;
  origin: Origin;
  /** As given. Rust checks them. */
  options: Unchecked<Options>;
  exampleOptions: Unchecked<ExampleOptions>;
}

const refusal = (field: string, value: string | undefined, expected: Text) =>
  ({ code: "invalid-attribute", field, value: shown(value ?? ""), expected }) as const;

export const badAttribute = (field: string, value: string | undefined, expected: Phrase): Error =>
  failure(refusal(field, value, expected));

/** Rust names an option as JavaScript spells it. The author wrote it as an attribute. */
export function inAttributeTerms(notice: Notice, text: Attributes): Notice {
  const name = kebabCase(String(notice.field));
  if (notice.code !== "invalid-option" || !ATTRIBUTES.includes(name)) return notice;
  const { expected } = (notice.phrases ?? {}) as { expected?: Phrase };
  return { ...noticeOf(refusal(name, text[name], String(notice.expected))), phrases: { expected } };
}

/** These take one number as well as two, and not only whole ones. */
const ONE_OR_TWO = ["slices", "throws", "jitter"];

/** Commas part numbers too, so "0,2 0,5" would pass for four numbers, and "0,5" for two. */
function mayHaveDecimalCommas(attribute: string, text: string): boolean {
  if (ONE_OR_TWO.includes(attribute) && /^\s*-?\d+,\d+\s*$/.test(text)) return true;
  return /\d,\d/.test(text) && /\d,?\s+-?\d/.test(text) && !text.includes(".");
}

function parse<Setting>(attribute: string, kind: Kind<unknown, Setting>, text: string | undefined) {
  if (text === undefined) return undefined;
  if (/^number/.test(kind.type) && mayHaveDecimalCommas(attribute, text))
    throw badAttribute(attribute, text, phrase.decimal_points());
  const value = kind.parse(text);
  if (value === undefined && kind.expected) throw badAttribute(attribute, text, kind.expected);
  return value;
}

/** The attributes with each choice spelt as its word is, since those decide the presets. */
function tidied(given: Attributes, figures: FigurePresets): Attributes {
  // React writes `header={true}` as a bare attribute.
  const tidy = { ...given, ...(given.header === "" && { header: "true" }) } as Attributes;
  if (!parse("cured", toggle, given.cured)) delete tidy.cured;
  for (const { name, attribute, row } of ENTRIES.filter(({ attribute }) => tidy[attribute] !== undefined)) {
    const kind = name === "figure" ? oneOf(Object.keys(figures)) : row.kind;
    if (kind.isChoice) tidy[attribute] = String(parse(attribute, kind, tidy[attribute]));
  }
  return tidy;
}

/** `supplied` is the kind of the data, where that does not come from these attributes. */
export function readSettings(given: Attributes, figures: FigurePresets, supplied?: Origin["kind"]): Settings {
  const tidy = tidied(given, figures);
  const figure = figures[tidy.figure ?? "density"] as FigurePresets[string];
  const kind = figure.drawing ?? supplied ?? (tidy.formula === undefined ? "example" : "formula");
  if (kind !== "formula") delete tidy.formula;
  const { example: own = DEFAULT_EXAMPLE } = figure.preset(tidy, true);
  const { example = own } = tidy;
  const origin = originOf(kind, example as Example);
  const preset = figure.preset(tidy, kind === "example" && example === own && !isOn(tidy.swapped));
  const text: Attributes = { ...origin.preset, ...BASE, example, ...preset, ...tidy };

  const entries = ENTRIES.map(
    ({ name, attribute, row }) =>
      [name, parse(attribute, row.kind, text[attribute] ?? row.fallback)] as const,
  );
  const values = Object.fromEntries(entries) as Values;
  const options = entries.filter(([name, value]) => rowOf(name).group === "option" && value !== undefined);
  return {
    ...values,
    text,
    origin,
    options: Object.fromEntries(options),
    exampleOptions: { points: values.points, noise: values.noise, seed: values.dataSeed },
  };
}
