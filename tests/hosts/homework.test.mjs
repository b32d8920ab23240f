// The homework's checks: the solutions pass them all, and each usual slip fails its own.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT } from "../../scripts/shell.mjs";
import { test } from "../support/browser.mjs";
import { run, scratch } from "./scratch.mjs";

process.env.PYTHONPATH = join(ROOT, "www/notebook");

const cellsOf = (name) =>
  JSON.parse(readFileSync(join(ROOT, "examples", name), "utf8"))
    .cells.filter((cell) => cell.cell_type === "code")
    .map((cell) => cell.source.join(""));
const SOLUTIONS = cellsOf("homework-solutions.ipynb");

/** What each version of some cells prints, or the error that it ends in. One Python runs them all. */
function execute(versions) {
  const folder = scratch();
  writeFileSync(join(folder, "versions.json"), JSON.stringify(versions.map((cells) => cells.join("\n"))));
  const runner = `import contextlib, io, json
from IPython.core.interactiveshell import InteractiveShell
InteractiveShell.instance()
results = []
for code in json.load(open("versions.json")):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try: exec(code, {})
        except Exception as error: print(f"{type(error).__name__}: {error}")
    results.append(printed.getvalue())
print(json.dumps(results))`;
  return JSON.parse(run(folder, process.env.TORCH_PYTHON, "-c", runner));
}

function changed(cells, ...pairs) {
  for (let i = 0; i < pairs.length; i += 2) {
    assert.ok(cells.join().includes(pairs[i]), pairs[i]);
    cells = cells.map((cell) => cell.replace(pairs[i], pairs[i + 1]));
  }
  return cells;
}
/** The three functions and their checks. */
const CHECKED = SOLUTIONS.slice(0, 7);

test("the solutions pass every check, answer question 1, and differ from the homework only in the three functions", () => {
  const [whole, one] = execute([SOLUTIONS, changed(SOLUTIONS, "m = 1000, 3", "m = 1000, 1")]);
  assert.match(whole, /layer is right.*loss is right.*sampler is right.*loss is -1\./s);
  assert.match(one, /loss is -0\.(4[5-9]|5[0-5])/);
  assert.doesNotMatch(whole + one, /Error/);
  const different = cellsOf("homework.ipynb").filter((cell, i) => cell !== SOLUTIONS[i]);
  assert.deepEqual(
    different.map((cell) => /^def (\w+).*NotImplemented/s.exec(cell)?.[1]),
    ["mixture", "loss", "sample"],
  );
});

const [SPLIT, SOFTMAX] = ["z.chunk(3, dim=1)", "z_alpha.log_softmax(dim=1)"];
const [SQUARE, TERMS, TOTAL] = [
  "((t - mu) / sigma) ** 2",
  "(log_alpha + log_normal)",
  ".logsumexp(dim=1).mean()",
];
const [PICK, WIDTH, NOISE] = [
  "torch.multinomial(log_alpha.exp(), 1)",
  "sigma.gather(1, i)",
  "torch.randn(len(mu), 1)",
];

const SLIPS = [
  [SPLIT, "z[:, :2], z[:, 2:4], z[:, 4:]", /With m = 5/],
  [SPLIT, "z[:, 0::3], z[:, 1::3], z[:, 2::3]", /first m numbers/],
  [SOFTMAX, "z_alpha", /do not sum to 1/],
  [SOFTMAX, "z_alpha.log_softmax(dim=0)", /down the points/],
  [SOFTMAX, "z_alpha.softmax(dim=1)", /weights themselves/],
  [SOFTMAX, "z_alpha.softmax(dim=1).log()", /underflows/],
  ["mu, z_sigma.exp()", "mu, nn.functional.softplus(z_sigma)", /must be exp/],
  ["mu, z_sigma.exp()", "mu.tanh(), z_sigma.exp()", /as they are/],
  [TOTAL, ".logsumexp(dim=1)", /loss for each point/],
  [TOTAL, ".logsumexp(dim=1).sum()", /sums over the points/],
  [TOTAL, ".logsumexp(dim=1).mean().item()", /plain float/],
  [TOTAL, ".exp().sum(dim=1).log().mean()", /underflows.*40σ/s],
  [TOTAL, ".exp().sum(dim=1).add(1e-8).log().mean()", /^The loss at 40σ.*800.92.*18.42/s],
  [TOTAL, ".exp().mean(dim=1).log().mean()", /averages over the components/],
  [TOTAL, ".amax(dim=1).mean()", /all the components/],
  [TOTAL, ".flatten().logsumexp(dim=0)", /^The loss of 3 points must be the mean/],
  [TERMS, "(log_alpha.exp() + log_normal)", /adds α itself/],
  [TERMS, "(log_alpha * log_normal)", /do not multiply/],
  [TERMS, "log_normal", /weights are left out/],
  [SQUARE, "((t.squeeze() - mu) / sigma) ** 2", /^The loss of 3 points must be the mean/],
  [SQUARE, "((t - mu) / sigma)", /square is missing/],
  [SQUARE, "(t - mu) ** 2 / sigma", /σ is not squared/],
  [`${SQUARE} - sigma.log()`, "(t - mu) ** 2 / sigma - 0.5 * sigma.log()", /used as a variance/],
  ["- sigma.log()", "- sigma.detach().log()", /gradient of σ/],
  [" - 0.5 * math.log(2 * math.pi)", "", /½ ln 2π/],
  [WIDTH, "sigma[:, :1]", /first component's σ/],
  [WIDTH, `${WIDTH} ** 2`, /variance is mixed up/],
  [PICK, "torch.multinomial(log_alpha[0].exp(), len(mu), True)[:, None]", /first point's weights/],
  [PICK, "log_alpha.argmax(dim=1, keepdim=True)", /same component/],
  [PICK, "torch.multinomial(log_alpha.exp().sqrt(), 1)", /as often as its weight/],
  [NOISE, "torch.rand(len(mu), 1)", /not rand/],
  [NOISE, "torch.randn(1)", /noise ε of its own/],
  [NOISE, "torch.randn(len(mu))", /shape \(8, 1\)\. Got \(8, 8\)/],
  ["mu.gather(1, i)", "(log_alpha.exp() * mu).sum(1, keepdim=True)", /averages the components/],
  [SQUARE, "(t - mu / sigma) ** 2", /^Only μ is divided/],
  [SQUARE, "((t + mu) / sigma) ** 2", /^This has t \+ μ/],
  [PICK, "torch.multinomial(log_alpha, 1)", /^sample failed: .*(probability|multinomial)/],
  ["- sigma.log()", "- math.log(sigma)", /^loss failed: only one element/],
  [WIDTH, `sigma.gather(1, ${PICK})`, /^Every centre has about the same spread/],
  ["return z_alpha", "z_alpha", /^mixture gives None/],
  ["return -(", "-(", /^loss gives None/],
  ["return mu.gather", "mu.gather", /^sample gives None/],
  ["mu, z_sigma.exp()", "mu, z_sigma.exp().clamp(min=0.1)", /^σ for.*Expected: 0.018316.*Got: +0.1,/s],
  ["mu, z_sigma.exp()", "mu, z_sigma.clamp(-2, 2).exp()", /^σ for.*Got: +0.13534, 0.13534, 7.389/s],
  [
    "    log_normal =",
    "    sigma = sigma.clamp(min=0.1)\n    log_normal =",
    /^The loss for one Gaussian with σ = 0.02/,
  ],
  [WIDTH, `${WIDTH}.clamp(min=0.1)`, /^The means and then the SDs/],
  [SOFTMAX, "z_alpha - z_alpha.logsumexp(1, True).detach()", /^The gradient of ln α/],
  [
    `${TERMS}${TOTAL}`,
    `((${TERMS} - ${TERMS}.max()).exp().sum(1).log() + ${TERMS}.max()).mean()`,
    /underflows.*one at 40σ/s,
  ],
  [PICK, "torch.multinomial(torch.tensor(log_alpha.numpy()).exp(), 1)", /^sample failed: Can't call numpy/],
  // No check knows these, so none may guess.
  [
    SQUARE,
    "((t - mu) / sigma).abs()",
    /^The loss for one Gaussian.*Expected: 1.6121, 6.1121.*Got: +1.6121, 3.1121/s,
  ],
  [SQUARE, "((t - 2 * mu) / sigma) ** 2", /^The loss for one Gaussian/],
  [NOISE, `2 * ${NOISE}`, /^The means and then the SDs/],
];

test("each slip fails its check, with a hint that names it or with the numbers alone", () => {
  const results = execute(SLIPS.map(([right, wrong]) => changed(CHECKED, right, wrong)));
  for (const [i, [, wrong, hint]] of SLIPS.entries())
    expect.soft(results[i].split("AssertionError: ")[1] ?? results[i], wrong).toMatch(hint);
});

test("right solutions in other styles pass", () => {
  const D = "torch.distributions";
  const styles = [
    [
      `-${TERMS}${TOTAL}`,
      `-${D}.MixtureSameFamily(${D}.Categorical(logits=log_alpha), ${D}.Normal(mu, sigma)).log_prob(t[:, 0]).mean()`,
      PICK,
      `${D}.Categorical(logits=log_alpha).sample()[:, None]`,
    ],
    [
      SPLIT,
      "z.reshape(len(z), 3, -1).unbind(1)",
      SOFTMAX,
      "z_alpha - z_alpha.logsumexp(-1, keepdim=True)",
      PICK,
      "(log_alpha - (-torch.rand_like(mu).log()).log()).argmax(1, keepdim=True)",
    ],
    [
      "mu, z_sigma.exp()",
      "mu, z_sigma.exp() + 1e-6",
      TOTAL,
      ".logsumexp(-1, keepdim=True).sum(0) / len(t)",
      PICK,
      "(torch.rand(len(mu), 1) > log_alpha.exp().cumsum(1)[:, :-1]).sum(1, keepdim=True)",
    ],
  ];
  for (const printed of execute(styles.map((pairs) => changed(CHECKED, ...pairs))))
    assert.match(printed, /^The output layer is right.\nThe loss is right.\nThe sampler is right.\n$/);
});

test("a saved homework has the trained network", () => {
  const folder = scratch();
  const notebook = join(ROOT, "examples/homework-solutions.ipynb");
  const script = `import json, nbclient, nbformat, sys
from jupyter_client.manager import KernelManager
class Own(KernelManager):
    def format_kernel_cmd(self, *_, **__): return [sys.argv[2], "-m", "ipykernel", "-f", self.connection_file]
book = nbformat.read(sys.argv[1], 4)
nbclient.NotebookClient(book, kernel_manager_class=Own).execute()
print(book.cells[13].outputs[0].data["text/html"].split("data-predictions>")[-1].split("</script>")[0])`;
  const { x, sigmas, weights } = JSON.parse(
    run(folder, "python", "-c", script, notebook, process.env.TORCH_PYTHON),
  );
  const at = x.findIndex((value) => value > 0.1);
  assert.ok(sigmas[at][weights[at].indexOf(Math.max(...weights[at]))] < 0.05);
});
