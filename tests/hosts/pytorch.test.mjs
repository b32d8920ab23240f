// PyTorch code as a user gets it: copied from the lesson, or saved from a figure.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../scripts/shell.mjs";
import {
  descriptionOf,
  near,
  newPage,
  numbersAfter,
  openFigure,
  openLesson,
  press,
  saved,
  seeded,
  test,
  until,
} from "../support/browser.mjs";
import { examples, readersFolder } from "../support/docs.mjs";
import { said } from "../support/lesson.mjs";
import { run, scratch, served } from "./scratch.mjs";

test("the page's PyTorch code reaches a loss of about −1.1, on fresh points too, samples every branch, and agrees with mdn.py", async () => {
  const [page, folder] = [await openLesson(), scratch()];
  const data = await page.evaluate(async () => {
    await MixtureDensity.init();
    return MixtureDensity.example("inverse-sinusoid", { points: 5000, seed: 1 });
  });
  const column = (values) => `torch.tensor(${JSON.stringify([...values])})[:, None]`;
  const fresh = `print(loss(${column(data.x)}, ${column(data.t)}).item())`;
  const samples = "print(sample(torch.full((2000, 1), 0.5)).flatten().tolist())";
  const listing = await page.locator("#pytorch").textContent();
  // The listing's own layers, in mdn.py.
  const module = `from mdn import MixtureDensityNetwork
same = MixtureDensityNetwork(1, 1, m, [20])
same.layers.load_state_dict(net.state_dict())
same.x_units[:] = torch.tensor([[0.5], [0.2]])
print(-same(x).log_prob(t).mean().item())`;
  cpSync(join(ROOT, "dist/mdn.py"), join(folder, "mdn.py"));
  writeFileSync(join(folder, "lesson.py"), [listing, module, fresh, samples].join("\n"));
  const lines = run(folder, process.env.TORCH_PYTHON, "lesson.py").split("\n");
  near(Number(lines.at(-3)), Number(lines[0]), 1e-5);
  near(Number(lines[0]), (await said(page, "code", "a loss of about"))[0], 0.06);
  assert.ok(Number(lines.at(-2)) < -1, lines.at(-2));
  // At x = 0.5 the truth is flat from t = 0.15 to 0.85.
  const ts = JSON.parse(lines.at(-1));
  near(ts.filter((t) => t < 0.38).length / ts.length, 1 / 3, 0.08);
  near(ts.filter((t) => t > 0.62).length / ts.length, 1 / 3, 0.08);
});

/** Presses the figure's buttons, and unzips what they save into a part of the folder. */
async function saveForPyTorch(figure, folder, part) {
  await press(figure, "Save");
  writeFileSync(
    join(folder, "saved.zip"),
    await saved(figure.page(), () => press(figure, "Save for PyTorch")),
  );
  run(folder, "python", "-m", "zipfile", "--extract", "saved.zip", part);
}

/** Saves a figure for PyTorch, and runs train.py from another folder. */
async function trained(tag) {
  const listener =
    '<script>addEventListener("progress", ({ detail }) => (window.last = detail), true)</script>';
  const [figure, page] = await openFigure(listener + tag);
  const folder = scratch();
  await saveForPyTorch(figure, folder, "saved");
  const printed = run(folder, process.env.TORCH_PYTHON, "saved/train.py").replaceAll("loss -", "loss −");
  const file = JSON.parse(readFileSync(join(folder, "saved/trained.json"), "utf8"));
  return { figure, printed, file, progress: await page.evaluate("last") };
}

test("a corner plot's zip trains as it is, starts at the figure's loss, and its result goes back into the plot", async () => {
  const { figure, printed, file, progress } = await trained(
    '<mixture-density figure="corner"></mixture-density>',
  );
  near(Number(/\S+$/m.exec(printed)[0]), progress.loss, 1e-4);
  const nll = () => figure.evaluate(({ model, data }) => model.nll(data));
  const old = await nll();
  await figure.evaluate((element, model) => Object.assign(element, { model }), file);
  assert.match(await descriptionOf(await until(figure)), /hidden values that made this observation/);
  assert.ok((await nll()) < old);
});

test("on a table with awkward names, train.py holds out the figure's own rows, and gives back no worse a model", async () => {
  const names = ['"""); import sys; sys.exit(3) #', "=1+1,\n速度"];
  const rows = Array.from({ length: 120 }, (_, n) => [
    1e6 + (n % 100),
    Math.sin(n % 100) + ((n % 100) / 30) ** 2,
  ]);
  const { figure, printed, file, progress } = await trained(
    `<mixture-density x-names='${names[0]}' t-names='${names[1]}' components="2" epochs="100" widening="1.5"><script type="text/csv">a,b\n${rows.join("\n")}</script></mixture-density>`,
  );
  near(Number(/\S+$/m.exec(printed)[0]), await figure.evaluate(({ model, data }) => model.nll(data)), 1e-4);
  const heldOut = [...printed.matchAll(/held-out loss (\S+)/g)].map(
    ([text]) => numbersAfter(text, "loss")[0],
  );
  near(heldOut[0], progress.validationLoss, 1e-4);
  assert.match(printed, RegExp(`weights of step ${200 * heldOut.indexOf(Math.min(...heldOut))},`));
  assert.deepEqual([...file.x.names, ...file.t.names], names);
});

test("on a count, train.py keeps σ off its floor as the figure does, and repeats its notice", async () => {
  const random = seeded(3);
  const rows = Array.from({ length: 300 }, () => [random(), Math.floor(3 * random())]);
  const { figure, file, printed } = await trained(
    `<mixture-density components="3" epochs="10" jitter="0"><script type="text/csv">a,b\n${rows.join("\n")}</script></mixture-density>`,
  );
  await figure.evaluate((element, model) => Object.assign(element, { model }), file);
  // Three equal Gaussians, each with the jitter's σ of 0.05.
  const best = Math.log(3 * 0.05 * Math.sqrt(2 * Math.PI));
  near(await (await until(figure)).evaluate(({ model, data }) => model.nll(data)), best, 0.2);
  assert.match(printed, /only show as a spike/);
});

test("the docs' way into PyTorch and back works as it is written", async () => {
  const [folder, page] = [readersFolder("pytorch"), await newPage({ reducedMotion: "reduce" })];
  const [[html], [script], [command]] = [
    examples("html", "docs/pytorch.md"),
    examples("script", "docs/pytorch.md"),
    examples("sh", "docs/pytorch.md"),
  ];
  writeFileSync(join(folder, "index.html"), html.code);
  await page.goto(await served(folder));
  const figure = await until(page.locator("mixture-density"));
  await saveForPyTorch(figure, folder, ".");
  run(
    folder,
    "env",
    `PATH=${dirname(process.env.TORCH_PYTHON)}:${process.env.PATH}`,
    "sh",
    "-c",
    command.code,
  );
  await page.evaluate(`(async () => { ${script.code} })()`);
  const { layers } = JSON.parse(readFileSync(join(folder, "trained.json"), "utf8"));
  const shown = await (await until(figure)).evaluate(({ model, data }) => [
    model.toJSON().layers[0].biases[0],
    data.t.length,
  ]);
  near(shown[0], layers[0].biases[0], 1e-6);
  assert.equal(shown[1], 500);
});
