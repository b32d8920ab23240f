// Errors raised on this side of the boundary. They have the same shape as Rust's.

import type { Notice } from "./types.js";
import type { Refusal } from "./wasm.js";

/** Every error's code and values: Rust's, and those that only arise here. */
export type Problem =
  | Refusal
  | { code: "invalid-attribute"; field: string; value: string; expected: string }
  | { code: "unknown-attribute"; field: string; nearest: string }
  | { code: "unused-attribute"; field: string }
  | { code: "unused-noise" }
  | { code: "unread-script"; type: string }
  | { code: "predict-failed"; call: string; reason: string }
  | { code: "src-failed"; src: string; reason: string }
  | { code: "no-columns"; columns: string }
  | { code: "wasm-forbidden" }
  | { code: "wasm-unsupported" }
  | { code: "not-initialised" }
  | { code: "disposed" }
  | { code: "out-of-memory" }
  | { code: "internal" };

export function failure(problem: Problem, message: string): Error & Notice {
  return Object.assign(new Error(message), problem) as Error & Notice;
}

/** Marks a piece of an error's message, as `phrase!` does in Rust. Every language has to translate it. */
export const phrase = (parts: TemplateStringsArray, ...values: unknown[]): string =>
  String.raw({ raw: parts }, ...values);

/** Any value, short enough for a message. */
export function shown(value: unknown): string {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const kind = isList
    ? phrase`a list`
    : typeof value === "object" && value !== null
      ? phrase`an object`
      : String(value);
  const text = typeof value === "string" ? `"${value}"` : kind;
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

export function invalid(
  kind: "data" | "argument" | "option",
  field: string,
  value: string,
  expected: string,
): Error {
  const subject = kind === "option" ? `The option ${field}` : field;
  const message = `${subject} is ${value}, but it must be ${expected}.`;
  return failure({ code: `invalid-${kind}`, field, value, expected }, message);
}

/** Whatever was thrown, as plain data. */
export function asNotice(error: unknown): Notice {
  const values = typeof error === "object" ? error : {};
  const message = values && "message" in values ? String(values.message) : String(error);
  return { code: "internal", ...values, message };
}

export function checkOptions(options: unknown): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalid("argument", "options", shown(options), phrase`an object`);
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
  throw invalid("argument", field, shown(value), phrase`a whole number, at least ${0}`);
}

export function number(field: string, value: number): number {
  if (typeof value === "number") return value;
  throw invalid("argument", field, shown(value), phrase`a number`);
}
