// Runs a fit's trials. One worker holds the data, and Rust decides there what is next. Those of the pool do the training.

import type { Frame } from "../engine/columns.js";
import type { Packed } from "../engine/packed.js";
import type { Kept, Options, PredictorOptions, Progress } from "../engine/wasm.js";
import { Channel, sharedChannel } from "./channel.js";
import { freshId } from "./job.js";
import { withWorker } from "./pool.js";
import { type Plan, type Snapshot, trainNow } from "./runner.js";
import { Service } from "./service.js";

/** How often a trial reports, and how often the last steps do, in milliseconds. */
const TRIAL_INTERVAL = 60;
const LAST_INTERVAL = 30;

/** Where a fit of a table stands. The total only ever shrinks, as candidates are dropped. */
export interface TableProgress {
  step: number;
  totalSteps: number;
}

export interface Watcher<Report = Progress> {
  onProgress?(progress: Report): void;
  /** Gets the file of a rough predictor after each round. */
  onDraft?(file: string): void;
  signal?: AbortSignal;
}

export const fitModel = (data: Packed, given: Options, watcher: Watcher) =>
  onSharedWorker("searchForModel", data, given, watcher) as Promise<Kept>;

/** What a quick search finds for a figure, with the options that are given. */
export const chooseOptions = async (data: Packed, given: Options): Promise<Options> =>
  JSON.parse((await onSharedWorker("searchForOptions", data, given, {})) as string);

/** The same on this thread, for when the page cannot wait for a worker. */
export function chooseOptionsNow(data: Packed, given: Options): Options {
  const service = new Service(() => {});
  service.searchForOptions(0, data, given);
  for (let round = service.nextRound(0, 0); !round.isDone; round = service.nextRound(0, 0))
    for (let index = 0; index < round.trials; index++)
      service.absorb(
        0,
        index,
        modelOf(trainNow(service.trial(0, index), { to: Infinity, budget: Infinity })),
      );
  return JSON.parse(service.result(0) as string);
}

/** Gives the predictor's file. A table may be large, so it has a worker of its own, which ends with the fit. */
export function stack(
  frame: Frame,
  options: PredictorOptions,
  watcher: Watcher<TableProgress>,
): Promise<string> {
  const onProgress = ({ step, totalSteps }: Progress) => watcher.onProgress?.({ step, totalSteps });
  return untilAborted({ ...watcher, onProgress }, async (watcher) => {
    const planner = await Channel.open();
    const id = freshId();
    const close = () => planner.close(watcher.signal.reason);
    if (watcher.signal.aborted) close();
    watcher.signal.addEventListener("abort", close);
    const { columns, lines, notices, hasDecimalCommas } = frame;
    for (const column of columns) await planner.call("addColumn", column);
    await planner.call("searchForPredictor", id, options, { lines, notices, hasDecimalCommas });
    return (await run(planner, id, watcher)) as string;
  });
}

async function onSharedWorker(
  start: "searchForModel" | "searchForOptions",
  data: Packed,
  given: Options,
  watcher: Watcher,
) {
  const planner = await sharedChannel();
  const id = freshId();
  try {
    await planner.call(start, id, data, given);
    return await untilAborted(watcher, (watcher) => run(planner, id, watcher));
  } finally {
    planner.call("endSearch", id).catch(() => {});
  }
}

type Abortable = Watcher & { signal: AbortSignal };

/** It rejects as soon as the watcher aborts. The signal that `work` gets is also aborted once that has ended. */
async function untilAborted<T>(watcher: Watcher, work: (watcher: Abortable) => Promise<T>): Promise<T> {
  const ending = new AbortController();
  const { signal } = watcher;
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

const modelOf = ({ networks }: Snapshot) => networks.runs[0]?.model as Kept;

/** Does as the planner says, and gives its result. */
async function run(planner: Channel, id: number, { onProgress, onDraft, signal }: Abortable) {
  const report = (progress: Progress | null | undefined) => {
    signal.throwIfAborted();
    if (progress) onProgress?.(progress);
  };
  const train = async (trainer: Channel, index: number) => {
    signal.throwIfAborted();
    const count = (progress: Progress) => planner.call("count", id, index, progress).then(report);
    return trainTrial(trainer, await planner.call("trial", id, index), count);
  };
  const onPool = async (index: number) =>
    planner.call("absorb", id, index, await withWorker((trainer) => train(trainer, index)));
  const inTurn = async (indices: number[]) => {
    for (const index of indices) await planner.call("absorb", id, index, await train(planner, index));
  };
  for (;;) {
    const { trials, progress, isDone } = await planner.call("nextRound", id, planner.budget(LAST_INTERVAL));
    report(progress);
    signal.throwIfAborted();
    if (isDone) return planner.call("result", id);
    const indices = Array.from({ length: trials }, (_, index) => index);
    const draft = trials > 0 && onDraft && planner.call("draft", id).then((file) => file && onDraft(file));
    await Promise.all([draft, ...(planner.isWorker ? indices.map(onPool) : [inTurn(indices)])]);
  }
}

/** `count` is told where the trial stands, first before any training. The training goes on meanwhile. */
async function trainTrial(
  trainer: Channel,
  plan: Plan,
  count: (progress: Progress) => Promise<void>,
): Promise<Kept> {
  const job = freshId();
  const budget = trainer.budget(TRIAL_INTERVAL);
  try {
    let snapshot = (await trainer.handOver("run", { job, plan, advance: { to: 0, budget } })) as Snapshot;
    while (!snapshot.progress.done) {
      const counted = count(snapshot.progress);
      const [next] = await Promise.all([
        trainer.call("run", { job, advance: { to: Infinity, budget } }),
        counted,
      ]);
      snapshot = next as Snapshot;
    }
    await count(snapshot.progress);
    return modelOf(snapshot);
  } finally {
    trainer.call("run", { job }).catch(() => {});
  }
}
