// The classic script's entry. If the script is included twice, the first copy stays in charge.

import * as library from "./index.js";
import * as internal from "./internal.js";

declare global {
  var MixtureDensity: typeof library;
}

if (!globalThis.MixtureDensity)
  Object.assign(globalThis, { MixtureDensity: library, [Symbol.for("mixture-density")]: internal });
// Starting now saves the first figure some waiting. If it fails, each figure says why.
MixtureDensity.init().catch(() => {});
