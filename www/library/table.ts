import { invalid, optionsJson, shown } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { unpack } from "../engine/packed.js";
import type { Data, Notice } from "../engine/types.js";
import { checkSize, checkTableSize, Sheet, using } from "../engine/wasm.js";

/** How to read a table. What is left out is worked out from the text. */
export interface TableOptions {
  /** A space stands for any run of blanks. */
  delimiter?: string;
  decimal?: "." | ",";
  header?: boolean;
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
  #values = new Map<string, Float64Array>();

  /** The same as `readTable`. */
  constructor(text: string, options: TableOptions = {}) {
    ready();
    if (typeof text !== "string") throw invalid("argument", "text", shown(text), "a string");
    checkTableSize(text.length);
    const { names, rowCount, notices, preview, x, t } = using(
      new Sheet(text, optionsJson(options)),
      (sheet) => {
        const description = JSON.parse(sheet.describe());
        for (const [k, name] of description.names.entries()) {
          const values = sheet.values(k);
          if (values) this.#values.set(name, values);
        }
        return description;
      },
    );
    this.columns = names.map((name: string) => ({ name, kind: this.#values.has(name) ? "number" : "text" }));
    this.rowCount = rowCount;
    this.notices = notices;
    this.preview = preview;
    this.suggestion = { x, t };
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
        Array.isArray(names) ? "empty" : shown(names),
        "a list of at least one column's name",
      );
    }) as [Float64Array[], Float64Array[]];
    const [all, rows]: [Float64Array[], number[]] = [[...x, ...t], []];
    for (let n = 0; n < this.rowCount; n++) if (!all.some((values) => Number.isNaN(values[n]))) rows.push(n);
    if (rows.length === 0)
      throw invalid("data", "The selection", "empty", "columns that have at least one complete row");
    checkSize(rows.length, x.length, t.length);
    const take = (chosen: Float64Array[]) => {
      const values = new Float64Array(rows.length * chosen.length);
      chosen.forEach((column, k) => {
        for (let n = 0; n < rows.length; n++)
          values[n * chosen.length + k] = column[rows[n] as number] as number;
      });
      return { values, width: chosen.length };
    };
    return unpack({ x: take(x), t: take(t), xNames: columns.x, tNames: columns.t });
  }

  #column(name: string): Float64Array {
    const values = this.#values.get(name);
    if (values) return values;
    throw invalid(
      "argument",
      "column",
      shown(name),
      `a column of numbers: ${[...this.#values.keys()].slice(0, 30).join(", ")}`,
    );
  }
}
