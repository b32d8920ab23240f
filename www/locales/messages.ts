// What a language needs to put notices and errors into its own words.

import type { Problem } from "../engine/errors.js";
import type * as phrase from "../engine/phrase.js";
import type { Finding, Refusal } from "../engine/wasm.js";

type Message = Finding | Refusal | Problem;

/** For each code, its sentence from its values. */
export type Messages = { [Code in Message["code"]]: (values: Extract<Message, { code: Code }>) => string };

type Strings<Values> = { [Index in keyof Values]: string };

/** For each key, its words from its values. */
export type Phrases = {
  [Key in keyof typeof phrase]: (...values: Strings<Parameters<(typeof phrase)[Key]>>) => string;
};
