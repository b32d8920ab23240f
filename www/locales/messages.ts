// What a language needs to put notices and errors into its own words.

import type { Problem, phrases, Sentences } from "../engine/english.js";
import type { CratePhrases, Finding } from "../engine/wasm.js";

export type Messages = Sentences<Finding | Problem>;

type All = CratePhrases & typeof phrases;
export type Phrases = { [Key in keyof All]: All[Key] };
