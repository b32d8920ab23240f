// A model that is shown as it is, in place of a run: one of ours that was loaded, or an author's own.

import { Model } from "../../library/model.js";
import type { Snapshot } from "../../training/runner.js";
import type { Attributes } from "../settings/attributes.js";
import type { Given } from "./given.js";

export interface Finished {
  /** What the property `model` gives. Training options can only take the place of one of these. */
  model: Model | null;
  /** What the picture is drawn from. */
  runs: Snapshot["runs"];
  given?: Given;
  /** What the figure uses for the attributes that an author leaves out. */
  preset: Attributes;
}

export const ofModel = (model: Model): Finished => ({
  model,
  runs: [{ model: Model.kept(model), history: new Float64Array(), totalSteps: 1 }],
  preset: {},
});

export const ofGiven = (given: Given): Finished => ({
  model: null,
  runs: [],
  given,
  preset: { show: "points density mixing slices" },
});
