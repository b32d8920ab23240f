/** One point. A number is a point of one dimension. */
export type Point = number | ArrayLike<number>;

/** One column of numbers, or a row for each point. */
export type Rows = ArrayLike<number> | ArrayLike<number>[];

/** One row of a table. null, undefined, "" and NaN are gaps. */
export type Row = Record<string, number | string | boolean | Date | null | undefined>;

/** For each target, the lowest and the highest value that it can have. An open end is null. */
export type Bounds = [number | null, number | null][];

/** Inputs x and targets t, in their own units. */
export interface Data {
  x: Rows;
  t: Rows;
  xNames?: string[];
  tNames?: string[];
  /** A model that is fitted to the data predicts no value beyond them. */
  bounds?: Bounds;
}

export type { Notice } from "./wasm.js";

/** What a `<mixture-density>` element is doing. */
export type Status = "loading" | "paused" | "training" | "done" | "error";
