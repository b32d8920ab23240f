// The Python package, installed as a user would, in each kind of notebook.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.mjs";
import {
  descriptionOf,
  eventually,
  finish,
  modelOf,
  near,
  newPage,
  numbersAfter,
  test,
  until,
} from "../support/browser.mjs";
import { examples, pagesWith, readersFolder, runInNode } from "../support/docs.mjs";
import { run, scratch, seeItTrain, started } from "./scratch.mjs";

let wheel;

test.beforeAll(() => {
  const built = scratch();
  // It makes the source distribution, and then the wheel from that.
  run(ROOT, "python", "-m", "build", "--outdir", built);
  wheel = join(
    built,
    readdirSync(built).find((name) => name.endsWith("py3-none-any.whl")),
  );

  // The notebooks get the wheel's package, and keep their settings out of the user's home.
  const installed = scratch();
  run(installed, "pip", "install", "--no-deps", "--target", ".", wheel);
  process.env.PYTHONPATH = installed;
  for (const name of ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME"])
    process.env[name] = scratch();
});

function notebooks() {
  const folder = scratch();
  cpSync(join(ROOT, "tests/hosts/notebooks"), folder, { recursive: true });
  cpSync(join(ROOT, "examples/notebook.ipynb"), join(folder, "notebook.ipynb"));
  return folder;
}

/** A page that reaches nothing but this machine's files and servers. */
async function offline(url) {
  const page = await newPage({ viewport: { width: 1280, height: 1000 } });
  await page.route(/^https?:\/\/(?!127\.0\.0\.1)/, (route) => route.abort());
  // The hosts' own scripts may fail without their CDNs.
  page.removeAllListeners("pageerror");
  await page.goto(url);
  return page;
}

for (const [name, source] of [
  ["the wheel", () => wheel],
  ["a git URL", () => `git+${pathToFileURL(ROOT).href}`],
]) {
  test(`from ${name}, pip installs a package whose figure trains`, async () => {
    const folder = scratch();
    const inClean = (...command) => run(folder, "env", "-u", "PYTHONPATH", ...command);
    inClean("python", "-m", "venv", "env");
    inClean("env/bin/pip", "install", source());
    const program = "import mixture_density as md; open('out.html', 'w').write(md.figure()._repr_html_())";
    inClean("env/bin/python", "-c", program);
    await seeItTrain(await offline(pathToFileURL(join(folder, "out.html")).href));
  });
}

/** Writes a notebook with these cells, for the kernel that has PyTorch. */
function withTorch(cwd, name, sources) {
  run(cwd, process.env.TORCH_PYTHON, "-m", "ipykernel", "install", "--user", "--name", "torch");
  const empty = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source, id) => ({ ...empty, id: `${id}`, source }));
  const metadata = { kernelspec: { name: "torch", display_name: "torch", language: "python" } };
  writeFileSync(join(cwd, name), JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
}

async function inJupyterLab(cwd, name) {
  const flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=test"];
  const quiet = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=",
    "--LabApp.extension_manager=readonly",
    // It would open an earlier test's notebook again, in front of this one.
    `--LabApp.workspaces_dir=${scratch()}`,
  ];
  const updates = "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate";
  const url = await started((port) => ["jupyter", "lab", `--port=${port}`, ...flags, ...quiet, updates], {
    cwd,
  });
  const page = await offline(`${url}lab/tree/${name}?token=test`);
  await page.getByText("| Idle").waitFor();
  // The kernel may be idle before the file's cells have taken the place of the empty one.
  await page.evaluate(async () => {
    const { context, revealed, sessionContext } = jupyterapp.shell.currentWidget;
    await Promise.all([context.ready, revealed, sessionContext.ready]);
  });
  const runCell = (index) =>
    page.evaluate(async (index) => {
      const { content } = jupyterapp.shell.currentWidget;
      content.activeCellIndex = index;
      await jupyterapp.commands.execute("notebook:run-cell");
      return content.model.cells.get(index).toJSON().outputs[0]?.text;
    }, index);
  return { page, url, runCell };
}

test("JupyterLab: it trains, follows Python, gives its model back, and runs again with no kernel", async () => {
  const cwd = notebooks();
  const { page, url, runCell } = await inJupyterLab(cwd, "notebook.ipynb");
  await runCell(1);
  const figure = await seeItTrain(page);
  await page.screenshot({ path: join(ROOT, "build/JupyterLab.png") });
  await eventually(async () => /Components: 3/.test(await runCell(9)));
  await runCell(7);
  assert.match(String(await runCell(9)), /Components: None/);
  await eventually(async () => (await figure.getAttribute("components")) === "5");
  await finish(figure);
  await eventually(async () => /Components: 5/.test(await runCell(9)));

  // The reader's own choice reaches Python's model, and outlasts the next change from there.
  await figure.getByLabel("Components").selectOption("2");
  await eventually(async () => /Components: None/.test(await runCell(9)));
  await finish(figure);
  await eventually(async () => /Components: 2/.test(await runCell(9)));
  await page.evaluate(() =>
    jupyterapp.shell.currentWidget.sessionContext.session.kernel
      .requestExecute({ code: "figure.seed = 7" })
      .done.then(() => {}),
  );
  await eventually(async () => (await figure.getAttribute("seed")) === "7");
  assert.equal(await figure.getAttribute("components"), "2");

  await page.evaluate(async () => {
    await jupyterapp.shell.currentWidget.context.save();
    await jupyterapp.shell.currentWidget.sessionContext.shutdown();
  });
  await seeItTrain(await offline(`${url}lab/workspaces/other/tree/notebook.ipynb?token=test`));
});

test("marimo: it trains, and a cell that reads the model runs again", async () => {
  const command = (port) => ["marimo", "run", "notes_marimo.py", "--headless", "--no-token", "--port", port];
  const page = await offline(await started(command, { cwd: notebooks() }));
  await seeItTrain(page);
  await page.getByText("Components: 3").waitFor();
  await page.screenshot({ path: join(ROOT, "build/marimo.png") });
});

test("nbconvert: every figure of the example trains from disk, with no kernel and no network", async () => {
  const folder = notebooks();
  run(folder, "jupyter", "nbconvert", "--execute", "--to", "html", "notebook.ipynb");
  const page = await offline(pathToFileURL(join(folder, "notebook.html")).href);
  await seeItTrain(page);
  assert.match(await descriptionOf(await finish(page.locator("mixture-density").nth(1))), /two-link arm/);
  const ring = await finish(page.locator("mixture-density").nth(2));
  assert.match(await descriptionOf(ring), /up against across.*Peaks in each: 2, 2, 2/);
  await page.screenshot({ path: join(ROOT, "build/nbconvert.png") });
});

test("Quarto: it trains from disk, with no kernel and no network", async () => {
  const folder = notebooks();
  run(folder, "quarto", "render", "notes.qmd", "--execute-daemon", "0");
  assert.match(readFileSync(join(folder, "notes.html"), "utf8"), /<mixture-density/);
  const page = await offline(pathToFileURL(join(folder, "notes.html")).href);
  await until(await seeItTrain(page));
  await page.screenshot({ path: join(ROOT, "build/Quarto.png") });
});

test("a sanitised export drops the script, and says what to untick", async () => {
  const folder = notebooks();
  run(folder, "jupyter", "nbconvert", "--execute", "--sanitize-html", "--to", "html", "notebook.ipynb");
  const text = await (await offline(pathToFileURL(join(folder, "notebook.html")).href))
    .locator("body")
    .innerText();
  assert.match(text, /untick “Sanitize HTML”/);
  assert.doesNotMatch(text, /WebAssembly\.instantiate/);
});

test("a ReLU network from PyTorch shows in JupyterLab and in its export, with PyTorch's own loss", async () => {
  const cwd = notebooks();
  withTorch(cwd, "relu.ipynb", readFileSync(join(cwd, "relu.py"), "utf8").split("# %%\n").slice(1));
  const lossOf = async (figure) => numbersAfter(await descriptionOf(await finish(figure)), "the loss is")[0];

  const { page, runCell } = await inJupyterLab(cwd, "relu.ipynb");
  await runCell(0);
  const first = page.locator("mixture-density").first();
  assert.ok((await lossOf(first)) > 0);
  const loss = Number(String(await runCell(1)));
  assert.ok(loss < -0.9, `${loss}`);
  await eventually(async () => Math.abs((await lossOf(first)) - loss) < 0.01);
  await page.screenshot({ path: join(ROOT, "build/PyTorch.png") });

  run(cwd, "jupyter", "nbconvert", "--execute", "--to", "html", "relu.ipynb");
  const exported = await offline(pathToFileURL(join(cwd, "relu.html")).href);
  const printed = Number(await exported.locator(".jp-OutputArea-output pre").last().textContent());
  near(await lossOf(exported.locator("mixture-density").last()), printed, 0.01);
});

test("JupyterLab: a model goes to PyTorch and back into its corner plot, and into an export", async () => {
  const cwd = notebooks();
  const make = `import mixture_density as md, torch
figure = md.figure(figure="corner", points=500, epochs=5, pace="instant", x_names=["u", "v"])
figure`;
  const change = `net = figure.to_torch()
net.layers[-1].bias.data[0] = 1.25
figure.model = net.to_dict()
print(figure.to_torch().layers[-1].bias[0].item())`;
  withTorch(cwd, "back.ipynb", [make, "print(figure.model is None)", change]);
  const { page, runCell } = await inJupyterLab(cwd, "back.ipynb");
  await runCell(0);
  const figure = await finish(page.locator("mixture-density"));
  const bias = async (figure) => (await modelOf(await until(figure))).layers.at(-1).biases[0];
  await eventually(async () => /False/.test(await runCell(1)));
  assert.equal(Number(String(await runCell(2))), 1.25);
  await eventually(async () => (await bias(figure)) === 1.25);
  assert.equal(await figure.evaluate(({ data }) => data.t.length), 500);

  const fresh = `import mixture_density as md, torch
from mixture_density.mdn import MixtureDensityNetwork
net = MixtureDensityNetwork(1, 1, 2)
net.layers[-1].bias.data[0] = 1.25
x = torch.rand(50, 1)
md.figure({"x": x, "t": x**2}, model=net.to_dict(), slices=torch.tensor([0.25, 0.5]), x_range=(x.min(), x.max()))`;
  withTorch(cwd, "new.ipynb", [fresh]);
  run(cwd, "jupyter", "nbconvert", "--execute", "--to", "html", "new.ipynb");
  const exported = (await offline(pathToFileURL(join(cwd, "new.html")).href)).locator("mixture-density");
  assert.equal(await bias(exported), 1.25);
  assert.deepEqual(await exported.evaluate(({ data, settings }) => [data.t.length, settings.slices]), [
    50,
    [0.25, 0.5],
  ]);
});

test("JupyterLab on a slow machine and an old browser: after Run All, ten figures and a view follow Python", async () => {
  const cwd = notebooks();
  const ten = Array.from(
    { length: 10 },
    (_, i) => `figures.append(md.figure(seed=${i}, epochs=20))\nfigures[-1]`,
  );
  const box = "figures.append(md.figure(seed=10, epochs=20))\nipywidgets.VBox(figures[-1:])";
  const cells = [...ten, box, "for figure in figures: figure.components = 2"];
  withTorch(cwd, "ten.ipynb", ["import ipywidgets, mixture_density as md\nfigures = []", ...cells]);
  const { page } = await inJupyterLab(cwd, "ten.ipynb");
  await page.evaluate("delete AbortSignal.any");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  await page.evaluate(() => jupyterapp.commands.execute("notebook:run-all-cells"));
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  for (let i = 0; i <= 10; i++) {
    await page.evaluate((cell) => jupyterapp.shell.currentWidget.content.scrollToItem(cell), i + 1);
    const { options } = await modelOf(
      await finish(page.locator(`mixture-density[seed="${i}"][components="2"]`)),
    );
    assert.equal(options.components, 2);
  }
});

test("JupyterLab: a view that is the first figure on its page asks for the script", async () => {
  const cwd = notebooks();
  withTorch(cwd, "box.ipynb", ["import ipywidgets, mixture_density as md\nipywidgets.VBox([md.figure()])"]);
  const { page, runCell } = await inJupyterLab(cwd, "box.ipynb");
  await page.evaluate("delete AbortSignal.any");
  await runCell(0);
  await seeItTrain(page);
});

for (const name of pagesWith("python"))
  test(`JupyterLab: the Python of ${name} runs, cell by cell, and each figure finishes`, async () => {
    const [cwd, cells] = [readersFolder(`notebooks/${name}`), examples("python", name)];
    runInNode(name, cwd);
    withTorch(
      cwd,
      "docs.ipynb",
      cells.map(({ code }) => code),
    );
    const { page, runCell } = await inJupyterLab(cwd, "docs.ipynb");
    await page.emulateMedia({ reducedMotion: "reduce" });
    for (const [index, { code, place }] of cells.entries()) {
      const outputs = () =>
        page.evaluate(
          (n) => jupyterapp.shell.currentWidget.content.model.cells.get(n).toJSON().outputs,
          index,
        );
      await runCell(index);
      const all = await outputs();
      assert.deepEqual(
        all.flatMap(({ ename, evalue }) => (ename ? `${ename}: ${evalue}` : [])),
        [],
        place,
      );
      if (all.some(({ data }) => data?.["text/html"]))
        await page.locator(`.jp-Cell[data-windowed-list-index="${index}"] mixture-density`).waitFor();
      else if (!/^figure\.\w+ = /m.test(code)) continue;
      // A reader waits for the figure, and so Python has its model by the next cell.
      await page.waitForTimeout(500);
      const figure = await finish(page.locator("mixture-density").last());
      assert.equal(await figure.locator(".warnings").textContent(), "", place);
      await page.waitForTimeout(500);
    }
  });
