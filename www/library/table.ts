import { type KeptTable, keepTable } from "../engine/columns.js";
import { invalid, plainOptions, shown, shownNames } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { fromPoints, unpack } from "../engine/packed.js";
import * as phrase from "../engine/phrase.js";
import { guarded } from "../engine/traps.js";
import type { Data, Notice } from "../engine/types.js";
import {
  checkTableSize,
  type TableOptions as Layout,
  OpenContent,
  OpenTable,
  select,
  using,
} from "../engine/wasm.js";

/** How to read a table. What is left out is worked out from the text. */
export interface TableOptions extends Layout {
  /** More ways to write a missing value, such as "-9999". */
  missing?: string[];
}

function splitTableOptions(options: TableOptions): [Layout, string[]] {
  const { missing = [], ...layout } = plainOptions(options);
  if (!Array.isArray(missing) || missing.some((code) => !/string|number/.test(typeof code)))
    throw invalid("option", "missing", shown(missing), phrase.list_of_strings());
  return [layout, missing.map(String)];
}

/** Reads CSV and its relatives, as people save them. */
export function readTable(text: string, options: TableOptions = {}): Table {
  return new Table(text, options);
}

export class Table {
  /** No two have the same name. Dates and words are text. */
  readonly columns: { name: string; kind: "number" | "text" }[];
  readonly rowCount: number;
  /** Stray words, missing values and dropped rows, each with its lines. */
  readonly notices: Notice[];
  /** The first rows, as they were written. */
  readonly preview: string[][];
  /** A first choice of inputs and target, which leaves out row numbers. There may be none. */
  readonly suggestion: { x: string[]; t: string[] };
  #kept: KeptTable;

  /** The same as `readTable`. */
  constructor(text: string, options?: TableOptions);
  /** @internal */
  constructor(text: undefined, options: undefined, kept: KeptTable);
  constructor(text: string | undefined, options: TableOptions = {}, kept = read(text, options)) {
    this.columns = kept.columns.map(({ name, values }) => ({ name, kind: values ? "number" : "text" }));
    this.rowCount = kept.rowCount;
    this.notices = kept.notices;
    this.preview = kept.preview;
    this.suggestion = { x: kept.x, t: kept.t };
    this.#kept = kept;
  }

  /** @internal */
  static kept(table: Table): KeptTable {
    return table.#kept;
  }

  /** A column's numbers, with NaN where a cell is missing. */
  values(column: string): Float64Array {
    return this.#column(column).slice();
  }

  /** The named columns as inputs and targets, without the rows in which one of them is missing. */
  select(columns: { x: string[]; t: string[] }): Data {
    const [x, t] = (["x", "t"] as const).map((field) => {
      const names = columns?.[field];
      if (Array.isArray(names) && names.length > 0) return names.map((name) => this.#column(name));
      throw invalid(
        "argument",
        field,
        Array.isArray(names) ? phrase.empty() : shown(names),
        phrase.list_of_columns(),
      );
    }) as [Float64Array[], Float64Array[]];
    const complete = fromPoints(guarded(() => select([...x, ...t], x.length)));
    return unpack({ ...complete, xNames: columns.x, tNames: columns.t });
  }

  #column(name: string): Float64Array {
    const numeric = this.#kept.columns.filter(({ values }) => values);
    const values = numeric.find((column) => column.name === name)?.values;
    if (values) return values;
    const listed = shownNames(numeric.map(({ name }) => name));
    throw invalid("argument", "column", shown(name), phrase.numeric_column(listed));
  }

  /** Vue wraps no object that has a tag. Its proxy could not reach the private fields. */
  get [Symbol.toStringTag](): string {
    return "Table";
  }
}

/** For a figure, whose notices call a column what its plot does. Each alias is a column's name and that other name. */
export const readAliased = (text: string, options: TableOptions, aliases: string[][]): Table =>
  new Table(undefined, undefined, read(text, options, aliases));

function read(text: unknown, options: TableOptions, aliases: string[][] = []): KeptTable {
  ready();
  if (typeof text !== "string") throw invalid("argument", "text", shown(text), phrase.a_string());
  checkTableSize(text.length);
  const [layout, missing] = splitTableOptions(options);
  return guarded(() =>
    using(OpenContent.ofText(text), (content) =>
      keepTable(new OpenTable(content, layout, missing, [], () => {}, aliases.flat())),
    ),
  );
}
