// Shares out the frames among the figures of a page. One figure is drawn in each, which keeps every task short.

/**
 * Why a figure is to be drawn, the most urgent first. Its settings or its size have "changed", only time is "passing"
 * as it trains or moves, or it is drawn "ahead" of a reader who has not reached it.
 */
const URGENCIES = ["changed", "passing", "ahead"] as const;
export type Urgency = (typeof URGENCIES)[number];

/** Figures that are out of view wait until none in view has been drawn for this long, in milliseconds. */
const QUIET = 200;
/** After a drawing that takes longer than this, the page gets as long again to itself, unless the reader acts. */
const SLOW = 20;

const waiting = new Map<() => void, Urgency>();
const notBefore: Record<Urgency, number> = { changed: 0, passing: 0, ahead: 0 };

export function drawSoon(draw: () => void, urgency: Urgency): void {
  if (waiting.size === 0) requestAnimationFrame(drawNext);
  waiting.set(draw, urgency);
}

function drawNext(now: number): void {
  const byUrgency = [...waiting].sort(([, a], [, b]) => URGENCIES.indexOf(a) - URGENCIES.indexOf(b));
  const [draw, urgency = "ahead"] = byUrgency[0] ?? [];
  const isDue = draw && now >= notBefore[urgency] && waiting.delete(draw);
  if (waiting.size > 0) requestAnimationFrame(drawNext);
  if (!isDue) return;
  const start = performance.now();
  draw();
  const end = performance.now();
  if (end - start > SLOW) notBefore.passing = 2 * end - start;
  notBefore.ahead = Math.max(notBefore.passing, urgency === "ahead" ? 0 : end + QUIET);
}
