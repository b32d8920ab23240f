// What the lab asks, answers and exports stays true to the table that it came from.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { press, saved, test } from "../support/browser.mjs";
import { evenly, lines, openLab } from "../support/lab.mjs";

const rowsOf = (bytes) => bytes.toString().slice(1).trim().split("\r\n");
const sizes = (count = 60) =>
  `size,rent\n${lines(count, (n) => [30 + ((n * 7) % 50) + evenly(n, 3), 10 + ((n * 7) % 50) / 5 + evenly(n, Math.PI)])}`;
const shown = (lab) => lab.locator(".result:not([hidden])");

test("an export has commas and points unless its file shows otherwise, and can be predicted for again", async () => {
  const { page, open, give } = await openLab();
  await open(sizes());
  const predictFor = (text) => saved(page, () => give("Predict for a file", text));
  const first = await predictFor("size\n40\n55");
  assert.match(rowsOf(first)[1], /^40,\d+\.\d+,[^;]+$/);
  assert.match(rowsOf(await predictFor("size\n40.5\n55"))[1], /^40\.5,\d+\.\d+,[^;]+$/);
  assert.match(rowsOf(await predictFor('size,n\n"40,5",1\n55,2'))[1], /^40,5;1;\d+,\d+;[^.]+$/);
  assert.deepEqual(await predictFor(first), first);
});

test("a saved predictor reads 120.000 as its table did", async () => {
  const { page, lab, open } = await openLab();
  const row = (n) =>
    `${(20_000 + 2500 * ((n * 7) % 80)).toLocaleString("de")};${30_000 - 250 * ((n * 7) % 80) + (n % 9) * 50},50`;
  await open(`km;price\n${lines(80, row)}`);
  const answerOf = async (lab) => {
    await shown(lab).getByLabel("km", { exact: true }).fill("120.000");
    return shown(lab).locator(".answer").textContent();
  };
  const other = await openLab();
  await other.open(await saved(page, () => press(lab, "Save model")), "predictor.json");
  assert.match(await answerOf(lab), /median is 20\.\d{3}\./);
  assert.equal(await answerOf(other.lab), await answerOf(lab));
});

test("numbered customers become a category, and the question stays answered", async () => {
  const { lab, open, after } = await openLab();
  const order = (n, who = n % 18) => [
    10_000 + Math.floor(89_999 * evenly(who, Math.SQRT2)),
    evenly(n, 3),
    9 * evenly(who, Math.E) + evenly(n, Math.PI),
  ];
  await open(`customer,items,amount\n${lines(90, (n) => order(n))}`);
  await lab.getByText("for the 18 in this table").waitFor();
  await after(() => press(lab, "Predict for these"));
  assert.equal(await lab.getByLabel("Use of customer").inputValue(), "category");
  await after(() => lab.getByLabel("Use of items").selectOption("unused"));
  assert.doesNotMatch(await lab.locator(".setup").textContent(), /err alike/);
  assert.deepEqual(await lab.getByLabel("Your fits").locator("option").allTextContents(), [
    "3. amount, from file.csv (customer: Category; items: Unused)",
    "2. amount, from file.csv (customer: Category)",
    "1. amount, from file.csv",
  ]);
});

test("a fit goes on when a broken file is opened, and can be taken up again after a table that has no fit", async () => {
  const { page, lab, give, after, message } = await openLab();
  await give("Choose a file", sizes(60_000), "large.csv");
  await shown(lab).getByText("rent, from large.csv").waitFor();
  await after(() => give("Choose a file", "just,words\nand,more", "broken.csv"));
  assert.match(await message(), /no column of numbers/);
  await lab.locator(".bars:visible").waitFor();
  assert.equal(rowsOf(await saved(page, () => press(lab, "Predictions (CSV)"))).length, 60_001);

  await give("Choose a file", sizes(50_000), "second.csv");
  await shown(lab).getByText("rent, from second.csv").waitFor();
  await after(() => give("Choose a file", "a,b\n1,2\n3,5", "short.csv"));
  await press(lab, "Back to the fit of second.csv");
  await lab.getByText("second.csv: 50,000 rows").waitFor();
});

test("a target that is mostly below a limit is chosen, and its answer says so", async () => {
  const { page, lab, open } = await openLab();
  const row = (n, age = 20 + 60 * evenly(n, Math.E), level = age / 4.5 + 6 * evenly(n, Math.PI) - 3) => [
    age.toFixed(1),
    (60 + 30 * evenly(n, 3)).toFixed(1),
    level < 14 ? "<14" : level.toFixed(2),
  ];
  await open(`age,weight,troponin\n${lines(300, (n) => row(n))}`);
  assert.equal(await lab.locator("#target option:checked").textContent(), "troponin");
  await shown(lab).getByLabel("age", { exact: true }).fill("25");
  assert.match(
    await shown(lab).locator(".answer").textContent(),
    /likeliest value is below 14 and the median is below 14/,
  );
  assert.doesNotMatch(await lab.locator(".setup").textContent(), /never below/);
  assert.match((await saved(page, () => press(lab, "Predictions (CSV)"))).toString(), /,<14,<14,[\d.]+,<14,/);
});

test("new rows with a date in doubt get a question", async () => {
  const { page, lab, open, give, after } = await openLab();
  const day = (n) => new Date(Date.UTC(2024, 0, 1 + 3 * n)).toJSON().slice(0, 10);
  await open(`day,sales\n${lines(60, (n) => [day(n), 3 * n + evenly(n, Math.PI)])}`);
  const plain = rowsOf(await saved(page, () => give("Predict for a file", "day\n2024-04-03")))[1];
  await after(() => give("Predict for a file", "day\n3/4/2024"));
  const asked = rowsOf(await saved(page, () => press(lab, "Read it as 2024-04-03")))[1];
  assert.equal(asked, plain.replace("2024-04-03", "3/4/2024"));
});

test("nothing of one file carries over to the next, and a broken one takes nothing away", async () => {
  const { page, lab, open, after } = await openLab();
  await open(readFileSync(new URL("../fixtures/sales.xlsx", import.meta.url)), "sales.xlsx");
  await open("just,words\nand,more");
  assert.ok(await lab.getByLabel("Sheet of sales.xlsx").isVisible());
  await after(() => lab.getByLabel("Method").selectOption("network"));
  const model = await saved(page, () => press(lab, "Save model"));
  await open(sizes());
  assert.equal(await lab.getByLabel("Method").inputValue(), "predictor");
  assert.equal(await lab.getByLabel("Sheet of sales.xlsx").count(), 0);

  await open(model, "model.json");
  assert.deepEqual(await lab.locator("[id^=outlet-]").allTextContents(), ["Save model"]);
  // Chrome before version 119 only asks before a page is left if this is set.
  const asks = () => {
    const event = Object.defineProperty(new Event("beforeunload"), "returnValue", {
      writable: true,
      value: "",
    });
    dispatchEvent(event);
    return event.returnValue;
  };
  assert.ok(await page.evaluate(asks));
});

test("the question starts with a gap in a column that is mostly empty, and with none in the others", async () => {
  const { lab, open } = await openLab();
  const row = (n) => [
    n % 10 === 3 ? "" : 30 + ((n * 7) % 50),
    n % 6 ? "" : ["gate", "dog"][n % 12 ? 0 : 1],
    10 + ((n * 7) % 50) / 5 + evenly(n, Math.PI),
  ];
  await open(`size,note,rent\n${lines(150, row)}`);
  const asked = (name) => shown(lab).getByLabel(name, { exact: true }).inputValue();
  assert.deepEqual([(await asked("size")) !== "", await asked("note")], [true, ""]);
});
