// The examples that the playground offers to start from. The build draws a picture of each.

import type { Example } from "../engine/wasm.js";

export const STARTERS = ["inverse-sinusoid", "wave", "spiral", "ring", "two-moons", "numpy"] as const;
/** The width and the height of each picture. */
export const THUMBNAIL = [72, 48] as const;
export type Entry = (typeof STARTERS)[number];

const OWN: Partial<Record<Entry, string>> = {
  "inverse-sinusoid": "t = uniform(0, 1)\nx = t + 0.3*sin(2*pi*t) + uniform(-0.1, 0.1)",
  numpy: `import numpy as np
n = 2000
y_data = np.random.uniform(-3, 3, size=(n, 1)).astype(np.float32)
x_data = np.sin(2 * y_data) + 0.2 * np.random.randn(n, 1)
plt.scatter(x_data, y_data)`,
};

export const formulaOf = (entry: Entry, ofExample: (name: Example) => string | undefined): string =>
  OWN[entry] ?? ofExample(entry as Example) ?? "";
