// The lab's way from a table to an answer and out again, on which nothing is lost.

import assert from "node:assert/strict";
import { init, Predictor, readTable } from "../../dist/mixture-density.mjs";
import { eventually, near, press, saved, test } from "../support/browser.mjs";
import { evenly, lines, openLab as openAnyLab } from "../support/lab.mjs";

await init();

/** Rent is 10 for each square metre, and 300 more in York, give or take 50. */
function flat(n) {
  const [size, town] = [30 + Math.round(70 * evenly(n, Math.SQRT2)), ["York", "Hull", "Bath"][n % 3]];
  const day = new Date(Date.UTC(2024, 0, 1 + ((n * 37) % 300))).toISOString().slice(0, 10);
  return [
    `F${n}`,
    size,
    town,
    day,
    Math.round(10 * size + (town === "York" ? 300 : 0) + 100 * evenly(n, Math.PI) - 50),
  ];
}
const flats = (count = 300) => `id,size,town,listed,rent\n${lines(count, flat)}`;
const numbersIn = (text) =>
  text.match(/\d[\d,]*(\.\d+)?/g).map((number) => Number(number.replaceAll(",", "")));

async function openLab(options) {
  const tools = await openAnyLab(options);
  const result = tools.lab.locator(".result:not([hidden])");
  const field = (name) => result.locator(".question").getByLabel(name, { exact: true });
  return {
    ...tools,
    result,
    field,
    answer: () => result.locator(".answer").textContent(),
    save: async () => (await saved(tools.page, () => press(tools.lab, "Save model"))).toString(),
  };
}

test("from a table to an answer, its reasons, a file of predictions and a new tab", async () => {
  const { page, lab, result, field, answer, open, give, save } = await openLab();
  await open(flats());
  const uses = ["id", "size", "town", "listed"].map((name) => lab.getByLabel(`Use of ${name}`).inputValue());
  assert.deepEqual(await Promise.all(uses), ["unused", "number", "category", "date"]);
  await lab.getByText("It assumes that rent is a whole number and never negative.").waitFor();

  await field("size").fill("60");
  await field("town").selectOption("York");
  assert.doesNotMatch(await answer(), /two answers/);
  const [mode, median, , low, high] = numbersIn(await answer());
  for (const [found, expected] of [
    [median, 900],
    [mode, 900],
    [low, 855],
    [high, 945],
  ])
    near(found, expected, found === mode ? 50 : 20);
  await field("town").selectOption("");
  assert.match(await answer(), /two answers/);
  await field("size").fill("900");
  assert.match(await answer(), /size is 900, outside the data/);
  await field("size").fill("big");
  assert.match(await answer(), /could not be read/);

  assert.deepEqual((await result.locator(".bars li > :first-child").allTextContents()).slice(0, 2).sort(), [
    "size",
    "town",
  ]);
  assert.match(await result.locator(".trust").textContent(), /90% intervals held (8|9)\d%/);
  for (const input of ["listed", "size", "town"]) {
    const pixels = () => result.locator(".picture-along").evaluate((canvas) => canvas.toDataURL());
    const before = await pixels();
    await result.getByLabel("Show rent against").selectOption({ label: input });
    await eventually(async () => (await pixels()) !== before);
  }
  await result.getByText(/held at size = big, listed = 2024/).waitFor();

  const asked = 'Town;SIZE;listed;ref\nYork;60,5;2024-03-01;007\n\nHull;n/k;2024-03-01;"a;b"\nOslo;900;;9';
  const predictions = (await saved(page, () => give("Predict for a file", asked))).toString();
  const rows = predictions.trim().split("\r\n");
  const file = await save();
  const expected = Predictor.fromJSON(file).predict({ town: "York", size: 60.5, listed: "2024-03-01" });
  assert.deepEqual(rows[1].split(";").slice(0, 4), ["York", "60,5", "2024-03-01", "007"]);
  assert.deepEqual(
    rows[1].split(";").slice(6, 8).map(Number),
    [0.5, 0.05].map((p) => expected.quantile(p)),
  );
  assert.match(rows[1], /;\d+,\d+;.*;$/, "a decimal comma, and no note");
  assert.equal(rows[2], ";".repeat(11));
  assert.match(rows[3], /^Hull;n\/k;2024-03-01;"a;b";\d.*size could not be read/);
  assert.match(rows[4], /size is outside the data; town is outside the data/);

  const other = await openLab();
  await other.open(file, "predictor.json");
  await other.field("size").fill("60");
  await other.field("town").selectOption("York");
  assert.equal(numbersIn(await other.answer())[1], median);
  assert.equal(
    (await saved(other.page, () => other.give("Predict for a file", asked))).toString(),
    predictions,
  );
});

test("an answer with a small chance still gets a range of its own", async () => {
  const { answer, open } = await openLab();
  const speed = (n) => (evenly(n, Math.E) < 0.07 ? 20 : 60) + 6 * evenly(n, Math.PI);
  await open(`flow,speed\n${lines(1000, (n) => [evenly(n, Math.SQRT2), speed(n)])}`);
  const [, jamFrom, jamTo, jam, flowFrom, flowTo] = numbersIn(await answer());
  for (const [found, expected] of [
    [jamFrom, 20],
    [jamTo, 26],
    [jam, 6],
    [flowFrom, 60],
    [flowTo, 66],
  ])
    near(found, expected, 3);
});

test("a cancelled fit, a drawing, a loaded model and another language lose nothing", async () => {
  const { page, lab, result, open, give, after, save, message } = await openLab();
  await open(flats(), "small.csv");
  const small = await save();
  await give("Choose a file", flats(60_000), "large.csv");
  await result.getByText("rent, from large.csv").waitFor();
  await lab.getByLabel("Use of town").selectOption("unused");
  await after(() => press(lab, "Cancel"));
  assert.match(await message(), /Cancelled/);
  await press(lab, "Start again");
  await result.getByText("rent, from large.csv").waitFor();
  await after(() => press(lab, "Cancel"));
  await lab.getByText("small.csv: 300 rows").waitFor();
  assert.equal(await save(), small);
  await eventually(() => page.workers().length <= 1, "the fit's workers ended");

  await press(lab, "Draw");
  await after(() => give("Load model", small.replaceAll('"rent"', '"other"'), "other.json"));
  await lab.getByLabel("Your fits").selectOption({ label: "1. rent, from small.csv" });
  assert.equal(await save(), small);

  await press(lab, "Paste");
  await lab.locator("textarea").fill("a,b");
  await result.getByLabel("size", { exact: true }).fill("77");
  await press(page, "中文");
  assert.deepEqual(
    [
      await lab.locator("textarea").inputValue(),
      await result.getByLabel("size", { exact: true }).inputValue(),
    ],
    ["a,b", "77"],
  );
  assert.match(await result.locator(".answer").textContent(), /中位数/);
});

test("an export during a fit waits for that fit", async () => {
  const { lab, open, give, save } = await openLab();
  await open(flats());
  await give("Choose a file", flats(3000).replace("rent", "price"));
  const predictor = Predictor.fromJSON(await save());
  assert.ok(predictor.target === "price" && predictor.heldOut.coverage90 > 0.8);
  await lab.locator(".bars:visible").waitFor();
});

test("gaps in every row, dates in doubt and a code for missing are all met", async () => {
  const { page, lab, field, answer, open, after, message } = await openLab({
    viewport: { width: 390, height: 600 },
  });
  const row = (n) => [
    n % 2 ? "" : n,
    n % 2 ? (n % 10 === 1 ? -9999 : n) : "",
    `${1 + (n % 12)}/${1 + (n % 7)}/2024`,
    n + evenly(n, Math.PI),
  ];
  await open(`a,b,day,t\n${lines(200, row)}`);
  assert.match(await message(), /Line 9 is ambiguous/);
  const box = await lab.locator(".message").boundingBox();
  assert.ok(
    box.y >= 0 && box.y + box.height <= page.viewportSize().height + 1,
    "the question is in the window",
  );
  await after(() => press(lab, "Read it as 2024-01-08"));
  await after(() => press(lab, "Take -9999 as missing"));
  assert.equal(await lab.getByText("far from all its other values").count(), 0);
  await field("a").fill("100");
  await field("b").fill("");
  near(numbersIn(await answer())[1], 100.5, 8);
});

test("a large offset keeps its digits", async () => {
  const { field, answer, open } = await openLab();
  await open(
    `x,stamp\n${lines(200, (n) => [evenly(n, Math.SQRT2), 1_700_000_000 + 100 * evenly(n, Math.SQRT2) + evenly(n, Math.PI)])}`,
  );
  await field("x").fill("0.5");
  near(numbersIn(await answer())[1], 1_700_000_050.5, 0.3);
});

test("an export keeps the decimal comma of a file whose dates have points", async () => {
  const { page, lab, open } = await openLab();
  const row = (n) =>
    `${13 + (n % 15)}.0${1 + (n % 9)}.24;${`${n};${n + evenly(n, Math.PI)}`.replace(".", ",")}`;
  await open(`day;x;t\n${lines(200, row)}`);
  const [, first] = (await saved(page, () => press(lab, "Predictions (CSV)"))).toString().split("\n");
  assert.match(first, /^13\.01\.24;0;(-?\d+,\d+;){2}[^.]+$/);
});

test("a question with no answer leaves no picture blank, even after a new fit", async () => {
  const { lab, result, field, answer, open, after } = await openLab();
  await open(flats());
  await field("size").fill("1,250 €");
  assert.match(await answer(), /only one way/);
  await after(() => lab.locator("#forecast").check());
  const isPainted = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  for (const picture of ["answer", "along", "calibration"])
    await eventually(
      () => result.locator(`.picture-${picture}`).evaluate(isPainted),
      `a picture of the ${picture}`,
    );
});

test("a slider follows its box, with either decimal mark, and stays put for what is no number", async () => {
  const { lab, after } = await openLab();
  await after(() => press(lab, "Penguins"));
  const name = "bill length (mm)";
  for (const [typed, shown] of [
    ["35.5", "35.5"],
    ["55,5", "55.5"],
    ["abc", "55.5"],
    ["", "55.5"],
  ]) {
    await lab.getByRole("textbox", { name }).fill(typed);
    assert.equal(await lab.getByRole("slider", { name: `Slide ${name}` }).inputValue(), shown);
  }
});

test("the whole way can be gone by keyboard", async () => {
  const { page, lab, answer, after } = await openLab();
  const tabTo = async (target) => {
    await eventually(async () => {
      await page.keyboard.press("Tab");
      return target.evaluate((element) => element === document.activeElement);
    });
  };
  await lab.getByRole("button", { name: "Choose a file" }).focus();
  await tabTo(lab.getByRole("button", { name: "Penguins" }));
  await after(() => page.keyboard.press("Enter"));
  await tabTo(lab.locator("#target"));
  await after(() => page.keyboard.press("ArrowUp"));
  assert.equal(await page.evaluate("document.activeElement.id"), "target");
  await tabTo(lab.getByRole("slider", { name: /^Slide/ }).first());
  const before = await answer();
  await page.keyboard.press("End");
  assert.notEqual(await answer(), before);
  await tabTo(lab.getByRole("button", { name: "Predictions (CSV)" }));
  assert.equal(readTable((await saved(page, () => page.keyboard.press("Enter"))).toString()).rowCount, 342);
});

test("hostile names and levels stay text in the page and in every export", async () => {
  const hostile = "</script><img src=x onerror='window.isHacked=1'>&amp;";
  const { page, lab, field, open, save } = await openLab();
  await open(
    `${hostile},__proto__,=1+1\n${lines(60, (n) => [[hostile, "=1+1", "@x"][n % 3], -evenly(n, Math.E), (n % 3) + evenly(n, Math.PI)])}`,
  );
  await field(hostile).selectOption(hostile);
  assert.match(await lab.locator(".answer").textContent(), /^For =1\+1/);
  const text = (await saved(page, () => press(lab, "Predictions (CSV)"))).toString();
  assert.doesNotMatch(text, /(^|,)"?[=@]/m);
  assert.match(text, /^'=1\+1,-0\.\d/m, "a negative number stays a number");
  assert.deepEqual(
    Predictor.fromJSON(await save()).inputs.map(({ name }) => name),
    [hostile, "__proto__"],
  );
  assert.deepEqual(
    [await page.locator("img").count(), await page.evaluate("window.isHacked")],
    [0, undefined],
  );
});
