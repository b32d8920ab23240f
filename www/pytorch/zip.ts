// A model as a zip for PyTorch. Its two Python files are the same for every model, so a user's text never becomes code.

import { strToU8, Zip, ZipPassThrough } from "fflate";
import { cell, lineOf, numbersOfRow } from "../common/csv.js";
import { type Packed, pointCount, toPoints } from "../engine/packed.js";
import { nextTask } from "../engine/turns.js";
import type { Model } from "../library/model.js";
import mdn from "../notebook/mixture_density/mdn.py";
import train from "./train.py";

/** So many numbers become text in about 10 ms. The page gets a turn after each such stretch. */
const STRETCH = 30_000;

/** Each row's inputs, its targets and any further cells. */
function* linesOf(data: Packed, further: (n: number) => string[]): Generator<string> {
  const { x, t } = data;
  const count = pointCount(data);
  const rows = Math.ceil(STRETCH / (x.width + t.width));
  const line = (n: number) => `${[numbersOfRow(data, n), ...further(n)]}\r\n`;
  for (let first = 0; first < count; first += rows)
    yield Array.from({ length: Math.min(rows, count - first) }, (_, i) => line(first + i)).join("");
}

/**
 * If some rows were held out, a last column says which, so that training can go on without seeing them. It holds
 * words, which no figure takes for a measurement.
 */
function* csvOf({ options }: Model, data: Packed, aside: Packed | undefined): Generator<string> {
  const names = [...data.xNames, ...data.tNames];
  const heldOut = toPoints(data).heldOut(options.validation, options.seed);
  const isSplit = aside !== undefined || heldOut.includes(1);
  let split = "split";
  while (names.includes(split)) split += "_";
  yield lineOf([...names.map(cell), ...(isSplit ? [split] : [])]);
  yield* linesOf(data, (n) => (isSplit ? [heldOut[n] ? "held-out" : "training"] : []));
  if (aside) yield* linesOf(aside, () => ["held-out"]);
}

/** The model's run was given `data`, and never saw the rows that a race had set `aside`. Nothing is compressed. */
export async function zipForPyTorch(model: Model, data: Packed, aside?: Packed): Promise<Blob> {
  const files = {
    "mdn.py": [mdn],
    "model.json": [JSON.stringify(model)],
    "data.csv": csvOf(model, data, aside),
    "train.py": [train],
  };
  const parts: BlobPart[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    parts.push(new Blob([bytes]));
  });
  for (const [name, pieces] of Object.entries(files)) {
    const file = new ZipPassThrough(name);
    zip.add(file);
    for (const piece of pieces) {
      file.push(strToU8(piece));
      await nextTask();
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  return new Blob(parts, { type: "application/zip" });
}
