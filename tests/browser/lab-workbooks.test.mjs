// Workbooks are read as they show, and the lab speaks the table's own notation.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { near, press, saved, test } from "../support/browser.mjs";
import { evenly, lines, openLab } from "../support/lab.mjs";

const workbook = (name) => readFileSync(new URL(`../fixtures/workbooks/${name}.xlsx`, import.meta.url));
const rowsOf = (bytes) => bytes.toString().trim().split("\r\n");

test("each writer's per cents, money, dates, durations and merged cells arrive whole, in any time zone", async () => {
  const { page, lab, open, give } = await openLab({ timezoneId: "Pacific/Auckland" });
  await open(`share,amount\n${lines(60, (n) => [`${5 + n}%`, 5 * (5 + n) + evenly(n, Math.PI)])}`);
  for (const name of ["openpyxl", "openpyxl-iso-dates", "libreoffice", "libreoffice-1904"]) {
    const rows = rowsOf(await saved(page, () => give("Predict for a file", workbook(name), `${name}.xlsx`)));
    const cells = rows[2].split(",");
    assert.equal(
      cells.slice(0, 10).join(),
      "North,8.0123456%,$1235.5678,2024-04-01,2024-01-02,27:30:00.250,13:01:00,01235,FALSE,104.5",
      name,
    );
    assert.deepEqual([rows.length, rows[24].split(",")[0]], [25, "South"], name);
    near(Number(cells[11]), 40.6, 1);
  }

  await open(workbook("libreoffice"), "orders.xlsx");
  await lab.getByText("orders.xlsx (Orders): 24 rows, 10 columns").waitFor();
  const sheets = lab.getByLabel("Sheet of orders.xlsx");
  assert.deepEqual(await sheets.locator("option").allTextContents(), ["Hidden (hidden)", "Orders"]);
  const question = lab.locator(".result:not([hidden]) .question");
  assert.match(await question.getByLabel("at", { exact: true }).inputValue(), /^13:\d\d/);
  assert.match(await question.textContent(), /01234/);
  await lab.getByLabel("Your fits").selectOption({ label: "1. amount, from file.csv" });
  await sheets.waitFor({ state: "detached" });
});

test("a workbook that cannot be read says why, and one with two sheets to predict for asks", async () => {
  const { page, lab, open, give, after, message } = await openLab();
  const damaged = Buffer.from(zipSync(unzipSync(workbook("openpyxl")), { level: 0 }));
  damaged.write("9", damaged.indexOf("1234.5678"));
  for (const [content, cause] of [
    [workbook("formulas"), /no stored value, as in B2.*save it again/],
    [workbook("far-cell"), /row 1048576 and column 16384/],
    [damaged, /damaged/],
  ]) {
    await open(content, "book.xlsx");
    assert.match(await message(), cause);
  }
  const sales = readFileSync(new URL("../fixtures/sales.xlsx", import.meta.url));
  await open(sales, "sales.xlsx");
  await after(() => give("Predict for a file", sales, "sales.xlsx"));
  assert.match(await message(), /Which sheet/);
  assert.equal(rowsOf(await saved(page, () => press(lab, "Sales"))).length, 121);
});

test("with decimal commas the form reads 120.000 as the table does, and no positive number prints as 0", async () => {
  const { lab, open } = await openLab();
  const german = (value, digits) => value.toLocaleString("de", { maximumFractionDigits: digits });
  const row = (n) => [
    german(20_000 + 1000 * n, 0),
    2000 + (n % 25),
    german(3 * Math.exp(2 * (evenly(n, Math.PI) + evenly(n, 3) + evenly(n, 7)) - 3), 4),
  ];
  await open(`km;year;cost\n${lines(300, (n) => row(n).join(";"))}`);
  const answerAt = async (km) => {
    await lab.locator(".question").getByLabel("km", { exact: true }).fill(km);
    return lab.locator(".answer").textContent();
  };
  assert.equal(await answerAt("120.000"), await answerAt("120000"));
  assert.match(await answerAt("120000"), /range is 0,\d+ to \d/);
  assert.match(await lab.locator(".question").getByLabel("year", { exact: true }).inputValue(), /^20\d\d$/);
});

test("the empty lab shows two answers for the penguins, and asks before it loses a table", async () => {
  const { page, lab, open, after } = await openLab();
  const isKept = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.locator("#example .answer").getByText("two answers").waitFor();
  await after(() => press(lab, "Penguins"));
  assert.match(await lab.locator(".answer").textContent(), /two answers/);
  assert.deepEqual(
    [await lab.locator(".problem:visible").count(), await page.locator("#example").count(), await isKept()],
    [0, 0, false],
  );

  await open(`x,spare,t\n${lines(600, (n) => [evenly(n, Math.E), evenly(n, 3), 10 * evenly(n, Math.PI)])}`);
  assert.doesNotMatch(await lab.locator(".result:not([hidden]) .answer").textContent(), /two answers/);
  assert.ok(await isKept());
  await after(() => lab.getByLabel("Use of spare").selectOption("unused"));
  await after(() => lab.getByLabel("Method").selectOption("network"));
  assert.equal(await lab.getByLabel("Use of spare").inputValue(), "unused");
});

test("the lab asks about customers whose orders err alike, and offers to leave refunds out", async () => {
  const { lab, open, after } = await openLab();
  const order = (n, who = n % 100, items = 1 + (n % 7)) => [
    `C${who}`,
    items,
    (
      (n % 47 === 3 ? -1 : 1) *
      items ** 0.7 *
      Math.exp(2 + 2.5 * evenly(who, Math.E) + evenly(n, Math.PI))
    ).toFixed(2),
  ];
  await open(`customer,items,amount\n${lines(600, (n) => order(n))}`);
  await after(() => press(lab, "Leave those rows out"));
  await lab.getByText("That leaves out 13 rows.").waitFor();
  await press(lab, "Predict for these");
  await lab.getByText("err alike").waitFor({ state: "detached" });
});

test("a few zeros far below the rest do not stretch the range down to them", async () => {
  const { lab, open } = await openLab();
  const use = (n) => (n % 50 === 7 ? 0 : 500 + 400 * (evenly(n, Math.PI) + evenly(n, 3)));
  await open(`size,gas\n${lines(500, (n) => [evenly(n, Math.E), use(n)])}`);
  // The rest is a triangle from 500 to 1,300, whose middle 90% is from 626 to 1,174.
  near(Number(/range is (\d+)/.exec(await lab.locator(".answer").textContent())[1]), 600, 60);
});
