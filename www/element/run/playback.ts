// Paces a job for a reader. The pace decides how many steps run, never what they compute.

import { Job } from "../../training/job.js";
import type { Plan, Snapshot } from "../../training/runner.js";
import { frameForMotion } from "./frames.js";
import { prefersStill } from "./host.js";

/** How long a watched run takes, in milliseconds. */
const DURATION = 8000;
/** The steps grow exponentially in time, by e to this power. The components part in the first few. */
const GROWTH = 6;
/** For a reader who wants no motion, a picture stands this long while the run goes on, in milliseconds. */
const STILL = 1000;
/** No frame counts for more milliseconds, so after a stall the run goes on from where it was, rather than jump. */
const LONGEST_FRAME = 250;
/** The worker's turn for one job, in milliseconds. */
export const BUDGET = 50;
/** A refit shows nothing for this long, so that a quick one never flickers through its early steps. */
const REFIT_BUDGET = 120;

/** The share of the steps that are done when this share of the time has passed, and the inverse. σ falls evenly. */
export const stepsAt = ({ isAnnealed }: Plan, time: number): number =>
  isAnnealed ? time : Math.expm1(GROWTH * time) / Math.expm1(GROWTH);
const timeAt = ({ isAnnealed }: Plan, steps: number) =>
  isAnnealed ? steps : Math.log1p(steps * Math.expm1(GROWTH)) / GROWTH;

const isFinished = ({ progress, hasArrived }: Snapshot): boolean => progress.done && hasArrived;

export interface PlaybackListener {
  isInstant(): boolean;
  /** The snapshot has changed. */
  show(): void;
  fail(error: unknown): void;
}

export class Playback {
  /** Ends the command that is under way, which plays or seeks. */
  #command: AbortController | undefined;
  /** The step that a seek is on its way to. */
  #wanted: number | undefined;
  readonly #job: Job;
  readonly #listener: PlaybackListener;

  /** It is given back after the worker's first turn, and goes on to a finite `step` by itself. */
  static async start(plan: Plan, step: number, listener: PlaybackListener): Promise<Playback> {
    const job = new Job(plan);
    const snapshot = await job.advance({ to: step, budget: step < Infinity ? BUDGET : REFIT_BUDGET });
    const playback = new Playback(job, snapshot, listener);
    if (!snapshot.hasArrived && step < Infinity) playback.seek(step);
    return playback;
  }

  private constructor(
    job: Job,
    public snapshot: Snapshot,
    listener: PlaybackListener,
  ) {
    this.#job = job;
    this.#listener = listener;
  }

  get plan(): Plan {
    return this.#job.plan;
  }

  get hasFailed(): boolean {
    return this.#job.hasFailed;
  }

  /** The step that is shown, or is about to be. */
  get step(): number {
    return Math.min(this.#wanted ?? this.snapshot.progress.step, this.snapshot.progress.totalSteps);
  }

  get isSeeking(): boolean {
    return this.#wanted !== undefined;
  }

  get isFinished(): boolean {
    return this.#wanted === undefined && isFinished(this.snapshot);
  }

  play(): void {
    if (!this.#command && !this.isFinished) this.#begin((signal) => this.#play(signal));
  }

  /** Stops playing. A seek goes on to its step. */
  rest(): void {
    if (this.#wanted === undefined) this.#end();
  }

  /** Goes to a step, forward or back. While a hand drags the timeline, only its latest position counts. */
  seek(step: number): void {
    const { isSeeking } = this;
    this.#wanted = step;
    if (!isSeeking) this.#begin((signal) => this.#seek(signal));
  }

  stop(): void {
    this.#end();
    this.#job.stop();
  }

  #begin(command: (signal: AbortSignal) => Promise<void>): void {
    this.#end();
    this.#command = new AbortController();
    const { signal } = this.#command;
    command(signal).catch((error) => signal.aborted || this.#listener.fail(error));
  }

  #end(): void {
    this.#command?.abort();
    this.#command = undefined;
  }

  async #play(signal: AbortSignal): Promise<void> {
    const { step, totalSteps } = this.snapshot.progress;
    let time = timeAt(this.plan, step / totalSteps);
    let before = performance.now();
    let shownAt = before;
    let queued: Promise<Snapshot> | undefined;
    while (!signal.aborted) {
      const isInstant = this.#listener.isInstant();
      // A worker that has fallen behind the pace does not wait for a frame.
      if (!isInstant && this.snapshot.hasArrived) await frameForMotion();
      signal.throwIfAborted();
      const now = performance.now();
      time += Math.min(now - before, LONGEST_FRAME) / DURATION;
      before = now;
      const to = isInstant || time >= 1 ? Infinity : Math.ceil(stepsAt(this.plan, time) * totalSteps);
      if (to <= this.snapshot.progress.step && this.snapshot.hasArrived) continue;
      const stretch = () => this.#job.advance({ to, budget: BUDGET });
      const asked = queued ?? stretch();
      // A worker that is behind gets its next stretch too, and so goes on while the page draws.
      queued = this.snapshot.hasArrived ? undefined : stretch();
      // If the loop ends first, nobody waits for that one.
      queued?.catch(() => {});
      const snapshot = await asked;
      signal.throwIfAborted();
      if (isFinished(snapshot)) this.#end();
      else if (isInstant && prefersStill() && now < shownAt + STILL) continue;
      shownAt = now;
      this.#show(snapshot);
    }
  }

  async #seek(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const to = this.#wanted ?? 0;
      const snapshot = await this.#job.advance({ to, budget: BUDGET, rewinds: true });
      signal.throwIfAborted();
      const shown = this.snapshot.progress.step;
      if (snapshot.hasArrived && this.#wanted === to) {
        this.#wanted = undefined;
        this.#end();
      } else if (to >= shown && snapshot.progress.step < shown) {
        // The worker was ahead, and has had to start over. On the way forward the picture never goes back.
        continue;
      }
      this.#show(snapshot);
    }
  }

  #show(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.#listener.show();
  }
}
