// Gives a file back with columns added. Every row and cell keeps its place, so it can be joined to anything.

import { cell, lineOf } from "../common/csv.js";
import type { KeptTable } from "../engine/columns.js";
import type { OpenContent, TableOptions } from "../engine/wasm.js";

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
  content: OpenContent,
  layout: TableOptions,
  expected: string[],
  { lines, hasDecimalCommas }: KeptTable,
  additions: Additions,
): Blob {
  const rows: [line: number, cells: string][] = [];
  const hasSemicolons = content.rawRows(layout, expected, (line, cells) => rows.push([line, cells]));
  // A spreadsheet opens a .csv with commas between its cells or, where the comma is the decimal mark, semicolons.
  const hasCommas = hasDecimalCommas ?? hasSemicolons;
  const separator = hasSemicolons || hasCommas ? ";" : ",";
  const width = rows.reduce((most, [, cells]) => Math.max(most, cells.split("\0").length), 0);
  const padded = (cells: string[], length: number) => [...cells, ...Array(length - cells.length).fill("")];
  const own = (cells: string) => padded(cells.split("\0").map(cell), width);
  // In an earlier export, the new columns take the place of the old ones.
  const header = own(rows[0]?.[1] ?? "");
  const names = additions.columns.map(cell);
  const earlier = header.findIndex((_, k) => names.every((name, i) => header[k + i] === name));
  let n = 0;
  const added = (line: number, cells: string): string[] => {
    if (line === 0) return names;
    const [numbers, note] =
      lines?.[n] === line ? additions.of(n++) : [[], /[^\0\s]/.test(cells) ? additions.notData : ""];
    // Under the other decimal mark, a spreadsheet would take 17.917 for 17917. It cannot do so with 17.9170.
    const safe = numbers.map((number) => number.replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0"));
    const written = safe.map((number) => (hasCommas ? number.replace(".", ",") : number));
    return [...padded(written, names.length - 1), cell(note)];
  };
  const whole = rows.map(([line, cells]) =>
    lineOf(
      own(cells).toSpliced(earlier < 0 ? width : earlier, names.length, ...added(line, cells)),
      separator,
    ),
  );
  // The byte-order mark tells Excel that it is UTF-8.
  return new Blob(["\ufeff", whole.join("")], { type: "text/csv" });
}
