// The lab's work on whole files, which is too long for the main thread: reading one, and predicting for one.

import { format } from "../common/format.js";
import { readText } from "../common/text.js";
import { type Frame, type KeptTable, keepTable, sampleOf, toColumns } from "../engine/columns.js";
import {
  type Columns,
  OpenModel,
  OpenPredictor,
  OpenTable,
  type TableOptions,
  type Take,
  using,
} from "../engine/wasm.js";
import { annotate } from "./annotate.js";

/** A file, and how to read it. */
export interface Sheet {
  file: Blob;
  layout: TableOptions;
  missing: string[];
}

/** What to add to each row of a file. */
export interface Export {
  /** A predictor's answers, one network's, or one draw from a network. */
  kind: "predictor" | "network" | "samples";
  /** The predictor file or the model file. */
  file: string;
  inputs: string[];
  /** What the added columns are called and what the notes say, in the reader's language. */
  columns: string[];
  notData: string;
  notes: Record<string, string>;
}

type Report = (share: number) => void;

/** The rows that the pictures show. */
const SAMPLE = 1500;
const SUMMARIES: Record<Export["kind"], (file: string, columns: Columns, take: Take) => void> = {
  predictor: (file, columns, take) =>
    using(new OpenPredictor(file), (open) =>
      open.summarise(columns, Float64Array.of(0.5, 0.05, 0.25, 0.75, 0.95), take),
    ),
  network: (file, columns, take) =>
    using(new OpenModel(file), (open) =>
      open.summarise(columns, Float64Array.of(0.05, 0.25, 0.5, 0.75, 0.95), take),
    ),
  samples: (file, columns, take) =>
    using(new OpenModel(file), (open) => open.summarise(columns, undefined, take)),
};

export async function readSheet(sheet: Sheet, report: Report): Promise<{ table: KeptTable; sample: Frame }> {
  const table = keepTable(new OpenTable(await readText(sheet.file), sheet.layout, sheet.missing, [], report));
  return { table, sample: sampleOf(table, SAMPLE) };
}

/** Every row and column of the file, in order, with the predictions and a note added to each. */
export async function exportSheet(sheet: Sheet, order: Export, report: Report): Promise<Blob> {
  const text = await readText(sheet.file);
  const table = keepTable(new OpenTable(text, sheet.layout, sheet.missing, order.inputs, () => {}));
  const added: [numbers: string, note: string][] = [];
  SUMMARIES[order.kind](order.file, toColumns(table), (rows) => {
    for (const [numbers, notices] of rows) {
      const notes = notices.map((notice) => format(order.notes[notice.code] ?? notice.message, notice));
      added.push([(order.kind === "predictor" ? written(numbers) : numbers).join(" "), notes.join("; ")]);
    }
    report(added.length / table.rowCount);
  });
  return annotate(text, sheet.layout, order.inputs, table, {
    ...order,
    of: (n) => [added[n]?.[0].split(" ") ?? [], added[n]?.[1] ?? ""],
  });
}

/** With four more digits than it takes to tell them apart. */
function written(values: number[]): string[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const digits = Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 4;
  return Array.from(
    values,
    (value) => `${Number(value.toPrecision(digits < 15 ? Math.max(digits, 5) : 15))}`,
  );
}
