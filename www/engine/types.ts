/** One point. A number is a point of one dimension. */
export type Point = number | ArrayLike<number>;

/** One column of numbers, or a row for each point. */
export type Rows = ArrayLike<number> | ArrayLike<number>[];

/** Inputs x and targets t, in their own units. */
export interface Data {
  x: Rows;
  t: Rows;
  xNames?: string[];
  tNames?: string[];
}

/** Something that a user should know. It also holds the values that its message names. */
export interface Notice {
  code: string;
  message: string;
  [value: string]: unknown;
}

/** The options of a fit. Whatever is left out is chosen from the data. */
export interface Options {
  /** The number of Gaussians. */
  components?: number;
  /** The number of units in each tanh layer. */
  hiddenUnits?: number[];
  covariance?: "isotropic" | "diagonal" | "full";
  loss?: "likelihood" | "squared-error";
  learningRate?: number;
  schedule?: "cosine" | "constant";
  /** At or above the number of points, every step takes them all. */
  batchSize?: number;
  epochs?: number;
  /** The share of points held out. At 0 all are trained on, and the last weights are kept. */
  validation?: number;
  /** Noise added in training, in SDs of the data. */
  jitter?: number | { x: number; t: number };
  weightDecay?: number;
  /** The floor under σ, in SDs of the target. */
  minSigma?: number;
  /** Left out, a fresh one, which the model records. */
  seed?: number;
}

/** Where a run stands. A step is one Adam update on one batch. */
export interface Progress {
  step: number;
  totalSteps: number;
  epoch: number;
  loss: number;
  validationLoss?: number;
  done: boolean;
}

/** What a `<mixture-density>` element is doing. */
export type Status = "loading" | "paused" | "training" | "done" | "error";
