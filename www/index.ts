/// <reference lib="dom" preserve="true" />
// The package's entry: the library, and the element where there is a page to define it in.

import { MixtureDensityElement } from "./element/element.js";

export { init } from "./engine/load.js";
export type { Data, Notice, Options, Point, Progress, Rows, Status } from "./engine/types.js";
export { type ExampleOptions, example, trueDensity } from "./library/example.js";
export { type FitOptions, fit } from "./library/fit.js";
export { Mixture, type MixtureParts } from "./library/mixture.js";
export { Model } from "./library/model.js";
export { readTable, Table, type TableOptions } from "./library/table.js";
export { Trainer } from "./library/trainer.js";
export { MixtureDensityElement };

declare global {
  interface HTMLElementTagNameMap {
    "mixture-density": MixtureDensityElement;
  }
}

if (typeof customElements !== "undefined" && !customElements.get("mixture-density")) {
  customElements.define("mixture-density", MixtureDensityElement);
}
