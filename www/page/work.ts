// What a reader has made in the playground, what is understood of it, and how it outlasts a reload.

import type { Attributes } from "../element/settings/attributes.js";
import { asNotice } from "../engine/errors.js";
import type { Notice } from "../index.js";
import type { Internal } from "../site/internal.js";
import { remembered } from "../site/memory.js";

/** The most formulas that are kept beside the present one. */
const MOST_KEPT = 20;

export type Role = "x" | "t";

/** One formula, with all that the reader has chosen for it. */
export interface Work {
  formula: string;
  /** The variables that they have chosen, in the place of those that the formula points to. */
  chosen: Partial<Record<Role, string[]>>;
  /** The figure's attributes under the last text that could be read. A new formula has none yet. */
  attributes?: Attributes;
}

export interface Desk extends Work {
  /** Their own formulas that another has taken the place of, the latest first. */
  earlier: Work[];
  /** What the figure shows, which under a new formula with a fault is still an older one, and the size it asked for. */
  shown?: Attributes;
  size?: number;
  strokes?: string;
  isDrawing: boolean;
  isRacing: boolean;
}

/** What has been understood of a formula. It has no columns if they are in doubt. */
export interface Reading {
  variables: string[];
  skipped: number[];
  columns?: Record<Role, string[]>;
  /** The number of points that it asks for, or 0. */
  size?: number;
  fault?: Notice;
}

export function read({ formula, chosen }: Work, internal: Internal): Reading {
  const reading: Reading = { variables: [], skipped: [] };
  try {
    Object.assign(reading, internal.outline(formula));
    // A choice lapses when its variable goes.
    const [x, t] = [chosen.x, chosen.t].map((names) =>
      names?.every((name) => reading.variables.includes(name)) ? names : undefined,
    );
    const { xNames, tNames } = internal.simulate(formula, { x, t, seed: 1, points: 1000 });
    const columns = { x: xNames, t: tNames };
    return { ...reading, columns, size: internal.formulaSize(formula, columns) };
  } catch (error) {
    // A line that was skipped may be the very one that the fault is about.
    return { ...reading, skipped: [], fault: asNotice(error) };
  }
}

/** The earlier formulas, with this one before them. */
export function withEarlier({ formula, chosen, attributes }: Work, earlier: Work[]): Work[] {
  const others = earlier.filter((work) => work.formula !== formula);
  // Deleting a text letter by letter leaves one letter before the box is empty.
  return formula.trim().length > 1
    ? [{ formula, chosen, attributes }, ...others].slice(0, MOST_KEPT)
    : others;
}

/** Whether less than half of a text is left, as when another has been pasted over it. */
export function isReplaced(before: string, after: string): boolean {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  return 2 * (start + end) < before.length;
}

/** What this tab has last read or written. Anything else in the storage is another tab's. */
let seen: string | undefined;

export function restored(): Desk | undefined {
  try {
    seen = remembered("playground");
    const desk = JSON.parse(seen ?? "");
    return typeof desk.formula === "string"
      ? { earlier: [], chosen: {}, isRacing: false, ...desk }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Another tab's formulas become earlier ones, so that neither tab loses any. */
export function store(desk: Desk): void {
  const other = remembered("playground") === seen ? undefined : restored();
  const works = other ? [other, ...other.earlier].filter(({ formula }) => formula !== desk.formula) : [];
  desk.earlier = works.reduceRight((earlier, work) => withEarlier(work, earlier), desk.earlier);
  seen = remembered("playground", JSON.stringify(desk));
}
