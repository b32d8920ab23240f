// Between the rows that users have and the flat arrays that cross into wasm and to the worker.

import { invalid, shown } from "./errors.js";
import * as phrase from "./phrase.js";
import { guarded } from "./traps.js";
import type { Bounds, Data, Point } from "./types.js";
import { checkSize, Points, using } from "./wasm.js";

export interface Matrix {
  values: Float64Array;
  width: number;
}

export interface Packed {
  x: Matrix;
  t: Matrix;
  xNames: string[];
  tNames: string[];
  /** The two ends of each target in turn. An open one is infinite. */
  bounds?: Float64Array;
  /** The names of its other fields, which no fit reads. */
  ignored?: string[];
}

export type NamedData = Data & { xNames: string[]; tNames: string[] };

type Flat = Partial<Packed> & { x: Matrix; t: Matrix };

export const pointCount = ({ x }: Packed): number => x.values.length / x.width;
export const valueCount = ({ x, t }: Packed): number => x.values.length + t.values.length;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return (
    typeof value === "object" && value !== null && Number.isInteger((value as ArrayLike<unknown>).length)
  );
}

/** The number of rows, and the width of the first. */
export function shapeOf(field: string, rows: unknown): [number, number] {
  if (!isList(rows)) throw invalid("data", field, shown(rows), phrase.numbers_or_rows());
  const first = rows[0];
  return [Math.min(rows.length, 2 ** 31), isList(first) ? Math.min(first.length, 2 ** 31) : 1];
}

export function packRows(field: string, rows: unknown): Matrix {
  const [count, width] = shapeOf(field, rows);
  if (rows instanceof Float64Array) return { values: rows.slice(), width };
  if (width === 0) throw invalid("data", `${field}[0]`, phrase.empty(), phrase.some_numbers());
  const values = new Float64Array(count * width);
  for (let n = 0; n < count; n++) {
    const row = (rows as ArrayLike<unknown>)[n];
    const isRow = isList(row);
    if (isRow ? row.length !== width : width !== 1) {
      const found = isRow ? phrase.numbers_long(row.length) : shown(row);
      throw invalid("data", `${field}[${n}]`, found, phrase.as_long_as_the_first_row(width, field));
    }
    for (let k = 0; k < width; k++) {
      const value = isRow ? row[k] : row;
      if (typeof value !== "number")
        throw invalid("data", `${field}[${n}]${isRow ? `[${k}]` : ""}`, shown(value), phrase.a_number());
      values[n * width + k] = value;
    }
  }
  return { values, width };
}

export function packPoint(field: string, point: Point): Float64Array {
  if (typeof point === "number") return Float64Array.of(point);
  const isPoint = isList(point) && point.length > 0 && point.length <= 1024;
  if (isPoint && Array.prototype.every.call(point, (value) => typeof value === "number"))
    return Float64Array.from(point);
  throw invalid("argument", field, shown(point), phrase.a_point());
}

/** Rust checks their number and their order. */
export function packBounds(bounds: Bounds | undefined, names?: string[]): Float64Array | undefined {
  if (bounds === undefined || bounds === null) return undefined;
  const isEnd = (end: unknown) => end === null || typeof end === "number";
  const isPair = (pair: unknown) => Array.isArray(pair) && pair.length === 2 && pair.every(isEnd);
  if (!Array.isArray(bounds)) throw invalid("data", "bounds", shown(bounds), phrase.pairs_of_ends());
  const k = bounds.findIndex((pair) => !isPair(pair));
  if (k >= 0)
    throw invalid("data", `bounds[${k}]`, shown(bounds[k]), phrase.two_ends(names?.[k] ?? `${k + 1}`));
  return Float64Array.from(bounds.flatMap(([low, high]) => [low ?? -Infinity, high ?? Infinity]));
}

export const unpackBounds = (ends: Float64Array): Bounds =>
  toRows(ends, 2).map((pair) => pair.map((end) => (Number.isFinite(end) ? end : null))) as Bounds;

/** The most points, and the number of inputs and of targets. */
export function sizeOf(data: Data): [number, number, number] {
  if (typeof data !== "object" || data === null)
    throw invalid("data", "data", shown(data), phrase.object_with_x_and_t());
  const [xCount, inputs] = shapeOf("x", data.x);
  const [tCount, targets] = shapeOf("t", data.t);
  return [Math.max(xCount, tCount), inputs, targets];
}

/** A flat copy of data that is within the limits. Rust checks its values in `toPoints`. */
export function flatten(data: Data): Flat {
  checkSize(...sizeOf(data));
  return copy(data);
}

/** The same without that check, and so without wasm. */
export function copy(data: Data): Flat {
  for (const field of ["xNames", "tNames"] as const) {
    const names = data[field] ?? [];
    if (!Array.isArray(names) || names.some((name) => typeof name !== "string")) {
      throw invalid("data", field, shown(names), phrase.list_of_strings());
    }
  }
  return {
    x: packRows("x", data.x),
    t: packRows("t", data.t),
    xNames: data.xNames?.slice(),
    tNames: data.tNames?.slice(),
    bounds: packBounds(data.bounds, data.tNames),
    ignored: Object.keys(data)
      .filter((name) => !["x", "t", "xNames", "tNames", "bounds"].includes(name))
      .slice(0, 10),
  };
}

/** Checked data to keep, in which every column has a name. */
export function pack(flat: Flat): Packed {
  return using(toPoints(flat), (points) => ({ ...flat, xNames: points.xNames(), tNames: points.tNames() }));
}

/** The data in wasm's memory. Whatever is given it there uses it up. */
export function toPoints({ x, t, xNames, tNames, bounds, ignored }: Flat): Points {
  return guarded(() => {
    const points = new Points(x.values, x.width, t.values, t.width, xNames, tNames, ignored);
    return bounds ? points.withBounds(bounds) : points;
  });
}

/** Takes data out of wasm's memory. */
export function fromPoints(points: Points): Packed {
  return using(points, () => {
    const xNames = points.xNames();
    const tNames = points.tNames();
    const x = { values: points.x(), width: xNames.length };
    const t = { values: points.t(), width: tNames.length };
    return { x, t, xNames, tNames, bounds: points.bounds() };
  });
}

/** `count` plain arrays of `width` numbers each, from position `start` on. */
export function toRows(
  values: Float64Array,
  width: number,
  start = 0,
  count = values.length / width,
): number[][] {
  const rows: number[][] = [];
  for (let n = 0; n < count; n++) {
    const row: number[] = new Array(width);
    for (let k = 0; k < width; k++) row[k] = values[start + n * width + k] as number;
    rows.push(row);
  }
  return rows;
}

/** A spread leaves the bounds behind, since it may swap x and t. */
export function unpack({ x, t, xNames, tNames, bounds }: Packed): NamedData {
  const plain = ({ values, width }: Matrix) => (width === 1 ? Array.from(values) : toRows(values, width));
  const data = { x: plain(x), t: plain(t), xNames: [...xNames], tNames: [...tNames] };
  if (!bounds) return data;
  return Object.defineProperty(data, "bounds", {
    value: unpackBounds(bounds),
    writable: true,
    configurable: true,
  });
}
