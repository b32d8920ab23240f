// All that a worker can be asked to do. Where there is no worker, the same runs on the main thread.

import { type Column, type Frame, toColumns } from "../engine/columns.js";
import { asNotice } from "../engine/errors.js";
import { fromPoints, type Packed, toPoints } from "../engine/packed.js";
import { explained } from "../engine/traps.js";
import type { Notice } from "../engine/types.js";
import {
  type Kept,
  OpenSearch,
  type Options,
  type Palette,
  type PredictorOptions,
  type Progress,
} from "../engine/wasm.js";
import { type Export, exportSheet, readSheet, type Sheet } from "./files.js";
import { paintShapes } from "./painting.js";
import { type JobRequest, type Plan, Runner, stopped } from "./runner.js";

export class Service {
  #runner = new Runner();
  /** A worker fits one table, whose columns arrive one by one so that no message is long. */
  #columns: Column[] = [];
  #searches = new Map<number, OpenSearch>();

  #report: (share: number) => void;

  /** `report` is told how far a call on a file has got. */
  constructor(report: (share: number) => void) {
    this.#report = report;
  }

  readSheet(sheet: Sheet) {
    return readSheet(sheet, this.#report);
  }

  exportSheet(sheet: Sheet, order: Export) {
    return exportSheet(sheet, order, this.#report);
  }

  run(request: JobRequest) {
    return this.#runner.handle(request);
  }

  paint(drawing: Uint8Array, palette: Palette, width: number, height: number) {
    return paintShapes(drawing, palette, width, height);
  }

  addColumn(column: Column): void {
    this.#columns.push(column);
  }

  searchForPredictor(id: number, options: PredictorOptions, rest: Omit<Frame, "columns">): void {
    const columns = toColumns({ ...rest, columns: this.#columns.splice(0) });
    this.#searches.set(id, OpenSearch.forPredictor(columns, options));
  }

  searchForModel(id: number, data: Packed, options: Options): void {
    this.#searches.set(id, OpenSearch.forModel(toPoints(data), options));
  }

  searchForOptions(id: number, data: Packed, options: Options): void {
    this.#searches.set(id, OpenSearch.forOptions(toPoints(data), options));
  }

  nextRound(id: number, budget: number) {
    return this.#search(id).nextRound(budget);
  }

  trial(id: number, index: number): Plan {
    const trial = this.#search(id).trial(index);
    return { kind: "trial", runs: [trial.options()], data: fromPoints(trial.points()) };
  }

  count(id: number, index: number, progress: Progress) {
    return this.#search(id).count(index, progress);
  }

  absorb(id: number, index: number, model: Kept): void {
    this.#search(id).absorb(index, model);
  }

  draft(id: number) {
    return this.#search(id).draft();
  }

  /** It ends the search. */
  result(id: number) {
    const search = this.#search(id);
    this.#searches.delete(id);
    return search.result();
  }

  endSearch(id: number): void {
    this.#searches.get(id)?.free();
    this.#searches.delete(id);
  }

  /** Frees everything, as ending a worker would. */
  close(): void {
    this.#runner.close();
    for (const id of this.#searches.keys()) this.endSearch(id);
  }

  #search(id: number): OpenSearch {
    const search = this.#searches.get(id);
    if (!search) throw stopped();
    return search;
  }
}

export interface Call<Name extends keyof Service = keyof Service> {
  name: Name;
  args: Parameters<Service[Name]>;
}

export type Reply = { value: unknown } | { error: Notice; hasTrapped: boolean };

/** Only the calls on a file wait for anything, and each has a service to itself. So replies keep their order. */
export async function answer(service: Service, { name, args }: Call): Promise<Reply> {
  try {
    return { value: await Reflect.apply(service[name], service, args) };
  } catch (thrown) {
    const error = asNotice(explained(thrown));
    return { error, hasTrapped: ["out-of-memory", "internal"].includes(error.code) };
  }
}

/** The buffers of a message's typed arrays, and its bitmaps. Handing them over saves copying them. */
export function buffersOf(value: unknown): Transferable[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  if (globalThis.ImageBitmap && value instanceof ImageBitmap) return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersOf) : [];
}
