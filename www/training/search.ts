// Runs a search. One worker holds the data and plans the rounds, and those of the pool train the trials.

import type { Frame } from "../engine/columns.js";
import type { Packed } from "../engine/packed.js";
import type { Options, PredictorOptions, Progress } from "../engine/wasm.js";
import { Channel, sharedChannel } from "./channel.js";
import { freshId } from "./job.js";
import { withWorker } from "./pool.js";
import type { Plan, Snapshot } from "./runner.js";

/** How often a trial reports, in milliseconds. */
const INTERVAL = 60;

/** Where a fit of a table stands. The total only ever shrinks, as candidates are dropped. */
export interface TableProgress {
  step: number;
  totalSteps: number;
}

export interface Watcher {
  /** `trial` is where the trial that has just reported stands. */
  onProgress?(progress: TableProgress, trial: Progress): void;
  /** Gets the file of a rough predictor after each round. */
  onDraft?(file: string): void;
  signal?: AbortSignal;
}

/** The options that suit the data best, with those that are given. A quick search is for a figure. */
export async function chooseOptions(data: Packed, given: Options, isQuick: boolean, watcher: Watcher = {}) {
  const [planner, id] = [await sharedChannel(), freshId()];
  try {
    if (!(await planner.call("searchPoints", id, data, given, isQuick))) return given;
    return JSON.parse(await untilAborted(watcher, (watcher) => run(planner, id, watcher))) as Options;
  } finally {
    planner.call("endSearch", id).catch(() => {});
  }
}

/** Gives the predictor's file. A table may be large, so it has a worker of its own, which ends with the fit. */
export function stack(frame: Frame, options: PredictorOptions, watcher: Watcher): Promise<string> {
  return untilAborted(watcher, async (watcher) => {
    const [planner, id] = [await Channel.open(), freshId()];
    const close = () => planner.close(watcher.signal.reason);
    if (watcher.signal.aborted) close();
    watcher.signal.addEventListener("abort", close);
    const { columns, lines, notices, hasDecimalCommas } = frame;
    for (const column of columns) await planner.call("addColumn", column);
    await planner.call("searchTable", id, options, { lines, notices, hasDecimalCommas });
    let last: [TableProgress, Progress] | undefined;
    const onProgress: Watcher["onProgress"] = (...report) => {
      last = report;
      watcher.onProgress?.(...report);
    };
    const file = await run(planner, id, { ...watcher, onProgress });
    // The assessment counts as the last step.
    if (last) watcher.onProgress?.({ step: last[0].step + 1, totalSteps: last[0].step + 1 }, last[1]);
    return file;
  });
}

type Abortable = Watcher & { signal: AbortSignal };

/** It rejects as soon as the watcher aborts. The signal that `work` gets is also aborted once that has ended. */
async function untilAborted<T>(watcher: Watcher, work: (watcher: Abortable) => Promise<T>): Promise<T> {
  const [ending, { signal }] = [new AbortController(), watcher];
  signal?.throwIfAborted();
  const aborted = new Promise<never>((_, reject) => {
    const abort = () => {
      ending.abort(signal?.reason);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort, { signal: ending.signal });
  });
  try {
    return await Promise.race([aborted, work({ ...watcher, signal: ending.signal })]);
  } finally {
    ending.abort();
  }
}

/** Gives the JSON of what the search has found. */
async function run(planner: Channel, id: number, { onProgress, onDraft, signal }: Abortable) {
  let [step, totalSteps] = [0, 0];
  let reported: number | undefined;
  const advance = (steps: number, trial: Progress) => {
    signal.throwIfAborted();
    step += steps;
    if (step !== reported) onProgress?.({ step, totalSteps }, trial);
    reported = step;
  };
  for (;;) {
    const round = await planner.call("nextRound", id);
    if (round.steps.length === 0) break;
    totalSteps = round.steps.reduce((sum, steps) => sum + steps, step + round.laterSteps);
    const draft = onDraft && planner.call("draft", id).then((file) => file && onDraft(file));
    const train = async (trainer: Channel, trial: number) => {
      signal.throwIfAborted();
      const plan = await planner.call("training", id, trial);
      return trainTrial(trainer, plan, round.steps[trial] as number, advance);
    };
    const absorb = (trial: number, file: string) => planner.call("absorb", id, trial, file);
    const onPool = async (_: number, trial: number) =>
      absorb(trial, await withWorker((trainer) => train(trainer, trial)));
    const inTurn = async () => {
      for (const trial of round.steps.keys()) await absorb(trial, await train(planner, trial));
    };
    await Promise.all([draft, ...(planner.isWorker ? round.steps.map(onPool) : [inTurn()])]);
  }
  for (;;) {
    const found = await planner.call("finishSearch", id);
    if (found !== undefined) return found;
  }
}

/** Gives the trained model's file. `advance` is told `steps` in all, and first 0 of them. */
async function trainTrial(
  trainer: Channel,
  plan: Plan,
  steps: number,
  advance: (steps: number, trial: Progress) => void,
) {
  const [job, budget] = [freshId(), trainer.budget(INTERVAL)];
  try {
    let snapshot = trainer.handOver("run", { job, plan, advance: { to: 0, budget } });
    for (let counted = 0; ; snapshot = trainer.call("run", { job, advance: { to: Infinity, budget } })) {
      const { progress, runs } = (await snapshot) as Snapshot;
      const share = progress.done ? steps : Math.floor((steps * progress.step) / progress.totalSteps);
      advance(share - counted, progress);
      counted = share;
      if (runs[0]) return runs[0].model.file;
    }
  } finally {
    trainer.call("run", { job }).catch(() => {});
  }
}

export const chooseOptionsNow = (_: Packed, given: Options) => given;
