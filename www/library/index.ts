/// <reference lib="dom" preserve="true" />
// The entry `mixture-density/library`: the functions and classes, with no element, styles or page text.

export { init } from "../engine/load.js";
export type { Bounds, Data, Notice, Point, Row, Rows } from "../engine/types.js";
export type {
  ExampleOptions,
  Kind,
  ModelScore,
  Optimizer,
  Options,
  Progress,
  Score,
  SimulateOptions,
  Support,
} from "../engine/wasm.js";
export { example, trueDensity } from "./example.js";
export { type FitOptions, fit } from "./fit.js";
export { type FitTableOptions, fitTable } from "./fit-table.js";
export { Mixture, type MixtureParts } from "./mixture.js";
export { Model } from "./model.js";
export { Prediction } from "./prediction.js";
export { Predictor } from "./predictor.js";
export { simulate } from "./simulate.js";
export { readTable, Table, type TableOptions } from "./table.js";
export { Trainer } from "./trainer.js";
