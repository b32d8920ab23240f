// Formulas in the element, the corner plot, and the lesson's playground.

import assert from "node:assert/strict";
import { checkAccessibility } from "../support/accessibility.mjs";
import {
  descriptionOf,
  drawn,
  eventually,
  finish,
  modelOf,
  near,
  newPage,
  numbersAfter,
  openFigure,
  openHost,
  openLesson,
  pixelsOf,
  press,
  test,
  until,
} from "../support/browser.mjs";
import { stated, step } from "../support/lesson.mjs";

const STILL = { reducedMotion: "reduce" };
const PARABOLA = "t = uniform(-1, 1) # <b>&'\nx = t^2 + normal(0, 0.02)";

test("the playground follows a formula, keeps its picture under a half-typed one, and marks the fault", async () => {
  const [figure, page] = await step("playground");
  const [box, section] = [page.locator("#formula"), page.locator("#playground")];
  const becomes = async (name, pattern) => {
    await eventually(async () => pattern.test((await figure.getAttribute(name)) ?? ""));
    return until(figure);
  };
  await press(section, "Wave");
  assert.ok((await stated(await becomes("formula", /0.75/), "Peaks in each:"))[1] >= 5);
  await eventually(
    async () => (await pixelsOf(figure)) === (await drawn(figure).then(() => pixelsOf(figure))),
  );
  const before = await modelOf(figure);
  await box.fill("t = uniform(0, 1)\nx = 2*sinn(t");
  await section.getByText("Line 2, column 7").waitFor();
  assert.equal(await section.locator("mark").textContent(), "sinn");
  assert.deepEqual([await modelOf(figure), await figure.locator(".error").textContent()], [before, ""]);

  await box.fill(PARABOLA);
  assert.deepEqual(
    await stated(await becomes("formula", /\^2/), "Peaks in each:").then((peaks) => peaks.slice(1)),
    [2, 2],
  );
  await press(section, "Swap x and t");
  assert.deepEqual(await stated(await becomes("x", /t/), "Peaks in each:"), [1, 1, 1]);
  await press(section, "Two moons");
  assert.match(await descriptionOf(await becomes("figure", /corner/)), /corner plot/);
  await press(section, "Draw instead");
  await figure.locator(".pad").waitFor();
});

test("a formula's link gives the same data and weights in a new tab, under a strict policy, and it stays text", async () => {
  const page = await openLesson();
  const figure = page.locator("#demo");
  await figure.evaluate(
    (element, formula) => Object.assign(element, { formula, x: "t", tNames: "<i>", panels: null }),
    PARABOLA,
  );
  await until(figure);
  assert.match(
    await figure.evaluate((element) => element.toSVG()),
    /simulated.*&#60;i&#62;|&#60;i&#62;.*simulated/s,
  );
  await press(figure, "More");
  await press(figure, "Embed code");
  assert.doesNotMatch(await figure.locator("textarea").inputValue(), /<b>|<i>|example=/);
  await press(figure, "Link");
  const other = await newPage(STILL);
  await other.route(/\/$/, async (route) => {
    const policy = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": policy } });
  });
  await other.goto(await figure.locator("textarea").inputValue());
  const copy = await until(other.locator("#demo"));
  const dataOf = (figure) => figure.evaluate((element) => element.data);
  assert.deepEqual([await modelOf(copy), await dataOf(copy)], [await modelOf(figure), await dataOf(figure)]);
});

test("a bad formula is an error with its place, and dropped points are a notice", async () => {
  const page = await openHost(`<mixture-density formula="t = 1; x = (t"></mixture-density>`, STILL);
  const figure = await until(page.locator("mixture-density"), "error");
  assert.match(await figure.locator(".error").textContent(), /Line 1, column 12.*never closed/);
  await figure.evaluate((element) => (element.lang = "zh"));
  await figure.getByText("这个括号没有闭合").waitFor();
  await figure.evaluate((element) =>
    Object.assign(element, { lang: "en", formula: "t = uniform(-1, 1); x = sqrt(t) + normal(0, 0.1)" }),
  );
  assert.match(await (await until(figure)).locator(".notices").textContent(), /of the formula's 1000 points/);
});

test("the corner plot has the two moons, their coverage, and the values behind a new observation", async () => {
  const page = await openHost(`<mixture-density figure="corner"></mixture-density>`, STILL);
  const figure = await until(page.locator("mixture-density"));
  const text = await descriptionOf(figure);
  near(numbersAfter(text, "50% region holds")[0], 50, 9);
  near(numbersAfter(text, "90% region")[0], 90, 6);
  // The figure opens on an observation, so only other hidden values show that the new one has been drawn.
  const hidden = () => stated(figure, "observation are");
  const first = String(await hidden());
  await press(figure, "New observation");
  await eventually(async () => String(await hidden()) !== first);
  const [t1, t2] = await hidden();
  const [x1, x2] = await figure.evaluate(({ held }) => held);
  // The formula puts x on a half circle of radius 0.1 around this centre.
  near(Math.hypot(x1 - 0.25 + Math.abs(t1 + t2) / Math.SQRT2, x2 - (t2 - t1) / Math.SQRT2), 0.1, 0.04);
  await figure.getByRole("slider", { name: /^The input/ }).press("PageUp");
  await eventually(async () => !/hidden values/.test(await descriptionOf(figure)));
});

test("the playground says what it understood of a cell, and keeps the reader's formula and drawing", async () => {
  const [figure, page] = await step("playground");
  const section = page.locator("#playground");
  await figure.getByLabel("Components").selectOption("2");
  await press(section, "NumPy cell");
  await section.getByText("no bearing on the points: 1").waitFor();
  assert.deepEqual(
    [await page.locator("#role-x").inputValue(), await page.locator("#role-t").inputValue()],
    ["x_data", "y_data"],
  );
  assert.equal(await figure.getAttribute("components"), null);
  assert.equal(
    await section.locator(".starters [aria-pressed=true] img").evaluate((image) => image.naturalWidth > 0),
    true,
  );

  await page.locator("#formula").fill("t = uniform(-1, 1); x = 1/t");
  await eventually(async () => /1\/t/.test(await figure.getAttribute("formula")));
  assert.deepEqual(
    await stated(await until(figure), "Peaks in each:").then(([first, , last]) => [first, last]),
    [1, 1],
  );
  assert.doesNotMatch(await figure.locator(".notices").textContent(), /remove|\d{9}|fitTable|"soap"/);

  await page.locator("#formula").fill("x = (");
  await press(section, "Draw instead");
  await figure.getByRole("slider", { name: /^Pen/ }).press("PageUp");
  await figure.getByRole("slider", { name: /^Pen/ }).press("Enter");
  const strokes = await eventually(() => figure.getAttribute("strokes"));
  await press(section, "Swap x and t");
  const swapped = strokes.split(" ").reverse().join(" ");
  await eventually(async () => (await figure.getAttribute("strokes")) === swapped);
  await page.reload();
  await eventually(async () => (await figure.getAttribute("strokes")) === swapped);
  assert.equal(await page.locator("#formula").inputValue(), "x = (");
  await press(section, "Draw instead");
  await eventually(async () => (await figure.getAttribute("figure")) !== "sketch");
});

const CELL = "y = np.random.rand(3000)\nx = y**2 + 0.1 * np.random.randn(3000)";

/** The playground, with a way to put a formula in and to wait until the figure has it. */
async function playground() {
  const [figure, page] = await step("playground");
  const shows = (formula) => eventually(async () => (await figure.getAttribute("formula")) === formula);
  const box = page.locator("#formula");
  const paste = (formula) => box.fill(formula).then(() => shows(formula));
  const attributes = (...names) => Promise.all(names.map((name) => figure.getAttribute(name)));
  return { figure, page, section: page.locator("#playground"), box, shows, paste, attributes };
}

test("a cell keeps its settings through a typo and a reload, and the next cell starts afresh", async () => {
  const { figure, page, section, box, shows, paste, attributes } = await playground();
  await paste(CELL);
  await press(section, "Swap x and t");
  await eventually(async () => (await figure.getAttribute("x")) === '["y"]');
  await until(figure);
  await figure.getByLabel("Components").selectOption("2");
  await figure
    .getByRole("slider", { name: /^Slice/ })
    .first()
    .press("PageUp");
  await press(figure, "More");
  await figure.getByRole("slider", { name: "Points" }).press("Home");
  const names = ["x", "components", "slices", "points"];
  const chosen = await attributes(...names);
  assert.ok(chosen.every(Boolean), `${chosen}`);

  await box.press("Control+End");
  await box.pressSequentially(" $");
  await section.getByText("last formula that could be read").waitFor();
  await page.reload();
  await section.getByText("last formula that could be read").waitFor();
  assert.equal((await figure.getAttribute("formula")).trim(), CELL);
  assert.deepEqual((await attributes(...names)).toSpliced(2, 1), chosen.toSpliced(2, 1));

  const next = CELL.replace("**2", "**3");
  await paste(next);
  assert.deepEqual(await attributes(...names), ['["x"]', null, null, null]);
  await finish(figure);
  assert.equal(await figure.evaluate(({ data }) => data.x.length), 3000);
  await figure
    .getByRole("slider", { name: /^Slice/ })
    .first()
    .press("PageUp");
  const slices = await eventually(() => figure.getAttribute("slices"));
  await page.reload();
  await shows(next);
  assert.deepEqual(await attributes("x", "slices"), ['["x"]', slices]);
});

test("choosing an example never takes the reader's cell away", async () => {
  const { figure, page, section, box, shows, paste } = await playground();
  await paste(CELL);
  await figure.getByLabel("Components").selectOption("2");
  const choose = async (name, pattern) => {
    await press(section, name);
    await eventually(async () => pattern.test(await figure.getAttribute("formula")));
  };
  await choose("Wave", /0.75/);
  await page.keyboard.press("Control+z");
  await shows(CELL);
  await box.press("Control+z");
  assert.deepEqual([await box.inputValue(), await figure.getAttribute("components")], [CELL, "2"]);

  await choose("Wave", /0.75/);
  await box.pressSequentially(" ");
  await choose("NumPy cell", /y_data/);
  await page.reload();
  await section.getByLabel("Your formulas").selectOption(CELL.split("\n")[1]);
  await shows(CELL);

  // What another tab has stored in the meantime is kept too.
  const stored = JSON.stringify({ formula: "t = rand(); x = 7t", chosen: {}, isDrawing: false });
  await page.evaluate((text) => localStorage.setItem("mixture-density-playground", text), stored);
  await choose("Wave", /0.75/);
  await section.getByLabel("Your formulas").selectOption("x = 7t");
  await shows("t = rand(); x = 7t");
});

test("a doubt is settled by the menus, one button races the formula, and its link is of what was just chosen", async () => {
  const { figure, page, section, box, shows, paste } = await playground();
  const doubtful = "x = np.random.rand(300); y = np.sin(6*x); y_noisy = y + 0.1 * np.random.randn(300)";
  await box.fill(doubtful);
  await section.getByText("any of y, y_noisy").waitFor();
  await page.locator("#role-t").selectOption("y_noisy");
  await shows(doubtful);
  await press(section, "Race the methods");
  await eventually(async () => (await figure.getAttribute("figure")) === "race");
  await finish(figure);
  assert.ok(await figure.evaluate(({ scores }) => scores.bins && scores.flow));

  await paste("x = uniform(-3, 3); y = sin(x)");
  assert.equal(await (await until(figure)).locator(".notices").textContent(), "");
  await press(figure, "More");
  await paste(CELL);
  await press(figure, "Link");
  const link = await eventually(() => figure.locator("textarea:visible").inputValue());
  const given = new URLSearchParams(new URL(link).hash.slice(1));
  const { components, epochs } = await (await until(figure)).evaluate(({ settings }) => settings);
  assert.deepEqual(
    ["formula", "points", "components", "epochs"].map((name) => given.get(name)),
    [CELL, "3000", `${components}`, `${epochs}`],
  );
});

test("a corner plot lists the joint modes with their shares, and no median that lies in a valley", async () => {
  const formula = "k = uniform(0, 1) < 0.7; t1 = normal(4k, 0.3); t2 = normal(-2k, 0.3); x = normal(0, 1)";
  const page = await openHost(`<mixture-density figure="corner" formula="${formula}" held="0">`, STILL);
  const text = await descriptionOf(await until(page.locator("mixture-density")));
  const modes = [...text.replaceAll("−", "-").matchAll(/(\d+)% at t₁\s=\s([-.\d]+), t₂\s=\s(-?\d+\.?\d*)/g)];
  assert.equal(modes.length, 2, text);
  [70, 4, -2, 30, 0, 0].forEach((value, i) => {
    near(Number(modes[Math.floor(i / 3)][1 + (i % 3)]), value, i % 3 === 0 ? 6 : 0.25);
  });
  assert.doesNotMatch(text, /Medians/);
});

test("a corner plot of three targets covers its points, opens on an observation that occurred, and takes a typed one", async () => {
  const draws = [1, 2, 3].map((k) => `t${k} = uniform(-1, 1)`).join("; ");
  const formula = `${draws}; x1 = t1^2 + normal(0, 0.1); x2 = t2 + t3 + normal(0, 0.1); x3 = t2 + normal(0, 0.1)`;
  const page = await openHost(`<mixture-density figure="corner" formula="${formula}">`, STILL);
  const figure = await until(page.locator("mixture-density"));
  assert.ok((await stated(figure, "90% region"))[0] >= 85, await descriptionOf(figure));
  await figure.getByRole("spinbutton", { name: "x3" }).fill("0.5");
  await eventually(async () => /t₂ 0\.[45]\d? \(0\.[23]\d? to 0\.[67]/.test(await descriptionOf(figure)));

  const ring = "t1 = uniform(0, 2pi); t2 = normal(1, 0.01); x1 = t2 cos(t1); x2 = t2 sin(t1)";
  await figure.evaluate((element, formula) => void Object.assign(element, { formula, points: 100 }), ring);
  near(await (await until(figure)).evaluate(({ settings }) => Math.hypot(...settings.held)), 1, 0.05);
});

for (const lang of ["en", "zh"]) {
  test(`at 320 px in ${lang}, the playground with a corner plot and a fault is accessible`, async () => {
    const page = await openLesson({ viewport: { width: 320, height: 640 } }, `?lang=${lang}`);
    await page.locator(".starters [data-entry=two-moons]").click();
    await finish(page.locator("#playground mixture-density[figure=corner]"));
    await page.locator("#formula").fill("x = (");
    await page.locator("#playground mark").waitFor();
    await checkAccessibility(page);
  });
}

test("a formula has as many points after a change of figure as it has in a new one", async () => {
  const formula = "t1 = uniform(0, 1); t2 = uniform(0, 1); x = t1 + t2 + normal(0, 0.1)";
  const tag = (figure) =>
    `<mixture-density figure="${figure}" formula="${formula}" components="2" epochs="2"></mixture-density>`;
  const [changed, page] = await openFigure(tag("density") + tag("corner"));
  const points = (figure) => figure.evaluate(({ data }) => data?.t.length);
  assert.equal(await points(changed), 1000);
  await changed.evaluate((element) => (element.figure = "corner"));
  assert.equal(await points(await until(changed)), 5000);
  assert.equal(await points(page.locator("mixture-density").last()), 5000);
});
