// All that a worker can be asked to do. Where there is no worker, the same runs on the main thread.

import { type Column, type Frame, toColumns } from "../engine/columns.js";
import { asNotice } from "../engine/errors.js";
import { fromPoints } from "../engine/packed.js";
import { explained } from "../engine/traps.js";
import type { Notice } from "../engine/types.js";
import { OpenFitting, type PredictorOptions } from "../engine/wasm.js";
import { type Export, exportSheet, readSheet, type Sheet } from "./files.js";
import { type Plan, type Request, Runner } from "./runner.js";

export class Service {
  #runner = new Runner();
  /** A worker fits one table, whose columns arrive one by one so that no message is long. */
  #columns: Column[] = [];
  #fitting: OpenFitting | undefined;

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

  run(request: Request) {
    return this.#runner.handle(request);
  }

  addColumn(column: Column): void {
    this.#columns.push(column);
  }

  startFit(options: PredictorOptions, { lines, notices }: Omit<Frame, "columns">): void {
    this.#fitting = new OpenFitting(toColumns({ columns: this.#columns.splice(0), lines, notices }), options);
  }

  nextRound() {
    return this.#fit.nextRound();
  }

  training(task: number): Plan {
    const training = this.#fit.training(task);
    return { kind: "member", runs: [training.options()], data: fromPoints(training.points()) };
  }

  absorb(task: number, file: string): void {
    this.#fit.absorb(task, file);
  }

  draft() {
    return this.#fit.draft();
  }

  assess() {
    return this.#fit.assess();
  }

  /** Frees everything, as ending a worker would. */
  close(): void {
    this.#runner.close();
    this.#fitting?.free();
    this.#fitting = undefined;
  }

  get #fit(): OpenFitting {
    return this.#fitting as OpenFitting;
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

/** The buffers of a message's typed arrays. Handing them over saves copying them. */
export function buffersOf(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersOf) : [];
}
