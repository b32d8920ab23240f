// Each attribute as a typed property, which is how frameworks set them.

import { type Name, type ROWS, rowOf } from "./attributes.js";
import { type Kind, toggle } from "./kinds.js";
import { kebabCase, truthOf } from "./values.js";

type Toggles = "paused" | "cured" | "swapped";

/** A property is null while its attribute is absent, and setting it to null removes the attribute. */
export type Properties = {
  [Each in Exclude<Name, Toggles>]: ReturnType<(typeof ROWS)[Each]["kind"]["read"]> | null;
} & Record<Toggles, boolean>;

export function readValue(name: Name, text: string | null): unknown {
  const { kind } = rowOf(name);
  return text !== null ? kind.read(text) : kind === toggle ? false : null;
}

export const readProperty = (element: Element, name: Name): unknown =>
  readValue(name, element.getAttribute(kebabCase(name)));

/** Text is taken as the attribute's own, so `"32 32"` serves as well as `[32, 32]`. */
export function writeProperty(element: Element, name: Name, value: unknown): void {
  const attribute = kebabCase(name);
  const { kind } = rowOf(name);
  const isOn = kind === toggle ? value !== 0 && truthOf(String(value)) : undefined;
  if (value === null || value === undefined || isOn === false) element.removeAttribute(attribute);
  else if (isOn) element.setAttribute(attribute, "");
  else element.setAttribute(attribute, written(value, kind));
}

function written(value: unknown, { join = (items) => items.join(" ") }: Kind): string {
  if (typeof value !== "object" || value instanceof URL) return String(value);
  return Symbol.iterator in (value as object) ? join([...(value as unknown[])]) : JSON.stringify(value);
}
