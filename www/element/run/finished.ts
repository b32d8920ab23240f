// A model that is shown as it is: one of ours that was loaded, or an author's own.

import type { Networks } from "../../engine/wasm.js";
import { Model } from "../../library/model.js";
import type { Attributes } from "../settings/attributes.js";
import type { Given } from "./given.js";

export interface Finished {
  model?: Model;
  networks?: Networks;
  given?: Given;
  /** What the figure uses for the attributes that an author leaves out. */
  preset?: Attributes;
}

export const ofModel = (model: Model): Finished => ({
  model,
  networks: { runs: [{ model: Model.kept(model), history: new Float64Array(), totalSteps: 1 }], rivals: [] },
});

export const ofGiven = (given: Given): Finished => ({
  given,
  preset: { show: "points density mixing slices" },
});
