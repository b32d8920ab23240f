// Paces a job for a reader. The pace decides how many steps run, never what they compute.

import type { Job } from "../../training/job.js";
import type { Advance, Snapshot } from "../../training/runner.js";
import { prefersStill } from "./host.js";

/** How long a watched run takes, in milliseconds. */
const DURATION = 8000;
/** The steps grow exponentially in time, by e to this power. The components part in the first few. */
const GROWTH = 6;
/** The longest that printing waits for a fit, in milliseconds. */
const PRINT_BUDGET = 1000;
/** For a reader who wants no motion, a picture stands this long while the run goes on, in milliseconds. */
const STILL = 1000;
/** The worker's turn for one job, in milliseconds. */
export const BUDGET = 50;

/** The share of the steps that are done when this share of the time has passed, and the inverse. */
export const stepsAt = (time: number): number => Math.expm1(GROWTH * time) / Math.expm1(GROWTH);
const timeAt = (steps: number) => Math.log1p(steps * Math.expm1(GROWTH)) / GROWTH;

const isFinished = ({ progress, hasArrived }: Snapshot): boolean => progress.done && hasArrived;

export interface PlaybackListener {
  isInstant(): boolean;
  /** The snapshot has changed. */
  show(): void;
  fail(error: unknown): void;
}

export class Playback {
  /** Raised by every command, so that the loop of an earlier one stops. */
  #turn = 0;
  #isPlaying = false;
  #isSeeking = false;
  #isStopped = false;
  /** The step that the last seek asked for. */
  #wanted: number | undefined;

  constructor(
    readonly job: Job,
    public snapshot: Snapshot,
    readonly listener: PlaybackListener,
  ) {}

  /** The step that is shown, or is about to be. */
  get step(): number {
    return Math.min(this.#wanted ?? this.snapshot.progress.step, this.snapshot.progress.totalSteps);
  }

  get isFinished(): boolean {
    return this.#wanted === undefined && isFinished(this.snapshot);
  }

  /** The runs as they stand or, for paper, as they will end. */
  runsNow(shouldFinish: boolean): Snapshot["runs"] {
    return ((shouldFinish && !this.isFinished && this.job.finishNow(PRINT_BUDGET)) || this.snapshot).runs;
  }

  play(): void {
    if (this.#isPlaying || this.#isSeeking || this.isFinished) return;
    this.#isPlaying = true;
    this.#play(++this.#turn).catch((error) => this.#fail(error));
  }

  rest(): void {
    if (this.#isPlaying) this.#turn++;
    this.#isPlaying = false;
  }

  /** Goes to a step, forward or back. While a hand drags the timeline, only its latest position counts. */
  seek(step: number): void {
    this.rest();
    this.#wanted = step;
    if (this.#isSeeking) return;
    this.#isSeeking = true;
    this.#seek(this.#turn).catch((error) => this.#fail(error));
  }

  stop(): void {
    this.#turn++;
    this.#isStopped = true;
    this.job.stop();
  }

  async #play(turn: number): Promise<void> {
    const { step, totalSteps } = this.snapshot.progress;
    let [time, before] = [timeAt(step / totalSteps), performance.now()];
    let shownAt = before;
    let queued: Promise<Snapshot | undefined> | undefined;
    while (!isFinished(this.snapshot)) {
      const isInstant = this.listener.isInstant();
      // A worker that has fallen behind the pace does not wait for a frame.
      if (!isInstant && this.snapshot.hasArrived) await new Promise(requestAnimationFrame);
      if (turn !== this.#turn) return;
      const now = performance.now();
      // After a stall the run goes on from where it was, rather than jump.
      [time, before] = [time + Math.min(now - before, 250) / DURATION, now];
      const to = isInstant || time >= 1 ? Infinity : Math.ceil(stepsAt(time) * totalSteps);
      if (to <= this.snapshot.progress.step && this.snapshot.hasArrived) continue;
      const stretch = () => this.#advance({ to, budget: BUDGET }, turn);
      const asked = queued ?? stretch();
      // A worker that is behind gets its next stretch too, and so goes on while the page draws.
      queued = this.snapshot.hasArrived ? undefined : stretch();
      // If the loop ends first, nobody waits for that one.
      queued?.catch(() => {});
      const snapshot = await asked;
      if (!snapshot) return;
      this.#isPlaying = !isFinished(snapshot);
      if (this.#isPlaying && isInstant && prefersStill() && now < shownAt + STILL) continue;
      shownAt = now;
      this.#show(snapshot);
    }
  }

  async #seek(turn: number): Promise<void> {
    for (let isThere = false; !isThere; ) {
      const to = this.#wanted ?? 0;
      const snapshot = await this.#advance({ to, budget: BUDGET, rewinds: true }, turn);
      if (!snapshot) return;
      isThere = snapshot.hasArrived && this.#wanted === to;
      if (isThere) [this.#wanted, this.#isSeeking] = [undefined, false];
      this.#show(snapshot);
    }
  }

  async #advance(advance: Advance, turn: number): Promise<Snapshot | undefined> {
    const snapshot = await this.job.advance(advance);
    return turn === this.#turn ? snapshot : undefined;
  }

  #show(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.listener.show();
  }

  #fail(error: unknown): void {
    if (!this.#isStopped) this.listener.fail(error);
  }
}
