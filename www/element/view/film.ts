// The frames of a figure's GIF. They come from steps, so they are the same on a slow machine as on a fast one.

import type { Networks, Progress } from "../../engine/wasm.js";
import { Job } from "../../training/job.js";
import type { Plan, Snapshot } from "../../training/runner.js";
import type { Moment } from "../figures/figure.js";
import { FIGURES, figureOf } from "../figures/index.js";
import { BUDGET, stepsAt } from "../run/playback.js";
import { readSettings, type Settings } from "../settings/settings.js";
import { NARROW } from "./layout.js";
import { type Content, orderOf } from "./order.js";
import type { Order } from "./picture.js";

/** How long a frame lasts, in milliseconds. */
export const DELAY = 80;
/** The frames of a run, or of a descent. */
const RUN_FRAMES = 60;
/** A descent takes this many steps a second on the screen, and so ends where it does there. */
const STEPS_A_SECOND = 60;

/** What differs from the figure as it stands. */
export interface FilmFrame {
  networks?: Networks;
  moment?: Moment;
  settings?: Settings;
}

type OnProgress = (share: number) => void;

const evenly = (count: number) => Array.from({ length: count }, (_, i) => i / (count - 1));

/** What would move in a figure's GIF, if anything. */
export function subjectOf(
  settings: Settings,
  progress: Progress | undefined,
  facts: unknown,
): "motion" | "descent" | "run" | undefined {
  const { motion, movesOnlyRivals, ignoresRun } = figureOf(settings);
  if (movesOnlyRivals && !progress) return undefined;
  if (motion?.duration?.(settings)) return "motion";
  if (ignoresRun) return facts && motion?.next?.(facts, 0, settings) ? "descent" : undefined;
  // A line that is solved takes a single step.
  return progress && progress.totalSteps > 1 ? "run" : undefined;
}

/** Trains the plan again, and keeps its state at each of these shares of its steps. */
async function replay(plan: Plan, shares: number[], report: OnProgress): Promise<Snapshot[]> {
  const job = new Job(plan);
  const snapshots = [] as Snapshot[];
  try {
    let snapshot = await job.advance({ to: 0, budget: BUDGET });
    for (const share of shares) {
      const to = Math.ceil(share * snapshot.progress.totalSteps);
      do {
        snapshot = await job.advance({ to, budget: 4 * BUDGET });
        report(snapshot.progress.step / snapshot.progress.totalSteps);
      } while (!snapshot.hasArrived);
      snapshots.push(snapshot);
    }
  } finally {
    job.stop();
  }
  return snapshots;
}

function factsOf(content: Content): unknown {
  const facts = content.picture.facts(orderOf(content, NARROW) as Order, 0);
  return Reflect.get(facts ?? {}, figureOf(content.settings).draws);
}

/** The steps of gradient descent from where the reader has left it. The first ones show the most, and get the most frames. */
function descent(content: Content): FilmFrame[] {
  const steps = [content.settings];
  for (let settings = content.settings; ; steps.push(settings)) {
    const facts = factsOf({ ...content, settings });
    const next = facts && figureOf(settings).motion?.next?.(facts, steps.length / STEPS_A_SECOND, settings);
    if (!next) break;
    settings = readSettings({ ...settings.text, ...next }, FIGURES, settings.origin.kind);
  }
  const stepOf = (time: number, frame: number) => Math.max(frame, Math.round(time ** 2 * (steps.length - 1)));
  return evenly(Math.min(RUN_FRAMES, steps.length)).map((time, i) => ({ settings: steps[stepOf(time, i)] }));
}

/** Where nothing moves, there is one frame. `plan` trains the run that is shown. */
export async function framesOf(
  content: Content,
  plan: Plan | undefined,
  report: OnProgress,
): Promise<FilmFrame[]> {
  const { settings, moment } = content;
  const subject = subjectOf(settings, moment.progress, factsOf(content));
  if (subject === "descent") return descent(content);
  if (subject === "motion") {
    const duration = figureOf(settings).motion?.duration?.(settings) ?? 0;
    const [end] = plan && !moment.progress?.done ? await replay(plan, [1], report) : [];
    const progress = end?.progress ?? moment.progress;
    return evenly(Math.round((1000 * duration) / DELAY)).map((share) => ({
      networks: end?.networks,
      moment: { ...moment, progress, seconds: share * duration },
    }));
  }
  if (!subject || !plan) return [{}];
  const shares = evenly(RUN_FRAMES).map((time) => stepsAt(plan, time));
  const snapshots = await replay(plan, shares, report);
  return snapshots.map(({ networks, progress }) => ({ networks, moment: { ...moment, progress } }));
}
