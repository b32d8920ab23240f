// Each claim of the lesson against the figure beside it, and the page's access for everyone.

import assert from "node:assert/strict";
import { checkAccessibility } from "../support/accessibility.mjs";
import {
  descriptionOf,
  drawn,
  eventually,
  finish,
  isDark,
  near,
  newPage,
  openLesson,
  pixelsOf,
  press,
  test,
  until,
} from "../support/browser.mjs";
import { stated, step } from "../support/lesson.mjs";

const sinusoid = (t) => t + 0.3 * Math.sin(2 * Math.PI * t);
const meanAt = (figure, x) => figure.evaluate(({ model }, x) => model.predict(x).mean()[0], x);
/** The true density at x = 0.35 is zero between these two values of t, and positive on both sides. */
const isInGap = (t) =>
  [0.15, t, 0.7].map((value) => Math.abs(sinusoid(value) - 0.35) <= 0.1).join() === "true,false,true";

test("1, 2: least squares follows the forward sinusoid, and on the same points swapped it answers in the gap", async () => {
  const [forward, page] = await step("least-squares", { only: "#least-squares, #swapped" });
  for (const x of [0.1, 0.3, 0.5, 0.7, 0.9]) near(await meanAt(forward, x), sinusoid(x), 0.02);
  const inverse = await finish(page.locator("#swapped mixture-density"));
  assert.deepEqual(
    await inverse.evaluate(({ data }) => [data.t, data.x]),
    await forward.evaluate(({ data }) => [data.x, data.t]),
  );
  const answer = await meanAt(inverse, 0.35);
  assert.ok(answer > 0.15 && answer < 0.7 && isInGap(answer));
  assert.deepEqual(await stated(inverse, "density there is"), [0]);
});

test("3: one Gaussian is wide in the middle, peaks in the gap, and stops near −0.6", async () => {
  const [figure] = await step("error-bars");
  const [outer, middle] = await figure.evaluate(({ model }) =>
    [0.1, 0.5].map((x) => Math.sqrt(model.predict(x).variance())),
  );
  assert.ok(middle > 5 * outer && isInGap(await meanAt(figure, 0.35)));
  near((await stated(figure, "held-out loss"))[0], -0.6, 0.05);
});

test("5: the network has nine outputs, and the components hand over along x", async () => {
  const [figure] = await step("mixture");
  assert.deepEqual(await stated(figure, "It has"), [9]);
  for (const [key, leader] of [
    ["Home", 0],
    ["End", 2],
  ]) {
    await figure.getByRole("slider", { name: "Slice 1" }).press(key);
    await drawn(figure);
    assert.ok((await stated(figure, "the weights are"))[leader] > 0.95);
  }
});

test("6: the formula holds the picked point's numbers; the loss is mostly negative on the data and large off it", async () => {
  const [figure, page] = await step("loss");
  const check = async () => {
    const [x, t] = await stated(figure, "At");
    const exact = await figure.evaluate(
      ({ model }, [x, t]) => [-model.predict(x).logPdf(t), ...model.predict(x).responsibilities(t)],
      [x, t],
    );
    const shown = [
      ...(await stated(figure, "the loss is")),
      ...(await stated(figure, "responsibilities are")),
    ];
    for (const [i, value] of exact.entries()) near(shown[i], value, 0.0051);
    const numbers = (await figure.locator(".formula mn").allTextContents()).map((text) =>
      Number(text.replaceAll("−", "-")),
    );
    const sum = numbers[0] * numbers[1] + numbers[2] * numbers[3] + numbers[4] * numbers[5];
    near(sum / numbers[6], 1, 0.015);
    near(-Math.log(numbers[6]), numbers[7], 0.011);
    assert.equal(numbers[7], shown[0]);
    return shown[0];
  };
  assert.ok((await check()) < 0);
  const { x, y, width, height } = await figure.locator(".surface").boundingBox();
  await page.mouse.click(x + 0.85 * width, y + 0.9 * height);
  await drawn(figure);
  assert.ok((await check()) > 5);
  assert.ok(
    await figure.evaluate(
      ({ model, data }) => data.x.filter((x, n) => model.predict(x).logPdf(data.t[n]) > 0).length > 800,
    ),
  );
});

test("7: the mean misses most, and the centres and the mode by less than half as much", async () => {
  const [figure] = await step("answers");
  const [mean, ...others] = await stated(figure, "miss by");
  assert.ok(others.slice(0, 3).every((miss) => miss < mean / 2) && others[3] < mean);
  const answers = await figure.evaluate(({ model }) =>
    model
      .predictAll(Array.from({ length: 201 }, (_, i) => i / 200))
      .map((m) => [m.mean(), m.heaviestCenter(), m.tallestCenter(), m.modes()[0]].flat()),
  );
  for (const [way, shown] of [mean, ...others.slice(0, 3)].entries()) {
    near(
      Math.sqrt(answers.reduce((sum, ts, i) => sum + (sinusoid(ts[way]) - i / 200) ** 2, 0) / 201),
      shown,
      0.00051,
    );
    assert.equal(
      answers.slice(1).some((ts, i) => Math.abs(ts[way] - answers[i][way]) > 0.15),
      way > 0,
      "all but the mean jump",
    );
  }
});

test("8: the loss levels off at three; the peaks are alike and the weights are not; Gaussian noise makes them real", async () => {
  const [figure, page] = await step("how-many");
  const [one, two, three, ...more] = await stated(figure, "losses are");
  assert.ok(two < one - 0.4 && three < two - 0.02 && more.every((loss) => Math.abs(loss - three) < 0.03));
  assert.deepEqual((await stated(figure, "slices have")).slice(0, 3), [1, 2, 3]);
  const heights = await stated(figure, "the heights");
  assert.ok(
    Math.max(...heights) < 1.25 * Math.min(...heights) && (await stated(figure, "the weights are"))[1] > 0.5,
  );
  const truth = (name) =>
    page.evaluate(
      (name) => [0.21, 0.36, 0.5, 0.64, 0.79].map((t) => MixtureDensity.trueDensity(name, 0.5, t)),
      name,
    );
  assert.equal(new Set(await truth("inverse-sinusoid")).size, 1);
  await press(figure, "Gaussian noise");
  const [a, dip, b, otherDip, c] = await truth(await (await until(figure)).getAttribute("example"));
  assert.ok(Math.min(a, b, c) > 3 * Math.max(dip, otherDip));
  assert.equal((await stated(figure, "slices have"))[2], 3);
});

test("9: the mixture offers both elbows and least squares overshoots; the samples land in the clusters", async () => {
  const [arm, page] = await step("dimensions");
  const { x, y } = await arm.getByRole("slider", { name: "The point" }).boundingBox();
  await page.mouse.move(x + 22, y + 22);
  await page.mouse.down();
  await page.mouse.move(x + 32, y + 34, { steps: 3 });
  await page.mouse.up();
  await drawn(arm);
  const target = await stated(arm, "At");
  assert.ok(target[0] > 0.63 && target[1] < 0.65);
  const bends = await arm.evaluate(
    ({ model }, target) => model.predict(target).means.map((angles) => angles[1] - Math.PI),
    target,
  );
  assert.ok(bends[0] * bends[1] < -0.5);
  const misses = await stated(arm, "answers miss by");
  assert.ok(misses.length === 2 && misses.every((miss) => miss < 0.005));
  near((await stated(arm, "misses the target by"))[0], 1 - Math.hypot(...target), 0.02);

  await arm.getByRole("slider", { name: "The point" }).press("Home");
  await arm.getByText("out of the arm's reach").waitFor();

  const clusters = await finish(page.locator("#dimensions mixture-density").nth(1));
  assert.ok(Number(/(\d+)% of the samples/.exec(await descriptionOf(clusters))[1]) >= 95);
  const before = await pixelsOf(clusters);
  await clusters.getByRole("slider", { name: "Turn" }).press("ArrowRight");
  await eventually(async () => (await pixelsOf(clusters)) !== before);
});

test("12: one click causes each fault, its notice explains it, and one click cures it", async () => {
  const [figure] = await step("faults");
  const codes = async () =>
    (await until(figure)).evaluate(({ model }) =>
      model.notices.map(({ code }) => code).filter((code) => code !== "too-few-points"),
    );
  for (const [button, code, words] of [
    ["Collapse σ", "sigma-floor", /σ is at its floor/],
    ["Kill a component", "unused-component", /Almost no points fall to component \d,/],
    ["Overfit 20 points", "overfitting", /memorised/],
  ]) {
    await press(figure, button);
    assert.equal((await codes())[0], code);
    assert.match(await figure.locator(".notices").textContent(), words);
    assert.doesNotMatch(await figure.locator(".notices").textContent(), /\(s\)|minSigma/);
    const [broken] = await stated(figure, "held-out loss");
    await figure.getByRole("button", { name: "Cure" }).click();
    assert.deepEqual(await codes(), []);
    assert.ok((await stated(figure, "held-out loss"))[0] < broken - 0.2);
  }
});

test("the language comes from the browser, and the switch changes lesson, controls, descriptions and notices", async () => {
  const page = await openLesson({ locale: "zh-CN" });
  const figure = await finish(page.locator("#faults mixture-density"));
  await press(figure, "让分量失效");
  await until(figure);
  const texts = async () => [
    ...(await page.locator("[data-text]").allTextContents()),
    await descriptionOf(figure),
    await figure.locator(".notices").textContent(),
  ];
  const isChinese = (text) => /\p{Script=Han}/u.test(text);
  assert.deepEqual(
    (await texts()).filter((text) => !isChinese(text)),
    [],
  );
  await press(page, "English");
  await eventually(async () => !(await texts()).some(isChinese));
  assert.equal(await page.title(), "Mixture density networks");
});

for (const [colorScheme, locale, width] of [
  ["light", "en-GB", 1280],
  ["dark", "en-GB", 320],
  ["light", "zh-CN", 320],
  ["dark", "zh-CN", 1280],
]) {
  test(`axe finds nothing and nothing scrolls sideways: ${colorScheme}, ${locale}, ${width} px`, async () => {
    const page = await openLesson({
      colorScheme,
      locale,
      each: { epochs: 3 },
      viewport: { width, height: 800 },
    });
    for (const figure of await page.locator("mixture-density").all())
      assert.ok((await descriptionOf(await finish(figure))).length > 40);
    await page.locator("#demo .opener").click();
    await checkAccessibility(page);
    await page.locator("#switches a").click();
    await page.getByRole("button", { name: /^(Penguins|企鹅数据)$/ }).click();
    await page.locator("#lab .bars").waitFor();
    await checkAccessibility(page);
  });
}

test("the lesson and the lab link to each other from disk, and share their language and theme", async () => {
  const page = await newPage({ reducedMotion: "reduce" });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(new URL("../../index.html", import.meta.url).href);
  await press(page, "Dark");
  await press(page, "中文");
  assert.deepEqual(
    requests.filter((url) => /lab\.(js|css)/.test(url)),
    [],
  );
  await page.evaluate(() => localStorage.clear());
  await page.locator("#your-data a").click();
  await press(page, "企鹅数据");
  await page.locator("#lab .bars").waitFor();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  await press(page, "English");
  await page.getByRole("link", { name: "Lesson", exact: true }).click();
  await until(page.locator("#demo"));
  assert.deepEqual(
    [await page.title(), await isDark(page.locator("#demo"))],
    ["Mixture density networks", true],
  );
});
