// Gives a file back with columns added. Every row and cell keeps its place, so it can be joined to anything.

import { cell, lineOf } from "../common/csv.js";
import type { KeptTable } from "../engine/columns.js";
import { rawRows, type TableOptions } from "../engine/wasm.js";

export interface Additions {
  /** Their names. The last column is for the notes. */
  columns: string[];
  /** The note on a row such as a total. */
  notData: string;
  /** For the n-th row of data: its numbers, as JavaScript writes them, and its note. */
  of(n: number): [numbers: string[], note: string];
}

/** `expected` is what the table was read with, and `table` what came of that. */
export function annotate(
  text: string,
  layout: TableOptions,
  expected: string[],
  { lines, hasDecimalCommas }: KeptTable,
  additions: Additions,
): Blob {
  const rows: [line: number, cells: string][] = [];
  const own = rawRows(text, layout, expected, (line, cells) => rows.push([line, cells]));
  // A spreadsheet opens a .csv with commas between its cells or, where the comma is the decimal mark, semicolons.
  const separator = own === ";" || (own !== "," && hasDecimalCommas) ? ";" : ",";
  const hasCommas = separator === ";" && (hasDecimalCommas ?? true);
  const width = rows.reduce((most, [, cells]) => Math.max(most, cells.split("\0").length), 0);
  const padded = (cells: string[], length: number) => [...cells, ...Array(length - cells.length).fill("")];
  let n = 0;
  const added = (line: number, cells: string): string[] => {
    if (line === 0) return additions.columns.map(cell);
    const [numbers, note] =
      lines?.[n] === line ? additions.of(n++) : [[], /[^\0\s]/.test(cells) ? additions.notData : ""];
    const written = numbers.map((number) => (hasCommas ? number.replace(".", ",") : number));
    return [...padded(written, additions.columns.length - 1), cell(note)];
  };
  const whole = rows.map(([line, cells]) =>
    lineOf([...padded(cells.split("\0").map(cell), width), ...added(line, cells)], separator),
  );
  // The byte-order mark tells Excel that it is UTF-8.
  return new Blob(["\ufeff", whole.join("")], { type: "text/csv" });
}
