// The homework's checks: the solutions pass them all, and each usual slip fails its own.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/shell.mjs";
import { test } from "../support/browser.mjs";
import { run, scratch } from "./scratch.mjs";

process.env.PYTHONPATH = join(ROOT, "www/notebook");

const cellsOf = (name) =>
  JSON.parse(readFileSync(join(ROOT, "examples", name), "utf8"))
    .cells.filter((cell) => cell.cell_type === "code")
    .map((cell) => cell.source.join(""));
const SOLUTIONS = cellsOf("homework-solutions.ipynb");

function execute(cells) {
  const folder = scratch();
  writeFileSync(join(folder, "homework.py"), cells.join("\n"));
  return run(folder, process.env.TORCH_PYTHON, "homework.py");
}

test("the solutions pass every check, and differ from the homework only in the three functions", () => {
  assert.match(execute(SOLUTIONS), /layer is right.*loss is right.*sampler is right.*loss is -1\./s);
  const different = cellsOf("homework.ipynb").filter((cell, i) => cell !== SOLUTIONS[i]);
  assert.deepEqual(
    different.map((cell) => /^def (\w+).*NotImplemented/s.exec(cell)?.[1]),
    ["mixture", "loss", "sample"],
  );
});

for (const [slip, right, wrong, hint] of [
  ["underflow", ").logsumexp(dim=1)", ").exp().sum(dim=1).log()", /AssertionError: At 40σ/],
  [
    "a variance for an SD",
    "((t - mu) / sigma) ** 2 - sigma.log()",
    "(t - mu) ** 2 / sigma - 0.5 * sigma.log()",
    /AssertionError: σ is being used as a variance/,
  ],
  [
    "a variance in the sampler",
    "sigma.gather(1, i) *",
    "sigma.gather(1, i) ** 2 *",
    /AssertionError: A variance is mixed up/,
  ],
  [
    "weights that do not sum to 1",
    "z_alpha.log_softmax(dim=1)",
    "z_alpha",
    /AssertionError: The weights do not sum to 1/,
  ],
]) {
  test(`${slip} gets its hint`, () => {
    assert.throws(() => execute(SOLUTIONS.map((cell) => cell.replace(right, wrong))), hint);
  });
}
