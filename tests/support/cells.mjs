// Data cells that a language model wrote in the manner of public tutorials, with no sight of the parser.

import { readFileSync } from "node:fs";

export const textOf = (name) => readFileSync(new URL(`../fixtures/cells/${name}`, import.meta.url), "utf8");

/** The input and the target that each author meant, and whether their names leave that in doubt. */
export const READ = [
  ["inverse-sine.py", "x_data", "y_data"],
  ["growing-noise.py", "x", "y"],
  ["bike-counts.py", "temperature", "rentals", "asks"],
  ["forward-and-inverse.py", "x_inv", "t_inv", "asks"],
  ["noisy-ring.py", "features", "labels"],
  ["torch-swapped-sine.py", "x", "y"],
  ["torch-hetero-loader.py", "X_train", "y_train"],
  ["torch-fork.py", "x", "y"],
  ["torch-from-numpy-cubic.py", "x_np", "y_np"],
  ["torch-zero-inflated.py", "x_obs", "counts", "asks"],
  ["inverse-wave.R", "x", "y"],
  ["crossing-lines.R", "x", "y"],
];

/** The others, each with what it is refused at. */
export const REFUSED = [
  ["two-branches.py", "np.concatenate"],
  ["spiral.py", "np.column_stack"],
  ["skewed-income.py", "np.interp"],
  ["three-components.py", "np.stack"],
  ["outliers.py", "ys[is_outlier]"],
  ["torch-projectile.py", "mean()"],
  ["gamma-response.R", "with("],
  ["species-counts.R", "scale("],
];
