// The lesson's TeX, as MathML.

import temml from "temml";

/** A mistake has to stop the build. Left to itself, Temml would show it to the reader in red. */
const OPTIONS = { throwOnError: true, wrap: /** @type {const} */ ("none") };

/** Where a displayed equation may break on a narrow screen, and a term of it that points at a figure. */
const JOINT = /\\(qquad|allowbreak)\b|\\href\{([^}]*)\}\{/g;
export const LABEL = /\\label\{([\w:-]+)\}/;

/** @param {string} tex */
export const inlineMath = (tex) =>
  temml.renderToString(tex, OPTIONS).replace("<math", '<math translate="no"');

/**
 * The position of the brace that closes the group which is open at `start`.
 * @param {string} tex
 * @param {number} start
 */
function endOfGroup(tex, start) {
  for (let [at, depth] = [start, 1]; at < tex.length; at += tex[at] === "\\" ? 2 : 1) {
    depth += Number(tex[at] === "{") - Number(tex[at] === "}");
    if (depth === 0) return at;
  }
  throw new Error(`A brace is never closed in ${tex}`);
}

/**
 * A browser neither breaks an equation nor upgrades a custom element inside one, so it is set in pieces.
 * @param {string} tex
 * @param {(address: string, html: string) => string} link
 */
export function displayMath(tex, link) {
  /** @param {string} part */
  const piece = (part) => (part.trim() ? inlineMath(`\\displaystyle ${part}`) : "");
  const lines = [""];
  let rest = 0;
  for (const { 0: whole, 1: command, 2: address = "", index } of tex.matchAll(JOINT)) {
    const start = index + whole.length;
    const end = command ? start : endOfGroup(tex, start);
    lines.push(lines.pop() + piece(tex.slice(rest, index)));
    if (command === "qquad") lines.push("");
    else if (!command) lines.push(lines.pop() + link(address, piece(tex.slice(start, end))));
    rest = command ? end : end + 1;
  }
  lines.push(lines.pop() + piece(tex.slice(rest)));
  return lines.map((line) => `<span>${line}</span>`).join("\n");
}
