// A phrase is a key and some values. A language turns it into words.

import type { Notice } from "./types.js";

export interface Phrase {
  key: string;
  values: (Text | number)[];
  english: string;
}

/** A string is the same in every language: a name, a number, or a user's own text. */
export type Text = string | Phrase;

/** One language's words for each key. */
type Catalogue = Partial<Record<string, (...values: string[]) => string>>;

export const inEnglish = (text: Text | number): string =>
  typeof text === "object" ? text.english : `${text}`;

function say(text: Text | number, catalogue: Catalogue): string | undefined {
  if (typeof text !== "object") return String(text);
  return catalogue[text.key]?.(...text.values.map((value) => say(value, catalogue) ?? ""));
}

/** Which of an error's fields are phrases. A field that is a list has one entry for each item. */
type Fields = Record<string, Phrase | null | (Phrase | null)[]>;

/** The error with each of its `phrases` in this language's words. Those that it has no words for stay. */
export function inWords(notice: Notice, catalogue: Catalogue): Notice {
  const put = (given: unknown, each: Fields[string] = null): unknown =>
    Array.isArray(each)
      ? (given as unknown[]).map((item, i) => put(item, each[i]))
      : ((each && say(each, catalogue)) ?? given);
  const fields = Object.entries((notice.phrases ?? {}) as Fields);
  return { ...notice, ...Object.fromEntries(fields.map(([name, each]) => [name, put(notice[name], each)])) };
}
