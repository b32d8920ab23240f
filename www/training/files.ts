// The lab's work on whole files, which is too long for the main thread: reading one, and predicting for one.

import { format } from "../common/format.js";
import { readText } from "../common/text.js";
import { type Frame, type KeptTable, keepTable, sampleOf, toColumns } from "../engine/columns.js";
import { OpenPredictor, OpenTable, type TableOptions, using } from "../engine/wasm.js";
import { annotate } from "./annotate.js";

/** A file, and how to read it. */
export interface Sheet {
  file: Blob;
  layout: TableOptions;
  missing: string[];
}

/** What the added columns are called and what the notes say, in the reader's language. */
export interface Wording {
  columns: string[];
  notData: string;
  notes: Record<string, string>;
}

type Report = (share: number) => void;

/** The rows that the pictures show. */
const SAMPLE = 1500;
const LEVELS = [0.5, 0.05, 0.25, 0.75, 0.95];
/** Each row has its likeliest value and its mean, and then the quantiles. */
const WIDTH = 2 + LEVELS.length;

export async function readSheet(sheet: Sheet, report: Report): Promise<{ table: KeptTable; sample: Frame }> {
  const table = keepTable(new OpenTable(await readText(sheet.file), sheet.layout, sheet.missing, [], report));
  return { table, sample: sampleOf(table, SAMPLE) };
}

/** Every row and column of the file, in order, with the predictions and a note added to each. */
export async function predictSheet(
  predictorFile: string,
  sheet: Sheet,
  wording: Wording,
  report: Report,
): Promise<Blob> {
  const text = await readText(sheet.file);
  return using(new OpenPredictor(predictorFile), (predictor) => {
    const names = predictor.summary().inputs.map(({ name }) => name);
    const table = keepTable(new OpenTable(text, sheet.layout, sheet.missing, names, () => {}));
    const numbers = new Float64Array(table.rowCount * WIDTH);
    const notes = new Map<number, string[]>();
    const note = (n: number, text: string) => notes.set(n, [...(notes.get(n) ?? []), text]);
    let filled = 0;
    predictor.summarise(toColumns(table), new Float64Array(LEVELS), (stretch, notices) => {
      numbers.set(stretch, filled);
      filled += stretch.length;
      for (const [n, notice] of notices)
        note(n, format(wording.notes[notice.code] ?? notice.message, notice));
      report(filled / numbers.length);
    });

    return annotate(text, sheet.layout, names, table, {
      ...wording,
      of: (n) => [written(numbers.subarray(WIDTH * n, WIDTH * (n + 1))), notes.get(n)?.join("; ") ?? ""],
    });
  });
}

/** With four more digits than it takes to tell them apart. */
function written(values: Float64Array): string[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const digits = Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 4;
  return Array.from(
    values,
    (value) => `${Number(value.toPrecision(digits < 15 ? Math.max(digits, 5) : 15))}`,
  );
}
