// What `npm run release` writes, used outside the checkout by someone who has no Rust.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.mjs";
import { newPage, test, until } from "../support/browser.mjs";
import { examples } from "../support/docs.mjs";
import { run, scratch, seeItTrain, started } from "./scratch.mjs";

test("the zip trains by double-click, the tarball fits in Node, and the wheel shows a figure in a notebook", async () => {
  run(ROOT, "npm", "run", "release");
  const folder = scratch();
  cpSync(join(ROOT, "release"), folder, { recursive: true });
  const PATH = process.env.PATH.split(delimiter)
    .filter((path) => !existsSync(join(path, "cargo")))
    .join(delimiter);
  const use = (program, ...args) =>
    execFileSync(program, args, {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
      env: { ...process.env, PATH, PYTHONPATH: "wheel", PIP_TARGET: "wheel", PIP_NO_DEPS: "1" },
    });
  const follow = (blocks) => blocks.map(({ code }) => use("sh", "-e", "-c", code));
  const opened = async (path) => {
    const page = await newPage();
    // nbconvert's page asks a CDN for scripts that a figure does not need.
    await page.route(/^https?:/, (route) => route.abort());
    await page.goto(pathToFileURL(join(folder, path)).href);
    return page;
  };
  assert.equal(use("sha256sum", "--check", "SHA256SUMS").match(/: OK/g).length, 6);

  use("python", "-m", "zipfile", "--extract", "mixture-density-site.zip", ".");
  await seeItTrain(await opened("mixture-density/index.html"));

  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  follow(examples("sh", "docs/embedding.md"));
  const fit = `import { example, fit, init } from "mixture-density"; await init();
    console.log((await fit(example("inverse-sinusoid", { seed: 1 }), { seed: 1 })).predict(0.5).modes().length)`;
  assert.equal(use("node", "--input-type=module", "--eval", fit).trim(), "3");

  const cell = { cell_type: "code", id: "a", metadata: {}, outputs: [], execution_count: null };
  const source = "import mixture_density as md\nassert 'wheel' in md.__file__\nmd.figure(pace='instant')";
  writeFileSync(
    join(folder, "notes.ipynb"),
    JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [{ ...cell, source }] }),
  );
  follow(examples("sh", "docs/notebooks.md"));
  await until((await opened("notes.html")).locator("mixture-density"));

  for (const path of [
    ".",
    "mixture-density/dist",
    "node_modules/mixture-density/dist",
    "wheel/mixture_density/static",
  ])
    assert.match(
      readFileSync(join(folder, path, "LICENSES.txt"), "utf8"),
      /ndarray \d.*Apache License.*gifenc \d/s,
    );
  const modules = [".", "mixture-density/dist", "node_modules/mixture-density/dist", "wheel/mixture_density"];
  assert.equal(new Set(modules.map((path) => readFileSync(join(folder, path, "mdn.py"), "utf8"))).size, 1);
});

test("the README's first command serves the lesson", async () => {
  // Its second is `npm test`.
  const [command] = examples("sh", "README.md")[0].code.split("\n");
  const url = await started((port) => ["sh", "-c", `PORT=${port} ${command}`], { cwd: ROOT });
  const page = await newPage();
  await page.goto(url);
  await seeItTrain(page);
});
