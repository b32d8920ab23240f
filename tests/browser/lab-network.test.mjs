// One network in the lab: in, fitted, judged and out again.

import assert from "node:assert/strict";
import { example, init, Model, readTable } from "../../dist/mixture-density.mjs";
import {
  descriptionOf,
  eventually,
  modelOf,
  near,
  numbersAfter,
  openHost,
  pixelsOf,
  press,
  saved,
  test,
  until,
} from "../support/browser.mjs";
import { openLab as openAnyLab } from "../support/lab.mjs";

await init();
const SINUSOID = example("inverse-sinusoid", { points: 600, seed: 1 });
const csv = (header, { x, t } = SINUSOID) =>
  `${header}\n${x.map((value, n) => [n + 1, value, t[n]].join()).join("\n")}`;

/** The lab. `watch` turns to one network for the table at hand, and `open` does so for a new one. */
async function openLab() {
  const tools = await openAnyLab();
  const watch = () => tools.after(() => tools.lab.getByLabel("Method").selectOption("network"));
  const open = (content) => tools.open(content).then(watch);
  const figure = tools.lab.locator(".result:not([hidden]) mixture-density");
  return { ...tools, figure, watch, open };
}

test("from a file to a fit to predictions, and the same numbers from the saved model", async () => {
  const { page, lab, figure, open, give } = await openLab();
  await open(csv("row,level (m),flow (l/s)"));
  assert.match(await descriptionOf(await until(figure)), /flow \(l\/s\) against level \(m\)/);
  const predictions = await saved(page, () => press(lab, "Predictions (CSV)"));
  const file = await saved(page, () => press(lab, "Save model"));

  const [table, mixture] = [
    readTable(predictions.toString()),
    Model.fromJSON(file.toString()).predict(SINUSOID.x[5]),
  ];
  const expected = [SINUSOID.x[5], mixture.mean()[0], Math.sqrt(mixture.variance()), mixture.modes()[0][0]];
  expected.push(...[0.05, 0.25, 0.5, 0.75, 0.95].map((p) => mixture.quantile(p)));
  const row = [6, expected[0], SINUSOID.t[5], ...expected.slice(1)];
  assert.deepEqual(
    [table.rowCount, table.columns.slice(0, -1).map(({ name }) => table.values(name)[5])],
    [600, row],
  );
  const samples = readTable((await saved(page, () => press(lab, "Samples (CSV)"))).toString());
  assert.ok(
    Model.fromJSON(file.toString()).nll(samples.select({ x: ["level (m)"], t: ["flow (l/s)"] })) < -0.8,
  );

  const other = await openLab();
  await other.give("Load model", file);
  await other.lab.getByText("Loaded the model").waitFor();
  await until(other.figure);
  assert.deepEqual(
    await other.figure.locator("button:not(.full-screen)").allTextContents(),
    ["More"],
    "there is nothing to train on",
  );
  const asked = `${csv("row,LEVEL (M),other")}\n\n601,,1`;
  const lines = (await saved(other.page, () => other.give("Predict for a file", asked)))
    .toString()
    .split("\r\n");
  assert.equal(lines[6], `${row},`);
  assert.deepEqual(lines.slice(601), [",".repeat(11), `601,,1${",".repeat(9)}level (m) has no number`, ""]);
  await give("Load model", file);
  await lab.getByText("Loaded the model").waitFor();
  await until(figure);
  assert.deepEqual(await saved(page, () => press(lab, "Predictions (CSV)")), predictions);
});

test("a table can be dropped, pasted or typed, in UTF-16 too, and its columns changed or swapped", async () => {
  const { page, lab, figure, open, after, watch } = await openLab();
  const names = async () =>
    (await until(figure)).evaluate(({ model }) => `${model.xNames} → ${model.tNames}`);
  const small = (header) => csv(header, example("inverse-sinusoid", { points: 12, seed: 1 }));
  const send = (type, text) =>
    page.evaluate(
      ([type, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(...(type === "drop" ? [new File([text], "file.csv")] : [text, "text/plain"]));
        document.dispatchEvent(
          type === "drop"
            ? new DragEvent(type, { dataTransfer: transfer })
            : new ClipboardEvent(type, { clipboardData: transfer }),
        );
      },
      [type, text],
    );
  await after(() => send("drop", small("id,a,b"))).then(watch);
  assert.equal(await names(), "a → b");
  await after(() => send("paste", small("id,c,d").replaceAll(",", "\t"))).then(watch);
  assert.equal(await names(), "c → d");
  await press(lab, "Paste");
  await lab.getByRole("textbox").fill(small("id,e,f"));
  await after(() => press(lab, "Read")).then(watch);
  assert.equal(await names(), "e → f");
  await open(Buffer.from(`\ufeff${small("id,温度,Größe")}`, "utf16le"));
  await after(() => press(lab, "Swap inputs and targets"));
  assert.equal(await names(), "Größe → 温度");
  await after(() => lab.getByLabel("Use of id").selectOption("x"));
  assert.equal(await names(), "id,Größe → 温度");

  const before = await pixelsOf(figure);
  await figure.getByRole("slider", { name: "Größe" }).press("End");
  await eventually(async () => (await pixelsOf(figure)) !== before);
  await figure.getByLabel("Plot against").selectOption("Größe");
  await eventually(async () => /温度 against Größe/.test(await descriptionOf(figure)));
});

test("a failed or cancelled import leaves the fit as it was, and an ambiguity offers a choice", async () => {
  const { lab, figure, give, after, watch, message } = await openLab();
  await after(() => press(lab, "Penguins")).then(watch);
  assert.match(await lab.textContent(), /Gorman.*CC0/);
  const model = await modelOf(await until(figure));
  for (const [content, cause] of [
    ["PK\x03\x04\x14\x00", /Save it as CSV/],
    ['{"format": "mixture-density", "version": 7}', /version 7/],
    ["just words", /no column of numbers/],
    ["day,heat\n2020-01-01,3\n2020-01-02,4", /too few rows/],
    ["a;b\n1,234;5\n2,345;7\n3,456;8", /Line 2 is ambiguous/],
  ]) {
    await after(() => give("Choose a file", content));
    assert.match(await message(), cause);
    assert.deepEqual(await modelOf(figure), model);
  }
  await after(() => press(lab, "Read it as 1.234")).then(watch);
  assert.deepEqual(await (await until(figure)).evaluate(({ data }) => data.x), [1.234, 2.345, 3.456]);

  const small = await modelOf(figure);
  await give("Choose a file", csv("row,a,b", example("inverse-sinusoid", { points: 60_000, seed: 1 })));
  await lab.getByText("60,000 rows").waitFor();
  await lab.getByLabel("Method").selectOption("network");
  // The page presses Cancel itself, since the last run may be over before a click from outside arrives.
  const cancelOnceShown = () =>
    document.querySelector("#lab .result:not([hidden]) mixture-density")?.status === "training" &&
    !document.querySelector("#lab .task:not([hidden]) button").click();
  await after(() => lab.page().waitForFunction(cancelOnceShown));
  assert.match(await message(), /Cancelled/);
  assert.deepEqual(await modelOf(await until(figure)), small);
});

test("timestamps keep their digits in the readout, the description and a held input", async () => {
  const { figure, open } = await openLab();
  const rows = Array.from({ length: 60 }, (_, n) => [
    1_700_000_000 + ((n * 7) % 61),
    1_600_000_000 + ((n * 11) % 59),
    Math.sin(n),
  ]);
  await open(`when,since,level\n${rows.join("\n")}`);
  assert.match(await descriptionOf(await until(figure)), /At 17000000[1-5]\d/);
  assert.match(await figure.locator(".parameters p").textContent(), /17000000[1-5]\d/);
  await figure.getByText(/^16000000[1-5]\d/).waitFor();
});

test("the fit follows points as they are drawn, with undo and clear", async () => {
  const { page, lab, figure } = await openLab();
  await press(lab, "Draw");
  await (await until(figure, "paused")).locator(".surface").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await figure.locator(".surface").boundingBox();
  const stroke = async (t) => {
    await page.mouse.move(x + 0.1 * width, y + (1 - t) * height);
    await page.mouse.down();
    await page.mouse.move(x + 0.9 * width, y + (1 - t) * height, { steps: 30 });
    await page.mouse.up();
  };
  const heights = async () =>
    (await until(figure)).evaluate(({ model }) => [0.2, 0.8].map((t) => model.predict(0.5).pdf(t) > 2));
  await stroke(0.2);
  assert.deepEqual(await heights(), [true, false]);
  await stroke(0.8);
  assert.deepEqual(await heights(), [true, true]);
  await press(figure, "Undo");
  assert.deepEqual(await heights(), [true, false]);
  await press(figure, "Clear");
  assert.deepEqual(await (await until(figure, "paused")).evaluate(({ model, data }) => [model, data]), [
    null,
    null,
  ]);
  await figure.getByRole("slider", { name: "Pen" }).press("Enter");
  assert.deepEqual(await (await until(figure)).evaluate(({ data }) => data.t), [0.5]);
});

test("calibration tells a good model from a bad one", async () => {
  const judge = async (attributes) => {
    const page = await openHost(
      `<mixture-density pace="instant" panels="calibration" ${attributes}></mixture-density>`,
    );
    const text = await (await until(page.locator("mixture-density"))).locator(".sentence").textContent();
    return ["loss is", "against", "50% interval holds", "90% interval"].map(
      (words) => numbersAfter(text, words)[0],
    );
  };
  const [loss, gaussian, half, most] = await judge("");
  assert.ok(loss < gaussian - 0.4);
  near(half, 50, 6);
  near(most, 90, 4);
  const [, , tooWide] = await judge('min-sigma="2"');
  const [, , , tooNarrow] = await judge('points="20" jitter="0" epochs="3000"');
  assert.ok(tooWide > 75 && tooNarrow < 65, `${tooWide}, ${tooNarrow}`);
});

test("the number of components is chosen by held-out loss", async () => {
  const { figure, open } = await openLab();
  const noise = example("three-clusters", { points: 1350, noise: 0.1, seed: 1 }).t.filter(
    (_, n) => n % 3 === 0,
  );
  for (const branches of [2, 5]) {
    const x = noise.map((_, n) => ((n * 37) % 450) / 450);
    await open(csv("row,a,b", { x, t: noise.map((value, n) => x[n] + value + 2 * (n % branches)) }));
    const { components } = (await modelOf(await until(figure))).options;
    assert.ok(branches === 2 ? components === 3 : components >= 5, `${components} for ${branches} branches`);
  }
});

test("hostile names stay text in the page, the embed code, the SVG and the CSV", async () => {
  const names = ["</script><img src=x onerror='window.isHacked=1'>&amp;", "=1+1"];
  const { page, lab, figure, open } = await openLab();
  await open(csv(`row,${names}`, example("inverse-sinusoid", { points: 40, seed: 1 })));
  assert.deepEqual((await lab.locator("th").allTextContents()).slice(1), names);
  for (const button of ["Predictions (CSV)", "Samples (CSV)"]) {
    const header = readTable((await saved(page, () => press(lab, button))).toString()).columns.map(
      ({ name }) => name,
    );
    assert.ok(
      header.includes(names[0]) &&
        header.slice(header.indexOf(names[0]) + 1, -1).every((name) => name.startsWith("'=1+1")),
      `${header}`,
    );
  }
  await press(await until(figure), "More");
  const svg = (await saved(page, () => press(figure, "SVG"))).toString();
  const parsed = await page.evaluate((svg) => {
    const image = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [image.querySelectorAll("script, img, parsererror").length, image.documentElement.textContent];
  }, svg);
  assert.ok(parsed[0] === 0 && parsed[1].includes(names[0]));

  // Only a figure that could have a Link button says why it has none.
  assert.equal(await figure.getByText("A link does not carry your data").count(), 0);
  await figure.evaluate((element) => element.setAttribute("link-base", "embed.html"));
  await figure.getByText("A link does not carry your data").waitFor();
  await press(figure, "Embed code");
  const code = await figure.getByRole("textbox").inputValue();
  const host = await openHost(code.replace("mixture-density.js", "dist/mixture-density.js"), {
    script: "",
    reducedMotion: "reduce",
  });
  assert.deepEqual(await modelOf(await until(host.locator("mixture-density"))), await modelOf(figure));
  for (const each of [page, host])
    assert.deepEqual(
      [await each.locator("img").count(), await each.evaluate("window.isHacked")],
      [0, undefined],
    );
});
