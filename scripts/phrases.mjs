// Collects the phrases that errors are made of, as gettext would, into a type that each language must cover.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.mjs";

/** Each folder with its files' ending, how a phrase is marked there, and how a value is put into one. */
const SOURCES = [
  { folder: "src", ending: ".rs", phrase: /\bphrase!\(\s*"([^"]*)"/g, value: /{[^}]*}/g },
  { folder: "www", ending: ".ts", phrase: /\bphrase`([^`]*)`/g, value: /\${[^}]*}/g },
];

/** @param {string} path */
export function writePhrases(path) {
  const phrases = SOURCES.flatMap(({ folder, ending, phrase, value }) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(ending))
      .flatMap((file) => [...readFileSync(join(ROOT, folder, file), "utf8").matchAll(phrase)])
      .map(([, text = ""]) => JSON.stringify(text.replace(value, "{}"))),
  );
  writeFileSync(path, `export type Phrase =\n  | ${[...new Set(phrases)].sort().join("\n  | ")};\n`);
}
