// Writes CSV that is safe to open in a spreadsheet.

import type { Packed } from "../engine/packed.js";

/** Row n's inputs and then its targets, with all their digits and commas between them. */
export const numbersOfRow = ({ x, t }: Packed, n: number): string =>
  [x, t].map(({ values, width }) => values.subarray(n * width, (n + 1) * width).join()).join();

/** A user's text as a cell. The apostrophe keeps a spreadsheet from running it as a formula. */
export function cell(text: string): string {
  const isNumber = /^\s*[+-]?\p{Sc}?[\d.,\s]*(e[+-]?\d+)?[%\p{Sc}]?$/iu.test(text);
  return /^\s*[=+\-@]|^[\t\r]/.test(text) && !isNumber ? `'${text}` : text;
}

/** A line with its ending. Whatever another reader might take for a separator or a comment is quoted. */
export function lineOf(cells: string[], separator = ","): string {
  const quoted = (text: string) =>
    /[";\r\n\t]|^[#/]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  return `${cells.map(quoted).join(separator)}\r\n`;
}
