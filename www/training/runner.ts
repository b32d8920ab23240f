// The training loop. It runs in the worker or, where there is none, on the main thread.

import { type Kept, keep } from "../engine/kept.js";
import { type Packed, toPoints } from "../engine/packed.js";
import { type Method, type Options, type Progress, RivalRun, Run } from "../engine/wasm.js";

/** Some runs on the same data, which advance together. The first is the main one. */
export interface Plan {
  data: Packed;
  /** Points that no run trains on, for the held-out loss. */
  fresh?: Packed;
  runs: Options[];
  /** The methods that train beside the main run, and are no mixtures. */
  rivals?: Method[];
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
  runs: {
    model: Kept;
    history: Float64Array;
    totalSteps: number;
    heldOutLoss?: number;
    /** The weights of the main run's rivals. */
    rivals?: [Method, Float32Array][];
  }[];
}

/** A request with a plan starts the job, and one without `advance` ends it. */
export interface Request {
  job: number;
  plan?: Plan;
  advance?: Advance;
}

export const stopped = (): Error =>
  Object.assign(new Error("This run has been stopped."), { code: "stopped" });

interface Work {
  plan: Plan;
  runs: Run[];
  rivals: Map<Method, RivalRun>;
  /** The share of its steps that each has made. */
  share: number;
}

export class Runner {
  #jobs = new Map<number, Work>();

  handle({ job: id, plan, advance }: Request): Snapshot | undefined {
    if (plan || !advance) this.#end(id);
    if (plan) this.#jobs.set(id, { plan, runs: [], rivals: new Map(), share: 0 });
    const job = this.#jobs.get(id);
    if (!job || !advance) return undefined;
    try {
      const [main] = job.runs;
      if (!main || (advance.rewinds && job.share > advance.to / main.step(0).totalSteps)) restart(job);
      return work(job, advance);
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
    const job = this.#jobs.get(id);
    if (job) free(job);
    this.#jobs.delete(id);
  }
}

/** Trains a plan on this thread for at most `budget` milliseconds, for when the page cannot wait for a worker. */
export function trainNow(plan: Plan, budget: number): Snapshot {
  const runner = new Runner();
  const snapshot = runner.handle({ job: 0, plan, advance: { to: Infinity, budget } });
  runner.close();
  return snapshot as Snapshot;
}

function free({ runs, rivals }: Work): void {
  for (const run of [...runs.splice(0), ...rivals.values()]) run.free();
  rivals.clear();
}

function restart(job: Work): void {
  const { data, fresh, kind, runs, rivals = [] } = job.plan;
  free(job);
  job.share = 0;
  for (const options of runs) {
    const points = toPoints(data);
    job.runs.push(
      kind === "trial" ? Run.trial(points, options) : Run.plain(points, options, fresh && toPoints(fresh)),
    );
  }
  for (const method of rivals)
    job.rivals.set(method, new RivalRun(toPoints(data), method, runs[0] as Options));
}

function work(job: Work, { to, budget }: Advance): Snapshot {
  const deadline = performance.now() + budget;
  let all = job.runs.map((run) => run.step(0));
  const { totalSteps } = all[0] as Progress;
  const goal = Math.min(to / totalSteps, 1);
  // A step may take microseconds or seconds, so the stride is tuned to take a millisecond or two.
  let stride = 1 / totalSteps;
  do {
    const before = performance.now();
    job.share = Math.max(job.share, Math.min(job.share + stride, goal));
    const due = ({ step, totalSteps }: Progress) => Math.round(job.share * totalSteps) - step;
    all = job.runs.map((run, i) => run.step(due(all[i] as Progress)));
    for (const rival of job.rivals.values()) rival.advance(job.share);
    stride = performance.now() - before < 1 ? 2 * stride : Math.max(stride / 2, 1 / totalSteps);
  } while (job.share < goal && performance.now() < deadline);

  const progress = all[0] as Progress;
  const report = (run: Run, i: number) => ({
    model: keep(run.model()),
    history: run.history(),
    totalSteps: all[i]?.totalSteps ?? 0,
    heldOutLoss: all[i]?.validationLoss,
    rivals:
      i === 0
        ? [...job.rivals].map(([method, rival]): [Method, Float32Array] => [method, rival.weights()])
        : [],
  });
  const isReported = job.plan.kind === "watched" || progress.done;
  return { progress, hasArrived: job.share >= goal, runs: isReported ? job.runs.map(report) : [] };
}
