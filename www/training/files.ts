// The lab's work on whole files, which is too long for the main thread: reading one, and predicting for one.

import { format } from "../common/format.js";
import { readText } from "../common/text.js";
import { type Frame, type KeptTable, keepTable, sampleOf, toColumns } from "../engine/columns.js";
import {
  type Columns,
  type DateOrder,
  OpenContent,
  OpenPredictor,
  OpenTable,
  summariseModel,
  type TableOptions,
  type Take,
  using,
} from "../engine/wasm.js";
import { annotate } from "./annotate.js";

/** A worksheet's cells that are not empty, in reading order. */
interface Cells {
  /** Each one's row and column. */
  places: Uint32Array;
  /** Each one's text and unit, with a NUL between any two. */
  words: string;
  /** Each one's number, or NaN. */
  values: Float64Array;
}

/** A text file or a worksheet, and how to read it. */
export interface Sheet {
  content: Blob | Cells;
  layout: TableOptions;
  missing: string[];
  /** For rows to predict for, if their dates were in doubt. */
  dates?: DateOrder;
}

/** A predictor's bound that stands for all beyond it, such as "<14". */
export interface Limit {
  value: number;
  sign: "<" | ">";
}

/** What to add to each row of a file. */
export interface Export {
  /** A predictor's answers, one network's, or one draw from a network. */
  kind: "predictor" | "network" | "samples";
  /** The predictor file or the model file. */
  file: string;
  inputs: string[];
  limits?: Limit[];
  /** What the added columns are called and what the notes say, in the reader's language. */
  columns: string[];
  notData: string;
  notes: Record<string, string>;
}

type OnProgress = (share: number) => void;
type Summarise = (file: string, columns: Columns, take: Take, dates?: DateOrder) => void;

/** The rows that the pictures show. */
const SAMPLE = 1500;
const SUMMARIES: Record<Export["kind"], Summarise> = {
  predictor: (file, columns, take, dates) =>
    using(new OpenPredictor(file), (open) =>
      open.summarise(
        columns,
        Float64Array.of(0.5, 0.05, 0.25, 0.75, 0.95),
        dates && dates === "day-first",
        take,
      ),
    ),
  network: (file, columns, take) =>
    summariseModel(file, columns, Float64Array.of(0.05, 0.25, 0.5, 0.75, 0.95), take),
  samples: (file, columns, take) => summariseModel(file, columns, undefined, take),
};

async function contentOf({ content }: Sheet): Promise<OpenContent> {
  if (content instanceof Blob) return OpenContent.ofText(await readText(content));
  return OpenContent.ofCells(content.places, content.words, content.values);
}

export async function readSheet(
  sheet: Sheet,
  report: OnProgress,
): Promise<{ table: KeptTable; sample: Frame }> {
  const table = using(await contentOf(sheet), (content) =>
    keepTable(new OpenTable(content, sheet.layout, sheet.missing, [], report)),
  );
  return { table, sample: sampleOf(table, SAMPLE) };
}

/** Every row and column of the file, in order, with the predictions and a note added to each. */
export async function exportSheet(sheet: Sheet, order: Export, report: OnProgress): Promise<Blob> {
  return using(await contentOf(sheet), (content) => {
    const table = keepTable(new OpenTable(content, sheet.layout, sheet.missing, order.inputs, () => {}));
    const added: [numbers: string, note: string][] = [];
    const take: Take = (rows) => {
      for (const [numbers, notices] of rows) {
        const notes = notices.map((notice) => format(order.notes[notice.code] ?? notice.message, notice));
        const cells = order.kind === "predictor" ? written(numbers, order.limits) : numbers;
        added.push([cells.join(" "), notes.join("; ")]);
      }
      report(added.length / table.rowCount);
    };
    SUMMARIES[order.kind](order.file, toColumns(table), take, sheet.dates);
    return annotate(content, sheet.layout, order.inputs, table, {
      ...order,
      of: (n) => [added[n]?.[0].split(" ") ?? [], added[n]?.[1] ?? ""],
    });
  });
}

/** With four more digits than it takes to tell them apart. */
function written(values: number[], limits: Limit[] = []): string[] {
  const low = Math.min(...values);
  const high = Math.max(...values);
  const digits = Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 4;
  return values.map((value) => {
    const sign = limits.find((limit) => limit.value === value)?.sign ?? "";
    return `${sign}${Number(value.toPrecision(digits < 15 ? Math.max(digits, 5) : 15))}`;
  });
}
