// The training loop. It runs in the worker or, where there is none, on the main thread.

import { type Packed, toPoints, valueCount } from "../engine/packed.js";
import {
  type Method,
  type Networks,
  OpenTrainer,
  type Options,
  type Progress,
  Trainers,
  using,
} from "../engine/wasm.js";

/** A page asks at most this many stretches ahead of what it shows. */
const AHEAD = 2;
/** A trainer's copy has all its data, so none is kept with more numbers than these. */
const MOST_COPIED = 1_000_000;

/** Some runs on the same data, which advance together. The first is the main one. */
export interface Plan {
  data: Packed;
  /** Points that no run trains on, for the held-out loss. */
  fresh?: Packed;
  runs: Options[];
  /** The methods that train beside the main run, and are no mixtures. */
  rivals?: Method[];
  /** A search's trial has no history and no notices, and reports its model only at its end. */
  kind: "watched" | "trial";
  /** Whether the main run learns only the means, under one σ that falls. */
  isAnnealed?: boolean;
}

export interface Advance {
  /** The main run's step to stop at. */
  to: number;
  /** How long to work before reporting, in milliseconds. */
  budget: number;
  /** Whether to go back if the run is already past `to`. A seed fixes the run, so it can always start over. */
  rewinds?: boolean;
}

export interface Snapshot {
  progress: Progress;
  /** Whether every run is where it was asked to be. */
  hasArrived: boolean;
  networks: Networks;
}

/** A request with a plan starts the job, and one without `advance` ends it. */
export interface JobRequest {
  job: number;
  plan?: Plan;
  advance?: Advance;
}

export const stopped = (): Error =>
  Object.assign(new Error("This run has been stopped."), { code: "stopped" });

/** One job's trainers. */
class JobTrainers {
  #trainers: Trainers | undefined;
  /** Copies from before the last few stretches, the newest first. A page that has paused shows one of those steps. */
  #earlier: Trainers[] = [];

  constructor(readonly plan: Plan) {}

  advance({ to, budget, rewinds }: Advance): Snapshot {
    while (rewinds && this.#trainers && this.#trainers.step > to) {
      this.#trainers.free();
      this.#trainers = this.#earlier.shift();
    }
    const trainers = this.#trainers ?? this.#start();
    const { data, kind, runs, rivals = [] } = this.plan;
    if (kind === "watched" && !rewinds && valueCount(data) <= MOST_COPIED) {
      this.#earlier.unshift(trainers.copy());
      for (const old of this.#earlier.splice(AHEAD)) old.free();
    }
    const hasArrived = trainers.advance(to, budget);
    const progress = trainers.progress(0);
    const keptRun = (_: Options, i: number) => {
      const { totalSteps, validationLoss } = trainers.progress(i);
      return {
        model: trainers.model(i),
        history: trainers.history(i),
        totalSteps,
        heldOutLoss: validationLoss,
      };
    };
    const networks = {
      runs: kind === "watched" || progress.done ? runs.map(keptRun) : [],
      rivals: rivals.map((method, i) => ({ method, weights: trainers.rivalWeights(i) })),
    };
    return { progress, hasArrived, networks };
  }

  free(): void {
    for (const trainers of [this.#trainers, ...this.#earlier]) trainers?.free();
  }

  #start(): Trainers {
    const { data, fresh, kind, runs, rivals = [], isAnnealed } = this.plan;
    this.#trainers = new Trainers();
    for (const [i, options] of runs.entries()) {
      const points = toPoints(data);
      const trainer =
        kind === "trial"
          ? OpenTrainer.trial(points, options)
          : OpenTrainer.watched(points, options, fresh && toPoints(fresh));
      if (isAnnealed && i === 0) trainer.anneal();
      this.#trainers.add(trainer);
    }
    for (const method of rivals) this.#trainers.addRival(toPoints(data), method, runs[0] as Options);
    return this.#trainers;
  }
}

export class Runner {
  #jobs = new Map<number, JobTrainers>();

  handle({ job: id, plan, advance }: JobRequest): Snapshot | undefined {
    if (plan || !advance) this.#end(id);
    if (plan) this.#jobs.set(id, new JobTrainers(plan));
    try {
      return advance && this.#jobs.get(id)?.advance(advance);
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
    this.#jobs.get(id)?.free();
    this.#jobs.delete(id);
  }
}

/** Trains a plan on this thread, for when the page cannot wait for a worker. */
export const trainNow = (plan: Plan, advance: Advance): Snapshot =>
  using(new JobTrainers(plan), (training) => training.advance(advance));
