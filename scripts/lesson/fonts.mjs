// The lesson's typeface, STIX Two, cut down to the characters that the page can show.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";
import { ROOT } from "../shell.mjs";

const TEXT = "node_modules/@fontsource/stix-two-text/files/stix-two-text";

/** Under the names that www/page/fonts.css gives them. */
export const FONTS = {
  regular: `${TEXT}-latin-400-normal.woff2`,
  italic: `${TEXT}-latin-400-italic.woff2`,
  bold: `${TEXT}-latin-600-normal.woff2`,
  greek: `${TEXT}-greek-400-italic.woff2`,
  math: "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
};

/** @type {(first: number, count: number) => string} */
const span = (first, count) => String.fromCodePoint(...Array.from({ length: count }, (_, i) => first + i));

const ASCII = span(0x20, 95);
/** What the figures write besides. */
const SYMBOLS = `αγμσθ°±×−–…≈’“”${span(0x2080, 10)}`;
/** What a browser draws that MathML does not spell out: the sign of a root, and the italic of a letter in <mi>. */
const IMPLIED = `√${span(0x1d434, 52)}ℎ${span(0x1d6fc, 26)}`;

/**
 * @param {string} folder
 * @param {string} html The lesson in all its languages.
 */
export async function writeFonts(folder, html) {
  mkdirSync(folder, { recursive: true });
  const equations = html.match(/<math.*?<\/math>/gs)?.join("") ?? "";
  for (const [name, path] of Object.entries(FONTS)) {
    const text = name === "math" ? `${equations}${SYMBOLS}${IMPLIED}0123456789` : ASCII + SYMBOLS + html;
    const font = await subsetFont(readFileSync(join(ROOT, path)), [...new Set(text)].join(""), {
      targetFormat: "woff2",
    });
    writeFileSync(join(folder, `${name}.woff2`), font);
  }
}
