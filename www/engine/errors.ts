// Errors raised on this side of the boundary. They have the same shape as Rust's.

import type { Notice } from "./types.js";

export function failure(code: string, message: string, values: object = {}): Error & Notice {
  return Object.assign(new Error(message), values, { code }) as Error & Notice;
}

/** Any value, short enough for a message. */
export function shown(value: unknown): string {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const kind = isList ? "a list" : typeof value === "object" && value !== null ? "an object" : String(value);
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
  return failure(`invalid-${kind}`, `${subject} is ${value}, but it must be ${expected}.`, {
    field,
    value,
    expected,
  });
}

/** Whatever was thrown, as plain data. */
export function asNotice(error: unknown): Notice {
  const values = typeof error === "object" ? error : {};
  const message = values && "message" in values ? String(values.message) : String(error);
  return { code: "internal", ...values, message };
}

export function checkOptions(options: unknown): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalid("argument", "options", shown(options), "an object");
  }
}

/** Options as JSON for Rust to check. What JSON would drop or turn into null is spelt out, so the error names it. */
export function optionsJson(options: unknown): string {
  checkOptions(options);
  return JSON.stringify(options, (_, value: unknown) => {
    const isLost =
      typeof value === "number" ? !Number.isFinite(value) : /function|bigint|symbol/.test(typeof value);
    return isLost ? String(value) : ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
}

/** Refuses what is no whole number from 0 up. */
export function wholeNumber(field: string, value: number): number {
  if (Number.isInteger(value) && value >= 0) return value;
  throw invalid("argument", field, shown(value), "a whole number, at least 0");
}
