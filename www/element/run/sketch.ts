// The points that a reader draws, stroke by stroke.

/** A stroke leaves a puff of points each time it has moved this far, in the unit square. */
const SPACING = 0.015;
const PUFF = { points: 3, radius: 0.03 };
const MOST_POINTS = 2500;

export class Sketch {
  #strokes: number[][][] = [];
  #last: number[] = [];

  get points(): number[][] {
    return this.#strokes.flat();
  }

  /** Says whether anything was added. A click leaves one point, exactly where it was. */
  mark([x = 0, t = 0]: number[], startsStroke: boolean): boolean {
    const [lastX = 0, lastT = 0] = this.#last;
    const isTooClose = !startsStroke && Math.hypot(x - lastX, t - lastT) < SPACING;
    if (isTooClose || this.points.length + PUFF.points > MOST_POINTS) return false;
    this.#last = [x, t];
    const scatter = (center: number) => {
      const value = center + PUFF.radius * (Math.random() - Math.random());
      return Number(Math.min(Math.max(value, 0), 1).toFixed(4));
    };
    if (startsStroke) this.#strokes.push([[x, t]]);
    else this.#strokes.at(-1)?.push(...Array.from({ length: PUFF.points }, () => [scatter(x), scatter(t)]));
    return true;
  }

  undo(isAll: boolean): void {
    this.#strokes.splice(isAll ? 0 : -1);
  }
}
