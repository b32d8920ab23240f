// The training loop. It runs in the worker or, where there is none, on the main thread.

import { type Kept, keep } from "../engine/kept.js";
import { type Packed, toPoints } from "../engine/packed.js";
import { type Options, type Progress, Run } from "../engine/wasm.js";

/** Some runs on the same data, which advance together. The first is the main one. */
export interface Plan {
  data: Packed;
  /** Points that no run trains on, for the held-out loss. */
  fresh?: Packed;
  runs: Options[];
  /** Only a watched run reports its model before its end. A search's trial has no history and no notices. */
  kind: "watched" | "fit" | "trial";
}

export interface Advance {
  /** The main run's step to stop at. */
  to: number;
  /** How long to work before reporting, in milliseconds. */
  budget: number;
  /** Whether to start over if the run is already past `to`. A seed fixes the run, so that goes back in time. */
  rewinds?: boolean;
}

export interface Snapshot {
  progress: Progress;
  /** Whether every run is where it was asked to be. */
  hasArrived: boolean;
  runs: { model: Kept; history: Float64Array; totalSteps: number; heldOutLoss?: number }[];
}

/** A request with a plan starts the job, and one without `advance` ends it. */
export interface Request {
  job: number;
  plan?: Plan;
  advance?: Advance;
}

export const stopped = (): Error =>
  Object.assign(new Error("This run has been stopped."), { code: "stopped" });

export class Runner {
  #jobs = new Map<number, { plan: Plan; runs: Run[] }>();

  handle({ job: id, plan, advance }: Request): Snapshot | undefined {
    if (plan || !advance) this.#end(id);
    if (plan) this.#jobs.set(id, { plan, runs: [] });
    const job = this.#jobs.get(id);
    if (!job || !advance) return undefined;
    try {
      const [main] = job.runs;
      if (!main || (advance.rewinds && main.step(0).step > advance.to)) {
        for (const run of job.runs.splice(0)) run.free();
        for (const options of job.plan.runs) job.runs.push(start(job.plan, options));
      }
      return work(job.runs, advance, job.plan.kind);
    } catch (error) {
      // After a trap a run can no longer be freed.
      if (error instanceof WebAssembly.RuntimeError) this.#jobs.delete(id);
      this.#end(id);
      throw error;
    }
  }

  close(): void {
    for (const id of this.#jobs.keys()) this.#end(id);
  }

  #end(id: number): void {
    for (const run of this.#jobs.get(id)?.runs ?? []) run.free();
    this.#jobs.delete(id);
  }
}

function start({ data, fresh, kind }: Plan, options: Options): Run {
  if (kind === "trial") return Run.trial(toPoints(data), options);
  return Run.plain(toPoints(data), options, fresh && toPoints(fresh));
}

function work(runs: Run[], { to, budget }: Advance, kind: Plan["kind"]): Snapshot {
  const deadline = performance.now() + budget;
  const all = runs.map((run) => run.step(0));
  const share = to / (all[0] as Progress).totalSteps;
  const remaining = ({ done, step, totalSteps }: Progress) =>
    done ? 0 : Math.round(share * totalSteps) - step;
  // A step may take microseconds or seconds, so the stride is tuned to take a millisecond or two.
  let stride = 1;
  do {
    const before = performance.now();
    runs.forEach((run, i) => {
      all[i] = run.step(Math.max(0, Math.min(stride, remaining(all[i] as Progress))));
    });
    stride = performance.now() - before < 1 ? 2 * stride : Math.ceil(stride / 2);
  } while (all.some((progress) => remaining(progress) > 0) && performance.now() < deadline);

  const progress = all[0] as Progress;
  return {
    progress,
    hasArrived: all.every((progress) => remaining(progress) <= 0),
    runs: !(kind === "watched" || progress.done)
      ? []
      : runs.map((run, i) => ({
          model: keep(run.model()),
          history: run.history(),
          totalSteps: all[i]?.totalSteps ?? 0,
          heldOutLoss: all[i]?.validationLoss,
        })),
  };
}
