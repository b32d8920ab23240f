// What the reader draws. Like all of a figure's state it is an attribute: "x y x y; x y", a stroke to each part.

import { words } from "./values.js";

export type Stroke = [number, number][];

/** A stroke gets a new point each time that the pen has moved this far. */
const SPACING = 0.015;
export const MOST_MARKS = 800;

/** There is no result if the text is not pairs of numbers, or has too many. */
export function readStrokes(text: string): Stroke[] | undefined {
  const parts = text.split(";").map((part) => words(part).map(Number));
  const isSound = (part: number[]) => part.length % 2 === 0 && part.every((value) => Math.abs(value) <= 10);
  if (!parts.every(isSound) || parts.flat().length > 2 * MOST_MARKS) return undefined;
  const pairs = (part: number[]) => part.flatMap((x, i) => (i % 2 ? [] : [[x, part[i + 1]]])) as Stroke;
  return parts.map(pairs).filter((stroke) => stroke.length > 0);
}

const written = (strokes: Stroke[]) =>
  strokes.map((stroke) => stroke.flat().join(" ")).join(";") || undefined;

/** The attribute after the pen has touched this point. */
export function withMark(text: string, [x = 0, y = 0]: number[], startsStroke: boolean): string | undefined {
  const strokes = readStrokes(text) ?? [];
  const stroke = startsStroke ? undefined : strokes.at(-1);
  const [lastX = Infinity, lastY = 0] = stroke?.at(-1) ?? [];
  if (Math.hypot(x - lastX, y - lastY) < SPACING || strokes.flat().length >= MOST_MARKS) return text;
  if (stroke) stroke.push([x, y]);
  else strokes.push([[x, y]]);
  return written(strokes);
}

/** The drawing with its axes swapped. */
export const transposed = (text: string): string | undefined =>
  written((readStrokes(text) ?? []).map((stroke) => stroke.map(([x, y]) => [y, x])));

export const withoutLast = (strokes: Stroke[]): string | undefined => written(strokes.slice(0, -1));
