// A model on its way out of a figure and into one. tests/hosts/ has the tests that run PyTorch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { FIGURES, modelOf, openFigure, openHost, press, saved, test, until } from "../support/browser.mjs";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const said = async (figure) =>
  (await figure.locator(".error, .warnings, .notices").allTextContents()).join("");
const FILE = read("tests/fixtures/model-v1.json");
const TABLE = `<script type="text/csv">a,b\n${Array.from({ length: 60 }, (_, n) => `${n / 7},${(n * n) % 11}`).join("\n")}</script>`;

async function zipOf(figure, page) {
  await press(figure, "Save");
  const files = unzipSync(await saved(page, () => press(figure, "Save for PyTorch")));
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

test("the zip has the module, the model, every digit of the data, and names only as text", async () => {
  const [figure, page] = await openFigure(
    `<mixture-density x-names='=cmd("x")' t-names="split" components="2" epochs="2">${TABLE}</mixture-density>`,
  );
  const { "model.json": model, "data.csv": csv, ...code } = await zipOf(figure, page);
  assert.deepEqual(code, { "mdn.py": read("dist/mdn.py"), "train.py": read("www/pytorch/train.py") });
  assert.equal(read("dist/mdn.py"), read("www/notebook/mixture_density/mdn.py"));
  assert.deepEqual(JSON.parse(model), await modelOf(figure));
  const [header, ...rows] = csv.trimEnd().split("\r\n");
  assert.equal(header, `"'=cmd(""x"")",split,split_`);
  assert.deepEqual(
    rows.map((row) => row.split(",", 2).map(Number)),
    Array.from({ length: 60 }, (_, n) => [n / 7, (n * n) % 11]),
  );
  assert.equal(rows.filter((row) => row.endsWith(",held-out")).length, 9);
});

test("a race's zip has every row, and holds out those that it scored", async () => {
  const tag = `<mixture-density figure="race" rivals="none" components="2" epochs="2" validation="0">${TABLE}</mixture-density>`;
  const csv = (await zipOf(...(await openFigure(tag))))["data.csv"];
  assert.deepEqual([csv.match(/training/g).length, csv.match(/held-out/g).length], [51, 9]);
});

test("with no network or no data there is no button, and toPyTorch says why", async () => {
  const [figure] = await openFigure('<mixture-density epochs="1"></mixture-density>');
  await press(figure, "Save");
  for (const change of [
    (element) => (element.predict = () => ({ weights: [1], means: [0], sigmas: [1] })),
    (element, file) => Object.assign(element, { predict: null, model: JSON.parse(file) }),
  ]) {
    await figure.evaluate(change, FILE);
    assert.equal(
      await figure.evaluate((element) => element.toPyTorch().catch(({ code }) => code)),
      "no-network",
    );
    assert.equal(await (await until(figure)).getByRole("button", { name: "Save for PyTorch" }).count(), 0);
  }
});

test("a model from the library's own entry, or its parsed file, can be set, and anything else is refused", async () => {
  const [figure] = await openFigure('<mixture-density epochs="1"></mixture-density>');
  const [file, refusals] = await figure.evaluate(async (element) => {
    const { init, Trainer } = await import("/dist/library.mjs");
    await init();
    const model = new Trainer({ x: [1, 2, 3], t: [4, 6, 5] }).model();
    element.model = model;
    const refusal = (model) => {
      try {
        element.model = model;
      } catch ({ code }) {
        return code;
      }
    };
    return [
      JSON.stringify(model),
      ["model.json", Promise.resolve(), { format: "mixture-density" }].map(refusal),
    ];
  });
  assert.deepEqual(refusals, ["invalid-argument", "invalid-argument", "invalid-model"]);
  assert.equal(JSON.stringify(await modelOf(await until(figure))), file);
  // Its columns are called x and t, as the example's are, but it has never seen those points.
  assert.equal(await figure.evaluate(({ data }) => data), null);
});

test("a model file can be set before the wasm has started, or stand inside the tag", async () => {
  const child = (text) => `<script type="application/json" data-model>${text}</script>`;
  const page = await openHost(
    `<mixture-density id="early"></mixture-density><script>early.model = ${FILE}</script>
    <mixture-density>${child(FILE)}</mixture-density><mixture-density>${TABLE}${child(FILE)}</mixture-density>
    <mixture-density>${child(FILE.slice(0, 99))}</mixture-density>`,
  );
  const [early, inside, other, cut] = await page.locator("mixture-density").all();
  for (const figure of [early, inside, other])
    assert.deepEqual((await modelOf(await until(figure))).layers, JSON.parse(FILE).layers);
  assert.equal(await inside.locator(".warnings").textContent(), "");
  assert.match(await said(other), /without the data.*"θ1","θ2".*"a" → "b"/);
  assert.match(await said(await until(cut, "error")), /not a usable model file/);
});

test("each figure shows its own model again, on its own points", async () => {
  const [figure] = await openFigure('<mixture-density epochs="1" components="2"></mixture-density>');
  // An empty sketch has no model.
  for (const name of FIGURES.filter((name) => name !== "sketch")) {
    await figure.evaluate((element, figure) => Object.assign(element, { model: null, figure }), name);
    const state = () => figure.evaluate(({ model, data }) => JSON.stringify([model, data]));
    await until(figure);
    const before = await state();
    await figure.evaluate((element) => Object.assign(element, { model: element.model.toJSON() }));
    await until(figure);
    assert.ok((await state()) === before, name);
  }
});

test("a model is not shown on other points with the same targets, and new points end it", async () => {
  const [first, page] = await openFigure(
    '<mixture-density epochs="1"></mixture-density><mixture-density epochs="1" noise="0.5"></mixture-density>',
  );
  const [file, second] = [await modelOf(first), page.locator("[noise]")];
  for (const figure of [first, second])
    await figure.evaluate((element, model) => Object.assign(element, { model }), file);
  assert.equal(await (await until(second)).evaluate(({ data }) => data), null);
  await (await until(first)).evaluate((element) => (element.points = 200));
  assert.equal(await (await until(first)).evaluate(({ data }) => data.t.length), 200);
});

test("the property overrules a child that came or went before it", async () => {
  const [figure] = await openFigure(
    `<mixture-density><script type="application/json" data-model>${FILE}</script></mixture-density>`,
  );
  await figure.evaluate((element) => {
    element.replaceChildren();
    element.model = new MixtureDensity.Trainer({ x: [1, 2], t: [3, 4], xNames: ["side"] }).model();
  });
  assert.deepEqual((await modelOf(await until(figure))).x.names, ["side"]);
});

test("the loss panel of a model that was set gives its loss on the data, and a style can hide the notices", async () => {
  const rows = Array.from({ length: 60 }, (_, n) => `${n},${n === 7 ? "" : (n * n) % 17}`);
  const [figure, page] = await openFigure(
    `<mixture-density components="2" epochs="5"><script type="text/csv">a,b\n${rows.join("\n")}</script></mixture-density>`,
  );
  const loss = await figure.evaluate((element) => {
    const { model, data } = element;
    element.model = model.toJSON();
    return model.nll(data);
  });
  assert.ok(
    (await (await until(figure)).evaluate((element) => element.toSVG())).includes(`>${loss.toFixed(3)}<`),
  );
  await figure.getByText("1 missing value").waitFor();
  await page.addStyleTag({ content: "mixture-density::part(notices) { display: none }" });
  assert.equal(await figure.getByText("1 missing value").isVisible(), false);
});
