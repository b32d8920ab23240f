// The recipes of docs/embedding.md, each built by its real host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/shell.mjs";
import {
  drawn,
  eventually,
  isDark,
  near,
  newPage,
  press,
  statusOf,
  stepOf,
  test,
  until,
} from "../support/browser.mjs";
import { run, scratch, seeItTrain, served, started } from "./scratch.mjs";

const HERE = join(ROOT, "tests/hosts");

function copyOf(host, scriptFolder = "") {
  const folder = scratch();
  cpSync(join(HERE, host), folder, { recursive: true });
  cpSync(join(ROOT, "dist/mixture-density.js"), join(folder, scriptFolder, "mixture-density.js"));
  return folder;
}

/** An app that has the package and the frameworks installed. */
function appOf(host) {
  const folder = copyOf(host);
  for (const path of ["package.json", "dist"])
    cpSync(join(ROOT, path), join(folder, "node_modules/mixture-density", path), { recursive: true });
  for (const name of ["vue", "react", "react-dom"])
    symlinkSync(join(HERE, "node_modules", name), join(folder, "node_modules", name));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const vite = (...args) =>
    run(folder, process.execPath, join(HERE, "node_modules/vite/bin/vite.js"), "build", ...args);
  return { folder, vite };
}

async function openApp(host) {
  const { folder, vite } = appOf(host);
  vite("--outDir", "client");
  const page = await newPage({ viewport: { width: 1000, height: 1400 } });
  await page.goto(await served(join(folder, "client")));
  return page;
}

test("mdBook: it trains, follows the theme, and its arrow keys do not turn the page", async () => {
  const folder = copyOf("mdbook");
  run(folder, "mdbook", "build");
  const page = await newPage();
  await page.goto(`${await served(join(folder, "book"))}mixtures.html`);
  const figure = await seeItTrain(page);
  await figure.getByRole("slider", { name: "Slice 2" }).press("ArrowRight");
  await drawn(figure);
  assert.equal(await figure.getAttribute("slices"), "0.2 0.51 0.8");
  assert.match(page.url(), /mixtures/);
  assert.equal(await isDark(figure), false);
  await page.getByRole("button", { name: "Change theme" }).click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await drawn(figure);
  assert.equal(await isDark(figure), true);
});

test("MkDocs Material: it trains after instant navigation", async () => {
  const folder = copyOf("mkdocs", "docs");
  mkdirSync(join(folder, "site"));
  const url = await served(join(folder, "site"));
  execFileSync("mkdocs", ["build", "-q"], { cwd: folder, env: { ...process.env, SITE_URL: url } });
  const page = await newPage();
  await page.goto(url, { waitUntil: "networkidle" });
  await page.evaluate("window.isSameDocument = true");
  await page.getByRole("link", { name: "the figure" }).click();
  assert.equal(await isDark(await seeItTrain(page)), true);
  assert.equal(await page.evaluate("window.isSameDocument"), true);
});

for (const [host, scripts, flags, path] of [
  ["hugo", "static", ["--baseURL", "/blog/"], "posts/mixtures/"],
  ["jekyll", "assets", ["build"], "2024/01/01/mixtures.html"],
]) {
  test(`${host}: it trains in a post under a sub-path, and Markdown leaves a formula alone`, async () => {
    const [folder, site] = [copyOf(host, scripts), scratch()];
    run(folder, host, ...flags, "--destination", join(site, "blog"));
    const page = await newPage({ viewport: { width: 1000, height: 1400 } });
    await page.goto(`${await served(site)}blog/${path}`);
    await seeItTrain(page);
    assert.match(
      await (await until(page.locator("[formula]"))).getAttribute("formula"),
      /2\*t\*t \+ \(t < 0\)/,
    );
  });
}

test("Hugo: the shortcode takes a table, a note and a bare switch, and keeps its script when it is edited", async () => {
  const folder = copyOf("hugo", "static");
  const flags = ["--bind", "127.0.0.1", "--disableLiveReload"];
  const url = `${await started((port) => ["hugo", "server", "--port", port, ...flags], { cwd: folder })}posts/inside/`;
  const shortcode = join(folder, "layouts/shortcodes/mixture-density.html");
  assert.ok(readFileSync(join(ROOT, "docs/embedding.md"), "utf8").includes(readFileSync(shortcode, "utf8")));
  await fetch(url);
  appendFileSync(shortcode, "Edited");
  await eventually(async () => (await (await fetch(url)).text()).includes("Edited"));
  const page = await newPage({ viewport: { width: 1000, height: 1400 } });
  await page.goto(url);
  const [bare, table] = await page.locator("mixture-density").all();
  assert.deepEqual(await (await until(bare, "paused")).evaluate((tag) => tag.getAttributeNames()), [
    "paused",
  ]);
  assert.deepEqual(await (await until(table)).evaluate(({ data }) => [data.xNames, data.t.length]), [
    ["*flow*"],
    3,
  ]);
  await table.getByText("A jam").waitFor();
});

test("reveal.js: it waits for its slide, is sharp when scaled, and keeps its keys", async () => {
  const folder = copyOf("reveal");
  cpSync(join(HERE, "node_modules/reveal.js/dist"), join(folder, "reveal"), { recursive: true });
  const page = await newPage({ viewport: { width: 1600, height: 1100 } });
  await page.goto(await served(folder));
  const figure = await until(page.locator("mixture-density"), "paused");
  await page.waitForTimeout(1000);
  assert.deepEqual([await statusOf(figure), await stepOf(figure)], ["paused", 0]);
  await page.keyboard.press("ArrowRight");
  await seeItTrain(page);
  const canvas = figure.locator("canvas");
  near(await canvas.evaluate(({ width }) => width), (await canvas.boundingBox()).width, 1);
  await figure.getByRole("slider", { name: "Slice 2" }).press("ArrowRight");
  assert.equal(await page.evaluate("Reveal.getIndices().h"), 1);
});

test("Vite: it imports on the server, and trains in the client", async () => {
  const { folder, vite } = appOf("vite");
  vite("--outDir", "client");
  vite("--ssr", "app.js", "--outDir", "server");
  const { render } = await import(join(folder, "server/app.js"));
  const index = join(folder, "client/index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<!--app-->", render()));
  const page = await newPage();
  await page.goto(await served(join(folder, "client")));
  await seeItTrain(page);
});

test("Vue: bound properties mean what they say, and data and models may be reactive", async () => {
  const page = await openApp("vue");
  const figure = await seeItTrain(page);
  assert.deepEqual(await figure.evaluate(({ model }) => model.options.hiddenUnits), [16, 16]);
  const copy = await until(page.locator("#copy"));
  assert.deepEqual(await copy.evaluate(({ data, model }) => [data.xNames, model.options.hiddenUnits]), [
    ["x"],
    [16, 16],
  ]);
  await page.getByLabel("Hold").check();
  await figure.evaluate((element) => element.reset());
  await until(figure, "paused");
  await page.getByLabel("Hold").uncheck();
  await until(figure, "training");
});

test("React: properties mean what they say, and events arrive", async () => {
  const page = await openApp("react");
  const figure = await seeItTrain(page);
  await page.getByText("Trained with 3").waitFor();
  const table = await until(page.locator("#table"));
  assert.deepEqual(await table.evaluate(({ data }) => [data.xNames, data.x.length]), [["2020"], 30]);
  await press(page, "Use four");
  await page.getByText("Trained with 4").waitFor();
  assert.equal(await figure.getAttribute("components"), "4");
});

test("the workflows pass actionlint, and Pages publishes what `npm run site` writes", () => {
  assert.equal(run(ROOT, "actionlint", ".github/workflows/pages.yml", ".github/workflows/release.yml"), "");
  assert.match(
    readFileSync(join(ROOT, ".github/workflows/pages.yml"), "utf8"),
    /npm run site.*path: site\n/s,
  );
});

test("the published folder works under a sub-path, with its iframe page", async () => {
  const folder = scratch();
  run(ROOT, "npm", "run", "site");
  cpSync(join(ROOT, "site"), join(folder, "some/path"), { recursive: true });
  const [page, url] = [await newPage({ reducedMotion: "reduce" }), `${await served(folder)}some/path/`];
  await page.goto(url);
  await until(page.locator("#demo"));
  await page.goto(`${url}dist/embed.html?components=2`);
  const figure = await until(page.locator("mixture-density"));
  assert.equal(await figure.evaluate(({ model }) => model.options.components), 2);
});
