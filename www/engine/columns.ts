// A table's columns as JavaScript keeps them, and as they cross into wasm and to a worker.

import { invalid, shown } from "./errors.js";
import * as phrase from "./phrase.js";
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
  hasDecimalCommas?: boolean | null;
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
export function toColumns({ columns, lines, notices = [], hasDecimalCommas }: Frame): Columns {
  const all = new Columns();
  for (const { values, words, codes, ...heading } of columns) all.add(heading, values, words, codes);
  all.hasDecimalCommas = Boolean(hasDecimalCommas);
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
  isRowNames: name === "",
  unit: "",
  digits: 0,
  values: new Float64Array(rows).fill(Number.NaN),
  words: "",
  codes: NO_CODES,
});

/** A name without its letter case, as Rust matches it. */
export const folded = (name: string): string => name.normalize("NFKC").trim().toUpperCase();

const isGap = (cell: unknown) => cell === null || cell === undefined || cell === "" || Number.isNaN(cell);

/**
 * A row may have the column under an alias. Its numbers cross as numbers, and anything else as texts, in which Rust
 * finds dates, levels and more numbers.
 */
export function columnOf(rows: Row[], name: string, ...aliases: string[]): Column {
  const column = blankColumn(name, rows.length);
  const values = column.values as Float64Array;
  const [texts, places]: [string[], number[]] = [[], []];
  let hasNumbers = false;
  for (const [n, row] of rows.entries()) {
    const key = Object.hasOwn(row, name) ? name : aliases.find((alias) => Object.hasOwn(row, alias));
    const cell: unknown = key === undefined ? key : row[key];
    if (isGap(cell)) continue;
    if (typeof cell === "number") {
      values[n] = cell;
      hasNumbers = true;
    } else if (cell instanceof Date || /string|boolean|bigint/.test(typeof cell)) {
      texts.push(cell instanceof Date ? (cell.toJSON() ?? "") : String(cell).replaceAll("\0", "\ufffd"));
      places.push(n);
    } else throw invalid("data", `rows[${n}].${name}`, shown(cell), phrase.a_cell());
  }
  if (hasNumbers || texts.length === 0)
    return { ...column, words: texts.join("\0"), codes: Uint32Array.from(places) };

  const known = new Map([["", 0]]);
  const codes = new Uint32Array(rows.length);
  for (const [i, text] of texts.entries())
    codes[places[i] as number] = known.get(text) ?? known.set(text, known.size).size - 1;
  return { ...column, values: undefined, words: [...known.keys()].join("\0"), codes };
}
