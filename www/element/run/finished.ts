// A model that is shown as it is: one of ours that was loaded, or an author's own.

import { Model } from "../../library/model.js";
import type { Attributes } from "../settings/attributes.js";
import type { Given } from "./given.js";
import type { Networks } from "./playback.js";

export interface Finished {
  model?: Model;
  networks?: Networks;
  given?: Given;
  /** What the figure uses for the attributes that an author leaves out. */
  preset?: Attributes;
}

export const ofModel = (model: Model): Finished => ({
  model,
  networks: [{ model: Model.kept(model), history: new Float64Array(), totalSteps: 1 }],
});

export const ofGiven = (given: Given): Finished => ({
  given,
  preset: { show: "points density mixing slices" },
});
