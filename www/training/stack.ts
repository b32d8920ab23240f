// Runs a fit of a table. One worker holds the table and plans the rounds, and the others train.

import type { Frame } from "../engine/columns.js";
import type { PredictorOptions } from "../engine/wasm.js";
import { Channel } from "./channel.js";
import type { Plan, Snapshot } from "./runner.js";

const MOST_WORKERS = 8;
/** How often a training reports, in milliseconds. */
const INTERVAL = 60;

/** Where a fit of a table stands. The total only ever shrinks, as recipes are dropped. */
export interface TableProgress {
  step: number;
  totalSteps: number;
}

export interface Watcher {
  onProgress(progress: TableProgress): void;
  /** Gets the file of a rough predictor after each round. */
  onDraft?(file: string): void;
  signal?: AbortSignal;
}

/** Gives the predictor's file. */
export async function stack(frame: Frame, options: PredictorOptions, watcher: Watcher): Promise<string> {
  const ending = new AbortController();
  const open = async () => {
    const channel = await Channel.open();
    if (ending.signal.aborted) channel.close();
    ending.signal.addEventListener("abort", () => channel.close());
    return channel;
  };
  const { signal } = watcher;
  const aborted = new Promise<never>((_, reject) =>
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: ending.signal }),
  );
  try {
    signal?.throwIfAborted();
    return await Promise.race([aborted, run(frame, options, watcher, open)]);
  } finally {
    ending.abort();
  }
}

async function run(frame: Frame, options: PredictorOptions, watcher: Watcher, open: () => Promise<Channel>) {
  const planner = await open();
  const count = planner.isWorker ? Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) : 0;
  const trainers = count > 0 ? Array.from({ length: count }, open) : [planner];
  for (const column of frame.columns) await planner.call("addColumn", column);
  await planner.call("startFit", options, { lines: frame.lines, notices: frame.notices });

  let [step, totalSteps] = [0, 0];
  const advance = (steps: number) => {
    step += steps;
    watcher.onProgress({ step, totalSteps });
  };
  for (
    let round = await planner.call("nextRound");
    round.steps.length > 0;
    round = await planner.call("nextRound")
  ) {
    // The assessment counts as the last step.
    totalSteps = round.steps.reduce((sum, steps) => sum + steps, step + round.laterSteps + 1);
    advance(0);
    const draft = watcher.onDraft && planner.call("draft").then((file) => file && watcher.onDraft?.(file));
    const tasks = round.steps.entries();
    const work = async (trainer: Channel) => {
      for (const [task, steps] of tasks) {
        const file = await train(trainer, await planner.call("training", task), steps, advance);
        await planner.call("absorb", task, file);
      }
    };
    await Promise.all([draft, ...trainers.map(async (trainer) => work(await trainer))]);
  }
  totalSteps = step + 1;
  let file: string | undefined;
  while (file === undefined) file = await planner.call("assess");
  advance(1);
  return file;
}

/** Trains one network, and gives its file. `advance` is told `steps` in all. */
async function train(trainer: Channel, plan: Plan, steps: number, advance: (steps: number) => void) {
  const stretch = { job: 0, advance: { to: Infinity, budget: trainer.budget(INTERVAL) } };
  for (let [counted, isFirst] = [0, true]; ; isFirst = false) {
    const { progress, runs } = (await trainer.handOver("run", {
      ...stretch,
      plan: isFirst ? plan : undefined,
    })) as Snapshot;
    const share = progress.done ? steps : Math.floor((steps * progress.step) / progress.totalSteps);
    advance(share - counted);
    counted = share;
    if (runs[0]) return runs[0].model.file;
  }
}
