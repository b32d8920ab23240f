// The package's entry: the library, and the element where there is a page to define it in.

import { MixtureDensityElement } from "./element/element.js";
import { MixtureDensityLinkElement } from "./element/link.js";

export type { Scores } from "./element/figures/figure.js";
export type { Predict, Predicted } from "./element/run/given.js";
export type { GifOptions } from "./element/view/gif.js";
export type { Status } from "./engine/types.js";
export * from "./library/index.js";
export { MixtureDensityElement, MixtureDensityLinkElement };

declare global {
  interface HTMLElementTagNameMap {
    "mixture-density": MixtureDensityElement;
    "mixture-density-link": MixtureDensityLinkElement;
  }
}

if (typeof customElements !== "undefined" && !customElements.get("mixture-density")) {
  customElements.define("mixture-density", MixtureDensityElement);
  customElements.define("mixture-density-link", MixtureDensityLinkElement);
}
