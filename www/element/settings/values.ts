// How attributes are named, and the ways in which their text holds a value.

export const kebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * What a switch's text says. HTML writes one that is on bare, or as its own name, and frameworks write one that is off
 * as `paused="false"`. Any other text says nothing: to HTML `paused="no"` is on, and to its author it is off.
 */
export function truthOf(text: string): boolean | undefined {
  const word = text.trim().toLowerCase();
  if (word === "false") return false;
  return /^(|true|1|yes|on|paused|cured|swapped|homoscedastic|closed-form)$/.test(word) || undefined;
}

export const isOn = (text: string | null | undefined): boolean =>
  typeof text === "string" && truthOf(text) === true;

/** The id that an attribute such as `for` names. It may be written as an anchor. */
export const idOf = (text: string | null): string => (text ?? "").trim().replace(/^#/, "");

export const words = (text: string): string[] => text.split(/[\s,[\]]+/).filter(Boolean);

/** A number if the text is one. Otherwise the text, which Rust then names in its refusal. */
export function loosely(text: string | undefined): unknown {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text?.trim();
}

/** One number, two, or the same JSON as in JavaScript. */
export function readJitter(text: string): unknown {
  const part = (name: string) => new RegExp(`"${name}"\\s*:([^,}]*)`).exec(text)?.[1];
  const isJson = /^\s*{[^,]*,[^,]*}\s*$/.test(text);
  const [x, t, ...more] = (isJson ? [part("x"), part("t")] : words(text)).map(loosely);
  return x === undefined || t === undefined || more.length > 0 ? loosely(text) : { x, t };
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
