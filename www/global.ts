// The classic script's entry. If the script is included twice, the first copy stays in charge.

import * as library from "./index.js";

declare global {
  var MixtureDensity: typeof library;
}

globalThis.MixtureDensity ??= library;

// Starting now saves the first figure some waiting. If it fails, each figure says why.
MixtureDensity.init().catch(() => {});
