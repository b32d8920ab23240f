// A table's columns as JavaScript keeps them, and as they cross into wasm and to a worker.

import { invalid, shown } from "./errors.js";
import { phrase } from "./phrases.js";
import type { Notice, Row } from "./types.js";
import { Columns, type Heading, type OpenTable, type TableSummary, using } from "./wasm.js";

export interface Column extends Heading {
  /** Only a column of numbers has these. They are NaN in a gap. */
  values?: Float64Array;
  /** Its different texts or, among numbers, its stray words. A NUL stands between them. */
  words: string;
  /** Each row's text or, among numbers, each stray word's row. */
  codes: Uint32Array;
}

export interface Frame {
  columns: Column[];
  /** The line that each row was read from. */
  lines?: Uint32Array;
  /** What the reader said of the table. */
  notices?: Notice[];
}

export type KeptTable = Frame & TableSummary;

export const keepTable = (table: OpenTable): KeptTable =>
  using(table, () => {
    const summary = table.summary();
    const columns = summary.headings.map((heading, k) => ({
      ...heading,
      values: table.values(k),
      words: table.words(k),
      codes: table.codes(k),
    }));
    return { ...summary, columns, lines: table.lines() };
  });

/** At most `count` rows, spread evenly. A stray word becomes a gap. */
export function sampleOf({ columns, rowCount }: KeptTable, count: number): Frame {
  const length = Math.min(count, rowCount);
  const rows = Uint32Array.from({ length }, (_, i) => (i * rowCount) / length);
  const sample = ({ values, words, codes, ...heading }: Column): Column => {
    if (values)
      return {
        ...heading,
        values: Float64Array.from(rows, (n) => values[n] as number),
        words: "",
        codes: new Uint32Array(),
      };
    const texts = words.split("\0");
    return {
      ...heading,
      words: Array.from(rows, (n) => texts[codes[n] as number]).join("\0"),
      codes: rows.map((_, i) => i),
    };
  };
  return { columns: columns.map(sample) };
}

/** The columns in wasm's memory. Whatever is given them there uses them up. */
export function toColumns({ columns, lines, notices = [] }: Frame): Columns {
  const all = new Columns();
  for (const { values, words, codes, ...heading } of columns) all.add(heading, values, words, codes);
  if (lines) all.setLines(lines);
  for (const notice of notices) all.addNotice(notice);
  return all;
}

/** Every name that some row has, in the order that they first appear. `check` sees the shape as it grows. */
export function namesOf(rows: Row[], check: (rows: number, columns: number) => void): string[] {
  if (!Array.isArray(rows)) throw invalid("data", "rows", shown(rows), phrase.table_or_objects());
  check(rows.length, 0);
  const names = new Set<string>();
  for (const [n, row] of rows.entries()) {
    if (typeof row !== "object" || row === null || Array.isArray(row))
      throw invalid("data", `rows[${n}]`, shown(row), phrase.a_row());
    for (const name of Object.keys(row)) if (!names.has(name)) check(rows.length, names.add(name).size);
  }
  return [...names];
}

const NO_CODES = new Uint32Array();

/** A column that only has to be there by name. */
export const blankColumn = (name: string, rows: number): Column => ({
  name,
  hasName: name !== "",
  isRowNames: name === "",
  unit: "",
  digits: 0,
  values: new Float64Array(rows).fill(Number.NaN),
  words: "",
  codes: NO_CODES,
});

/** A name without its letter case, as Rust matches it. */
export const folded = (name: string): string => name.trim().toUpperCase();

const isGap = (cell: unknown) => cell === null || cell === undefined || cell === "" || Number.isNaN(cell);

function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON() ?? "";
  // As 1.1250, no decimal comma beside it can turn 1.125 into a thousand and more.
  return typeof cell === "number" ? `${cell}`.replace(/^-?[1-9]\d?\d?\.\d{3}$/, "$&0") : String(cell);
}

/** Numbers if every cell is one, and otherwise texts, in which Rust finds dates and numbers. A row may have it under an alias. */
export function columnOf(rows: Row[], name: string, ...aliases: string[]): Column {
  const column = blankColumn(name, rows.length);
  const cells: unknown[] = rows.map((row) => {
    const key = Object.hasOwn(row, name) ? name : aliases.find((alias) => Object.hasOwn(row, alias));
    return key === undefined ? key : row[key];
  });
  if (cells.every((cell) => typeof cell === "number" || isGap(cell)))
    return {
      ...column,
      values: new Float64Array(cells.map((cell) => (isGap(cell) ? Number.NaN : Number(cell)))),
    };

  const known = new Map<string, number>();
  const code = (cell: unknown, n: number) => {
    const isPlain = /string|number|boolean|bigint/.test(typeof cell);
    if (!(isPlain || isGap(cell) || cell instanceof Date))
      throw invalid("data", `rows[${n}].${name}`, shown(cell), phrase.a_cell());
    const text = isGap(cell) ? "" : textOf(cell);
    return known.get(text) ?? known.set(text, known.size).size - 1;
  };
  const codes = new Uint32Array(cells.map(code));
  const words = [...known.keys()].map((text) => text.replaceAll("\0", "\ufffd")).join("\0");
  return { ...column, values: undefined, words, codes };
}
