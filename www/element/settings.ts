// From attributes to checked settings.

import { failure, shown } from "../engine/errors.js";
import type { Notice } from "../engine/types.js";
import {
  ATTRIBUTES,
  type Attributes,
  CHOICES,
  camelCase,
  heldOutShare,
  kebabCase,
  LAYERS,
  OPTIONS,
  PANELS,
} from "./attributes.js";
import { withPresets } from "./presets.js";

const MOST_SLICES = 8;

export interface Settings {
  /** Every attribute's text, with the presets filled in. */
  text: Attributes;
  figure: string;
  /** Where the data comes from: an example, or the user. */
  hasOwnData: boolean;
  /** As given. Rust checks them. */
  options: Record<string, unknown>;
  exampleOptions: { points?: unknown; noise?: unknown; seed?: unknown };
  show?: string[];
  panels: string[];
  slices?: number[];
  held?: number[];
  point?: number[];
  turn: number;
  atStep: number;
}

export function badAttribute(field: string, value: string | undefined, expected: string): Error {
  const message = `The attribute ${field} is ${shown(value ?? "")}, but it must be ${expected}.`;
  return failure("invalid-attribute", message, { field, value: shown(value ?? ""), expected });
}

/** Rust names an option as JavaScript spells it. The author wrote it as an attribute. */
export function inAttributeTerms(notice: Notice, text: Attributes): Notice {
  const name = kebabCase(String(notice.field));
  if (notice.code !== "invalid-option" || !ATTRIBUTES.includes(name)) return notice;
  const expected = String(notice.expected).replace("{ x, t } with one for each", "two: for x and for t");
  const error = badAttribute(name, text[name], expected);
  return { ...(error as Error & Notice), message: error.message };
}

const words = (text: string): string[] => text.split(/[\s,[\]]+/).filter(Boolean);

/** A number if the text is one. Otherwise the text, which Rust then names in its refusal. */
function loosely(text: string | undefined): unknown {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text?.trim();
}

function option(name: string, text: string): unknown {
  if (name === "hidden-units") return words(text).map(loosely);
  if (name !== "jitter") return loosely(text);
  // It is one number, two, or the same JSON as in JavaScript.
  const json = /^\s*{\s*"x"\s*:([^,]*),\s*"t"\s*:([^}]*)}\s*$/.exec(text);
  const [x, t, ...more] = (json?.slice(1) ?? words(text)).map(loosely);
  return t === undefined || more.length > 0 ? loosely(text) : { x, t };
}

export function readSettings(given: Attributes, hasOwnData: boolean): Settings {
  const tidy = { ...given };
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = given[name]?.trim().toLowerCase();
    if (value === undefined) continue;
    if (!choices.includes(value)) throw badAttribute(name, given[name], `one of ${choices.join(", ")}`);
    tidy[name] = value;
  }
  const text = withPresets(tidy, hasOwnData);

  const list = (name: string, valid: string[]) => {
    const chosen =
      text[name] === undefined
        ? undefined
        : words(text[name].toLowerCase()).filter((word) => word !== "none");
    if (chosen?.every((word) => valid.includes(word)) === false) {
      throw badAttribute(name, text[name], `none, or some of ${valid.join(", ")}`);
    }
    return chosen;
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
  const options = OPTIONS.flatMap((name) =>
    text[name] === undefined ? [] : [[camelCase(name), option(name, text[name])]],
  );
  const [points, noise] = [loosely(text.points), loosely(text.noise)];
  return {
    text,
    figure: text.figure as string,
    hasOwnData,
    options: Object.fromEntries(options),
    exampleOptions: { points, noise, seed: numbers("data-seed", "a whole number, at least 0", isCount)?.[0] },
    show: list("show", LAYERS),
    panels: list("panels", PANELS) ?? ["slices", "loss"],
    slices: numbers("slices", `at most ${MOST_SLICES} numbers`, (values) => values.length <= MOST_SLICES),
    held: numbers("held", "a number for each input", () => true),
    point: numbers("point", "two numbers", (values) => values.length === 2),
    turn: numbers("turn", "an angle in degrees", (values) => values.length === 1)?.[0] ?? 0,
    atStep: numbers("at-step", "a whole number, at least 0", isCount)?.[0] ?? 0,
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

/** The main run's options, then those of the runs that the figure compares it with. */
export function plannedRuns(
  { figure, options, show, panels }: Settings,
  points: number,
): Record<string, unknown>[] {
  const main = { validation: heldOutShare(points), ...options } as Record<string, unknown>;
  const runs = [main];
  const isLikelihood = main.loss !== "squared-error";
  if (isLikelihood && (figure === "arm" || show?.includes("least-squares")))
    runs.push({ ...main, loss: "squared-error" });
  const counts = figure === "components" ? [1, 2, 3, 4, 5, 6] : panels.includes("calibration") ? [1] : [];
  for (const components of counts) {
    if (!isLikelihood || components !== main.components)
      runs.push({ ...main, components, loss: "likelihood" });
  }
  return runs;
}
