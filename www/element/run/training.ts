// Networks that train in a worker while the reader watches.

import type { Kept } from "../../engine/kept.js";
import type { Notice, Status } from "../../engine/types.js";
import { Model } from "../../library/model.js";
import { Job } from "../../training/job.js";
import type { Plan } from "../../training/runner.js";
import type { Intent } from "./intent.js";
import { BUDGET, Playback, type PlaybackListener } from "./playback.js";
import type { Networks, Run } from "./run.js";

/** A refit shows nothing for this long, so that a quick one never flickers through its early steps. */
const REFIT_BUDGET = 120;

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export const divergenceOf = ({ notices }: Run): Notice | undefined =>
  notices.find(({ code }) => code === "diverged");

interface Start {
  plan: Omit<Plan, "kind">;
  /** The run that the new one replaces. */
  old: Run;
  intent: Intent;
  /** The step that the reader has asked for, if any, and else the one that the attributes name. */
  pendingStep: number | undefined;
  atStep: number;
}

/** So that the property `model` gives the same object until the weights change. */
const models = new WeakMap<Kept, Model>();

export class TrainingRun implements Run {
  /** There is no new run if the old one already has this plan, or once `signal` is aborted. */
  static async start(
    { plan, old, intent, pendingStep, atStep }: Start,
    listener: PlaybackListener,
    signal: AbortSignal,
  ): Promise<TrainingRun | undefined> {
    const before = old instanceof TrainingRun ? old.playback.job : undefined;
    const hasSameMain = before?.plan.data === plan.data && isSame(before.plan.runs[0], plan.runs[0]);
    const hasSameOthers = isSame([before?.plan.runs, before?.plan.rivals], [plan.runs, plan.rivals]);
    if (hasSameMain && hasSameOthers && !before.hasFailed) return undefined;
    old.setPlaying?.(false);
    const job = new Job({ kind: "watched", ...plan });
    const goesToEnd = listener.isInstant() && intent.shouldRun && pendingStep === undefined;
    // If only the networks beside the main one have changed, they all catch up with where it was.
    const to = goesToEnd ? Infinity : (pendingStep ?? (hasSameMain ? old.step : undefined) ?? atStep);
    const snapshot = await job.advance({ to, budget: goesToEnd ? REFIT_BUDGET : BUDGET });
    if (signal.aborted) return void job.stop();
    const playback = new Playback(job, snapshot, listener);
    if (!snapshot.hasArrived && !goesToEnd) playback.seek(to);
    return new TrainingRun(playback, intent);
  }

  private constructor(
    readonly playback: Playback,
    readonly intent: Intent,
  ) {}

  get networks() {
    return this.playback.snapshot.runs;
  }

  get plan() {
    return this.playback.job.plan;
  }

  get model(): Model | null {
    const kept = this.networks[0]?.model;
    if (kept && !models.has(kept)) models.set(kept, Model.of({ ...kept }));
    return (kept && models.get(kept)) ?? null;
  }

  get options() {
    return this.networks[0]?.model.options;
  }

  get notices() {
    return this.networks[0]?.model.notices ?? [];
  }

  get status(): Status {
    if (this.hasEnded) return divergenceOf(this) ? "error" : "done";
    return this.intent.shouldRun ? "training" : "paused";
  }

  get step() {
    return this.playback.step;
  }

  get progress() {
    return this.playback.snapshot.progress;
  }

  get hasEnded() {
    return this.playback.isFinished;
  }

  /** On paper it is finished, unless it was paused on purpose. */
  toPrint(isPrinting: boolean): Networks {
    return this.playback.runsNow(isPrinting && this.intent.mode !== "paused");
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying) this.playback.play();
    else this.playback.rest();
  }

  seek(step: number): void {
    this.playback.seek(step);
  }

  stop(): void {
    this.playback.stop();
  }
}
