import { blankColumn, columnOf, type Frame, folded, namesOf, toColumns } from "../engine/columns.js";
import { invalid, shown } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import * as phrase from "../engine/phrase.js";
import { guarded } from "../engine/traps.js";
import type { Notice, Row } from "../engine/types.js";
import {
  checkTableShape,
  editDistance,
  type InputSummary,
  OpenPredictor,
  type Score,
  type Support,
  using,
} from "../engine/wasm.js";
import { fileText } from "./file.js";
import { Prediction } from "./prediction.js";
import { Table } from "./table.js";

/** A predictor's copy in wasm's memory. It does not keep the predictor alive. */
interface Slot {
  size: number;
  handle?: OpenPredictor;
}

/**
 * A predictor is its file's text, which JavaScript collects like any string. Those used last are also in
 * wasm's memory, up to this many characters of files in all, so nothing has to be freed.
 */
const MOST_OPEN = 100_000_000;
const open = new Set<Slot>();
const collected = new FinalizationRegistry(close);

function close(slot: Slot): void {
  open.delete(slot);
  slot.handle?.free();
  slot.handle = undefined;
}

/** A stack of networks with the encodings of their inputs, as `fitTable` gives it. */
export class Predictor {
  /** The name of the column that it predicts. */
  readonly target: string;
  readonly inputs: InputSummary[];
  readonly support: Support;
  /** On rows that the scoring networks never saw. */
  readonly heldOut: Score;
  /** Of a linear Gaussian, on the same rows. */
  readonly baseline: Score;
  /** What a user should know about this fit. */
  readonly notices: Notice[];
  #file: string;
  #slot: Slot;
  /** The names of the columns that it reads: its inputs', then those for a score. */
  #inputs: string[];
  #scored: string[];

  private constructor(file: string) {
    this.#file = file;
    this.#slot = { size: file.length };
    collected.register(this, this.#slot);
    const { target, weight, inputs, support, heldOut, baseline, notices } = guarded(() =>
      this.#open().summary(),
    );
    this.target = target;
    this.inputs = inputs;
    this.support = support;
    this.heldOut = heldOut;
    this.baseline = baseline;
    this.notices = notices;
    this.#inputs = inputs.map(({ name }) => name);
    this.#scored = [...this.#inputs, target, weight ?? target];
  }

  /** Reads a predictor file, as text or already parsed. */
  static fromJSON(json: object | string): Predictor {
    ready();
    return new Predictor(fileText(json));
  }

  /** The distribution of the target for one row. Each input must be there, if only as null. */
  predict(row: Row): Prediction {
    return this.predictAll([row])[0] as Prediction;
  }

  /** One for each row, in order. */
  predictAll(rows: Table | Row[]): Prediction[] {
    if (Array.isArray(rows) && rows.length === 0) return [];
    const frame = frameOf(rows, this.#inputs, this.#scored);
    return guarded(() =>
      using(this.#open().predict(toColumns(frame)), (all) => {
        const { packed, ends } = all;
        const predictions = Array.from(ends, (end, n) =>
          Prediction.of(packed.subarray(ends[n - 1] ?? 0, end)),
        );
        for (const [n, notice] of all.notices()) predictions[n]?.notices.push(notice);
        return predictions;
      }),
    );
  }

  /** How well it predicts the rows that have a target. Their weights count, if they have them. */
  score(rows: Table | Row[]): Score {
    const frame = frameOf(rows, this.#scored, this.#scored);
    const score = guarded(() => this.#open().score(toColumns(frame)));
    // A target outside the support has no likelihood, and JSON has no −∞.
    return { ...score, logLikelihood: score.logLikelihood ?? -Infinity };
  }

  /** The predictor file, which `JSON.stringify` turns into text. */
  toJSON(): object {
    return JSON.parse(this.#file.trimStart());
  }

  /** @internal */
  static opened(predictor: Predictor): OpenPredictor {
    return predictor.#open();
  }

  #open(): OpenPredictor {
    const slot = this.#slot;
    // Adding it anew makes it the last to go.
    open.delete(slot);
    let size = slot.handle ? 0 : [...open].reduce((sum, other) => sum + other.size, slot.size);
    for (const oldest of open) {
      if (size <= MOST_OPEN) break;
      size -= oldest.size;
      close(oldest);
    }
    slot.handle ??= new OpenPredictor(this.#file);
    open.add(slot);
    return slot.handle;
  }

  /** Vue wraps no object that has a tag. Its proxy could not reach the private fields. */
  get [Symbol.toStringTag](): string {
    return "Predictor";
  }
}

/**
 * The columns that are wanted, under the predictor's `own` names whatever their letter case, which may differ from row
 * to row. If one is lacking, the others' names come too, for the error to suggest from.
 */
function frameOf(rows: Table | Row[], wanted: string[], own: string[]): Frame {
  const table = rows instanceof Table ? Table.kept(rows) : undefined;
  const names = table?.columns.map(({ name }) => name) ?? namesOf(rows as Row[], checkTableShape);
  const others = names.filter((name) => !own.includes(name));
  const spare = others.filter((name) => wanted.every((other) => folded(other) !== folded(name)));
  const found = [...new Set(wanted)].map((name) => {
    const alike = others.filter((other) => folded(other) === folded(name));
    const [first, ...more] = names.includes(name) ? [name, ...alike] : alike;
    if (first === undefined) return undefined;
    if (!table) refuseMisspelling(rows as Row[], [first, ...more], spare);
    return { ...(table?.columns[names.indexOf(first)] ?? columnOf(rows as Row[], first, ...more)), name };
  });
  const blank = (name: string) => blankColumn(name, table?.rowCount ?? (rows as Row[]).length);
  const columns = found.filter((column) => column !== undefined);
  return { columns: columns.length === found.length ? columns : [...columns, ...spare.map(blank)] };
}

/** A row may leave out a column that others have. But a near name that only stands in its place is a slip, not a gap. */
function refuseMisspelling(rows: Row[], spellings: [string, ...string[]], spare: string[]): void {
  const [name] = spellings;
  const hasColumn = (row: Row) => spellings.some((spelling) => Object.hasOwn(row, spelling));
  if (rows.every(hasColumn)) return;
  const letters = (name: string) => folded(name).slice(0, 40);
  const slips = Math.min(name.length >> 2, 2);
  for (const near of spare.filter((other) => editDistance(letters(other), letters(name)) <= slips)) {
    const users = rows.filter((row) => Object.hasOwn(row, near));
    if (users.some(hasColumn)) continue;
    const expected = phrase.present_with_nearest(shown(near));
    throw invalid("data", `rows[${rows.indexOf(users[0] as Row)}].${name}`, phrase.missing(), expected);
  }
}
