// A model that is shown as it is: one of ours that was loaded, an author's own, or none at all.

import type { Status } from "../../engine/types.js";
import { Model } from "../../library/model.js";
import type { Attributes } from "../settings/attributes.js";
import type { Given } from "./given.js";
import type { Networks, Run } from "./run.js";

export class FinishedRun implements Run {
  readonly networks: Networks;

  constructor(
    readonly model: Model | null,
    readonly given?: Given,
  ) {
    this.networks = model ? [{ model: Model.kept(model), history: new Float64Array(), totalSteps: 1 }] : [];
  }

  get status(): Status {
    return this.model || this.given ? "done" : "paused";
  }

  get options() {
    return this.networks[0]?.model.options;
  }

  get notices() {
    return this.networks[0]?.model.notices ?? [];
  }

  /** What the figure uses for the attributes that an author leaves out. */
  get preset(): Attributes {
    return this.given ? { show: "points density mixing slices" } : {};
  }

  toPrint(): Networks {
    return this.networks;
  }
}

/** For a figure that has not loaded yet, or has no points to learn from. */
export const NO_RUN: Run = new FinishedRun(null);
