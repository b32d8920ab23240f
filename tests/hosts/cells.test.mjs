// Each cell that is read gives the distribution that NumPy, PyTorch or R gives.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { init, simulate } from "../../dist/library.mjs";
import { test } from "../support/browser.mjs";
import { READ, textOf } from "../support/cells.mjs";
import { run, scratch } from "./scratch.mjs";

await init();

/** Plots go nowhere. Anything can be asked of a mock, and `fig, ax = …` can unpack it. */
const NO_PLOTS = `import sys, unittest.mock as mock
plt = mock.MagicMock(); plt.subplots.return_value = (plt, plt)
sys.modules["matplotlib.pyplot"] = plt; sys.modules["matplotlib"] = mock.MagicMock(pyplot=plt)`;

function real(name, x, t) {
  const [folder, isR] = [scratch(), name.endsWith(".R")];
  const code = isR
    ? `${textOf(name)}\ncat("\\n", ${x}, "\\n", ${t}, "\\n")`
    : `${NO_PLOTS}\n${textOf(name)}\nfor each in ${x}, ${t}: print(*each.reshape(-1).tolist())`;
  writeFileSync(join(folder, "cell"), code);
  const printed = run(folder, isR ? "Rscript" : process.env.TORCH_PYTHON, "cell").split("\n");
  return printed.slice(-2).map((line) => line.trim().split(" ").map(Number));
}

for (const [name, x, t] of READ)
  test(`${name} has the points that its own library draws`, () => {
    const [xs, ts] = real(name, x, t);
    const ours = Array.from({ length: 20 }, (_, seed) => simulate(textOf(name), { x: [x], t: [t], seed }));
    assert.equal(ours[0].x.length, xs.length);
    const all = ["x", "t"].map((column) => ours.flatMap((data) => [...data[column]]));
    const below = ([xs, ts], n) =>
      xs.filter((x, i) => x <= all[0][n] && ts[i] <= all[1][n]).length / xs.length;
    // Kolmogorov's distance between the joint cdfs. Chance passes 2.2 / √n in under one cell of a thousand.
    const corners = Array.from({ length: 200 }, (_, i) => (i * 7919) % all[0].length);
    const distance = Math.max(...corners.map((n) => Math.abs(below([xs, ts], n) - below(all, n))));
    assert.ok(distance < 2.2 / Math.sqrt(xs.length), `${distance}`);
  });
