// Choosing a language, and putting notices and errors into it.

import { inWords } from "../engine/phrases.js";
import type { Notice } from "../engine/types.js";
import * as all from "./all.js";
import type { Locale } from "./en/element.js";

export type { Locale };

export type Language = keyof typeof all;
/** A page's prose in each other language, by its `data-text` attributes. The page itself is the English. */
export type Prose = Record<Exclude<Language, "en">, Record<string, string>>;

export const LOCALES: Locale[] = Object.values(all);
export const ENGLISH: Locale = all.en;

/** The first of these language tags that there is a locale for, or else English. */
export function localeOf(...tags: readonly string[]): Locale {
  const language = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  const found = tags.flatMap((tag) => LOCALES.filter((locale) => language(locale.tag) === language(tag)));
  return found[0] ?? ENGLISH;
}

/** A notice or an error in this language, from its code and its values. */
export function explain(notice: Notice, { messages, phrases }: Locale): string {
  const write: ((notice: Notice) => string) | undefined = Reflect.get(messages, notice.code);
  try {
    return write?.(inWords(notice, phrases)) ?? notice.message;
  } catch {
    // A notice from a model file may have any values, or none.
    return notice.message;
  }
}
