// Shares out the frames among the figures of a page. One figure is drawn in each, which keeps every task short.

/**
 * Why a figure is to be drawn, the most urgent first. It has been "changed", only time is "passing"
 * as it trains or moves, or it is drawn "ahead" of a reader who has not reached it.
 */
const URGENCIES = ["changed", "passing", "ahead"] as const;
export type Urgency = (typeof URGENCIES)[number];

/** Figures that are out of view wait until none in view has been drawn for this long, in milliseconds. */
const QUIET = 200;
/** A frame lasts this long on most screens, in milliseconds. */
const FRAME = 16;
/** A machine is slow if a drawing takes more than this share of a frame. Layout and compositing take several times as long. */
const QUICK = 0.1;

const waiting = new Map<() => void, Urgency>();
const notBefore: Record<Urgency, number> = { changed: 0, passing: 0, ahead: 0 };

export function drawSoon(draw: () => void, urgency: Urgency): void {
  if (waiting.size === 0) requestAnimationFrame(drawNext);
  waiting.set(draw, urgency);
}

/** Waits for the frame before the next one that a motion will get. Any earlier state would never be drawn. */
export async function frameForMotion(): Promise<void> {
  while ((await new Promise(requestAnimationFrame)) + FRAME < notBefore.passing);
}

/**
 * How long a motion waits from the start of a drawing that took `cost` milliseconds. It gets every frame of a fast
 * machine and every second frame of a slow one, and its drawings never take more than half of the time.
 */
function restAfter(cost: number): number {
  return Math.max(Math.min(cost / QUICK, 2 * FRAME), 2 * cost);
}

function drawNext(now: number): void {
  const byUrgency = [...waiting].sort(([, a], [, b]) => URGENCIES.indexOf(a) - URGENCIES.indexOf(b));
  const [draw, urgency = "ahead"] = byUrgency[0] ?? [];
  const isDue = draw && now >= notBefore[urgency] && waiting.delete(draw);
  if (waiting.size > 0) requestAnimationFrame(drawNext);
  if (!isDue) return;
  const start = performance.now();
  draw();
  const cost = performance.now() - start;
  notBefore.passing = now + restAfter(cost);
  notBefore.ahead = Math.max(notBefore.passing, urgency === "ahead" ? 0 : now + QUIET);
}
