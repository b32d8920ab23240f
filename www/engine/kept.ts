import { type ModelSummary, type OpenModel, using } from "./wasm.js";

/** A model as JavaScript keeps it, with nothing in wasm's memory. */
export interface Kept extends ModelSummary {
  file: string;
  /** The packed numbers that a prediction needs. */
  network: Float64Array;
  /** Those that say whether an input is like the data. */
  domain: Float64Array;
}

export const keep = (model: OpenModel): Kept =>
  using(model, () => ({
    ...model.summary(),
    file: model.file(),
    network: model.network(),
    domain: model.domain(),
  }));
