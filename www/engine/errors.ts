// Errors raised on this side of the boundary. They have the same shape as Rust's.

import { sentences } from "./generated/sentences.js";
import * as phrase from "./phrase.js";
import { inEnglish, type Text } from "./phrases.js";
import type { Notice } from "./types.js";

type Sentences = typeof sentences;

/** The code and the values of each error that is raised here. */
export type Problem = {
  [Code in keyof Sentences]: { code: Code } & Parameters<Sentences[Code]>[0];
}[keyof Sentences];

/** A problem as it is raised here: any of its strings may still be a phrase. */
type Raised<Each = Problem> = { [Field in keyof Each]: string extends Each[Field] ? Text : Each[Field] };

/** Its values and its message in English, with the `phrases` by which another language says the same. */
export function noticeOf(problem: Raised): Notice {
  const fields: [string, Text][] = Object.entries(problem);
  const phrases = Object.fromEntries(fields.filter(([, value]) => typeof value === "object"));
  const values = Object.fromEntries(fields.map(([name, value]) => [name, inEnglish(value)]));
  const sentence = sentences[problem.code] as (values: object) => string;
  return { ...values, code: problem.code, phrases, message: sentence(values) };
}

export const asError = (notice: Notice): Error & Notice => Object.assign(new Error(notice.message), notice);

export const failure = (problem: Raised): Error & Notice => asError(noticeOf(problem));

/** Any value, short enough for a message. */
export function shown(value: unknown): Text {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return phrase.a_list();
  if (typeof value === "object" && value !== null) return phrase.an_object();
  const text = typeof value === "string" ? `"${value}"` : String(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/** The names that could have been given, few enough for a message. */
export const shownNames = (names: string[]): string => names.slice(0, 30).join(", ");

export const invalid = (
  kind: "data" | "argument" | "option",
  field: string,
  value: Text,
  expected: Text,
): Error => failure({ code: `invalid-${kind}`, field, value, expected });

/** Whatever was thrown, as plain data. */
export function asNotice(error: unknown): Notice {
  const values = typeof error === "object" ? error : {};
  const message = values && "message" in values ? String(values.message) : String(error);
  return { code: "internal", ...values, message };
}

export function checkOptions(options: unknown): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalid("argument", "options", shown(options), phrase.an_object());
  }
}

/** A copy of options for Rust to check. What JSON would drop or turn into null is spelt out, so the error names it. */
export function plainOptions<T>(options: T): T {
  checkOptions(options);
  const json = JSON.stringify(options, (_, value: unknown) => {
    const isLost =
      typeof value === "number" ? !Number.isFinite(value) : /function|bigint|symbol/.test(typeof value);
    return isLost ? String(value) : ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
  return JSON.parse(json);
}

/** Refuses what is no whole number from 0 up. */
export function wholeNumber(field: string, value: number): number {
  if (Number.isInteger(value) && value >= 0) return value;
  throw invalid("argument", field, shown(value), phrase.whole_number_from(0));
}

export function number(field: string, value: number): number {
  if (typeof value === "number") return value;
  throw invalid("argument", field, shown(value), phrase.a_number());
}
