import { blankColumn, columnOf, type Frame, folded, namesOf } from "../engine/columns.js";
import { invalid } from "../engine/errors.js";
import { MOST_VALUES } from "../engine/limits.js";
import { init, isReady } from "../engine/load.js";
import * as phrase from "../engine/phrase.js";
import type { Row } from "../engine/types.js";
import { checkTableShape, type PredictorOptions } from "../engine/wasm.js";
import { stack, type TableProgress } from "../training/search.js";
import { Predictor } from "./predictor.js";
import { Table } from "./table.js";
import { splitOptions, type Watching } from "./watching.js";

export interface FitTableOptions extends PredictorOptions, Watching<TableProgress> {
  t: string;
}

/**
 * Fits a table as it is: numbers, categories, dates and gaps. It needs only the target's name. In a page
 * it trains on every core, and anywhere it leaves the event loop turning.
 */
export async function fitTable(rows: Table | Row[], options: FitTableOptions): Promise<Predictor> {
  const { plain, onProgress, signal } = splitOptions<TableProgress, PredictorOptions>(options);
  // The caller may change its rows as soon as this function first waits. Too many are not worth copying.
  if (!isReady() && sizeOf(rows) > MOST_VALUES) await init();
  const frame = rows instanceof Table ? Table.kept(rows) : frameOf(rows, plain);
  await init();
  return Predictor.fromJSON(await stack(frame, plain, { onProgress, signal }));
}

const sizeOf = (rows: unknown) => (Array.isArray(rows) ? rows.length * Object.keys(rows[0] ?? {}).length : 0);

function frameOf(rows: Row[], { t, x, weight, group }: PredictorOptions): Frame {
  const names = namesOf(rows, isReady() ? checkTableShape : () => {});
  if (rows.length === 0) throw invalid("data", "rows", phrase.empty(), phrase.some_rows());
  const named = Array.isArray(x) ? [t, weight, group, ...x].map((name) => folded(String(name))) : undefined;
  // A column that is no input may hold anything. If it is plain, it may still show that the rows come in groups.
  const isPlain = (name: string) => rows.every((row) => /string|number/.test(typeof row[name]));
  const isUsed = (name: string) => !named || named.includes(folded(name)) || isPlain(name);
  return {
    columns: names.map((name) => (isUsed(name) ? columnOf(rows, name) : blankColumn(name, rows.length))),
  };
}
