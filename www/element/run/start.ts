// Starting the runs that some settings ask for, in place of those that were going.

import { init } from "../../engine/load.js";
import type { Packed } from "../../engine/packed.js";
import type { Options } from "../../engine/wasm.js";
import { Job } from "../../training/job.js";
import { childrenParsed, startingDelay } from "./host.js";
import type { Intent } from "./intent.js";
import { type Audience, BUDGET, Playback } from "./playback.js";

/** A refit shows nothing for this long, so that a quick one never flickers through its early steps. */
const REFIT_BUDGET = 120;

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Waits for a new figure's turn: until its children are there, and those in view have gone first. */
export async function turnToStart(
  host: HTMLElement,
  intent: Intent,
  needNotWait: () => boolean,
): Promise<void> {
  // If this fails, the update says why.
  await init().catch(() => {});
  if (needNotWait()) return;
  await childrenParsed(host);
  await intent.wait(intent.wish === "asked" ? 0 : startingDelay(host));
}

interface Start {
  plan: { data: Packed; fresh?: Packed; runs: Options[] };
  old: Playback | undefined;
  /** The step that the reader has asked for, if any, and else the one that the attributes name. */
  pendingStep: number | undefined;
  atStep: number;
  goesToEnd: boolean;
}

/** There is no new playback if the old one already has these runs, or once `signal` is aborted. */
export async function start(
  { plan, old, pendingStep, atStep, goesToEnd }: Start,
  audience: Audience,
  signal: AbortSignal,
): Promise<Playback | undefined> {
  const same =
    old?.job.plan.data === plan.data && isSame(old.job.plan.runs[0], plan.runs[0]) ? old : undefined;
  if (same && isSame(same.job.plan.runs, plan.runs) && !same.job.hasFailed) return undefined;
  old?.rest();
  const job = new Job({ kind: "watched", ...plan });
  // If only the runs beside the main one have changed, they all catch up with where it was.
  const to = goesToEnd ? Infinity : (pendingStep ?? same?.step ?? atStep);
  const snapshot = await job.advance({ to, budget: goesToEnd ? REFIT_BUDGET : BUDGET });
  if (signal.aborted) return void job.stop();
  old?.stop();
  const playback = new Playback(job, snapshot, audience);
  if (!snapshot.hasArrived && !goesToEnd) playback.seek(to);
  return playback;
}
