import { invalid, phrase, plainOptions, shown } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { fromPoints, unpack } from "../engine/packed.js";
import { guarded } from "../engine/traps.js";
import type { Data, Notice } from "../engine/types.js";
import { checkTableSize, OpenTable, select, type TableOptions, using } from "../engine/wasm.js";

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
    if (typeof text !== "string") throw invalid("argument", "text", shown(text), phrase`a string`);
    checkTableSize(text.length);
    const copyOut = (table: OpenTable) => {
      const summary = table.summary();
      for (const [k, name] of summary.names.entries()) {
        const values = table.values(k);
        if (values) this.#values.set(name, values);
      }
      return summary;
    };
    const { names, rowCount, notices, preview, x, t } = guarded(() =>
      using(new OpenTable(text, plainOptions(options)), copyOut),
    );
    this.columns = names.map((name) => ({ name, kind: this.#values.has(name) ? "number" : "text" }));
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
        Array.isArray(names) ? phrase`empty` : shown(names),
        phrase`a list of at least one column's name`,
      );
    }) as [Float64Array[], Float64Array[]];
    const complete = fromPoints(guarded(() => select([...x, ...t], x.length)));
    return unpack({ ...complete, xNames: columns.x, tNames: columns.t });
  }

  #column(name: string): Float64Array {
    const values = this.#values.get(name);
    if (values) return values;
    throw invalid(
      "argument",
      "column",
      shown(name),
      phrase`a column of numbers: ${[...this.#values.keys()].slice(0, 30).join(", ")}`,
    );
  }
}
