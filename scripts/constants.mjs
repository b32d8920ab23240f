// Writes the crate's English catalogue and its limits as TypeScript, which a page needs before the wasm has started.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** @typedef {{ key: string, names: string[], english: string }} Entry */

const HEADER = "// The build writes this file from src/messages/english/ and src/checks/limits.rs.\n";

/**
 * An expression for an entry's English, in which `write` gives each value's text.
 * @param {Entry} entry
 * @param {(name: string) => string} write
 */
function filled({ english }, write) {
  // Every second piece stands between braces.
  const pieces = english.split(/[{}]/).map((piece, i) => (i % 2 ? write(piece) : JSON.stringify(piece)));
  return pieces.filter((piece) => piece !== '""').join(" + ");
}

/**
 * Each phrase is an export of its own, so that a bundle has only those that it says.
 * @param {Entry} entry
 */
function phrase(entry) {
  const { key, names } = entry;
  const english = filled(entry, (name) => `inEnglish(${name})`);
  const parameters = names.map((name) => `${name}: Text | number`);
  return `export const ${key} = (${parameters}): Phrase => ({ key: "${key}", values: [${names}], english: ${english} });`;
}

/** @param {Entry} entry */
function sentence(entry) {
  const type =
    entry.names.length > 0
      ? `Record<${entry.names.map((name) => `"${name}"`).join(" | ")}, string>`
      : "object";
  const english = filled(entry, (name) => `values.${name}`);
  return `  "${entry.key.replaceAll("_", "-")}": (${entry.names.length > 0 ? "values" : "_"}: ${type}): string => ${english},`;
}

/** @param {string} folder It has the wasm and its glue. */
export async function writeConstants(folder) {
  // A watching build calls this again, and must not get the glue of the last wasm.
  const glue = await import(`${pathToFileURL(join(folder, "bindings.js"))}?${Date.now()}`);
  glue.initSync({ module: readFileSync(join(folder, "bindings_bg.wasm")) });
  /** @type {{ phrases: Entry[], sentences: Entry[], limits: Record<string, number | number[]> }} */
  const { phrases, sentences, limits } = JSON.parse(glue.constants());
  const files = {
    "phrase.ts": [
      'import { inEnglish, type Phrase, type Text } from "../phrases.js";',
      ...phrases.map(phrase),
    ],
    "sentences.ts": ["export const sentences = {", ...sentences.map(sentence), "};"],
    "limits.ts": Object.entries(limits).map(
      ([name, value]) => `export const ${name} = ${JSON.stringify(value)} as const;`,
    ),
  };
  for (const [name, lines] of Object.entries(files))
    writeFileSync(join(folder, name), [HEADER, ...lines, ""].join("\n"));
}
