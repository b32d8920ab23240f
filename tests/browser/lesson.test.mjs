// Each claim of the lesson's main path against the figure beside it.

import assert from "node:assert/strict";
import {
  descriptionOf,
  drawn,
  eventually,
  finish,
  near,
  openDemo,
  pixelsOf,
  press,
  test,
  until,
} from "../support/browser.mjs";
import {
  centerOf,
  follow,
  handle,
  PHONE,
  said,
  seeds,
  set,
  stated,
  step,
  swipe,
} from "../support/lesson.mjs";

const sinusoid = (t) => t + 0.3 * Math.sin(2 * Math.PI * t);
const range = (degrees) => (14 ** 2 * Math.sin((degrees * Math.PI) / 90)) / 9.81;
const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const sd = (values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
const bell = (t, mu, sigma) => Math.exp(-0.5 * ((t - mu) / sigma) ** 2) / (sigma * Math.sqrt(2 * Math.PI));
const meanAt = (figure, x) => figure.evaluate(({ model }, x) => model.predict(x).mean()[0], x);
/** No point of the lesson's data can be there: it is over three SDs of the noise from the curve. */
const isInGap = (x, t) => Math.abs(sinusoid(t) - x) > 0.06;
const yourLoss = async (figure) => (await stated(figure, "Your loss is"))[0];

/** The targets of the points nearest to x. */
async function targetsAt(figure, at, count) {
  const { x, t } = await figure.evaluate(({ data }) => data);
  const nearest = [...x.keys()].sort((a, b) => Math.abs(x[a] - at) - Math.abs(x[b] - at));
  return nearest.slice(0, count).map((n) => t[n]);
}

/** The mean loss of α, μ and σ of each component in turn. */
function lossOf(p, ts) {
  const starts = [...p.keys()].filter((j) => j % 3 === 0);
  const density = (t) =>
    sum(starts.map((j) => p[j] * bell(t, p[j + 1], p[j + 2]))) / sum(starts.map((j) => p[j]));
  return -mean(ts.map((t) => Math.log(density(t))));
}

const threeGroups = (ts) => [0, 1, 2].map((i) => ts.filter((t) => (t > 0.35) + (t > 0.65) === i));

test("the top: the truth at 0.5 is one flat block, and on ten seeds the network expects answers where they are", async () => {
  const page = await openDemo();
  const demo = await finish(page.locator("#demo"));
  const ts = [0.17, 0.21, 0.36, 0.5, 0.64, 0.79, 0.83];
  const truth = await page.evaluate(
    (ts) => ts.map((t) => MixtureDensity.trueDensity("inverse-sinusoid", 0.5, t)),
    ts,
  );
  assert.ok(new Set(truth).size === 1 && truth[0] > 1);
  for (const seed of seeds(10)) {
    const samples = await (await set(demo, { seed })).evaluate(({ model }) =>
      [0.2, 0.5, 0.8].map((x) => model.predict(x).sample(500, { seed: 1 }).flat()),
    );
    for (const [k, x] of [0.2, 0.5, 0.8].entries())
      assert.ok(samples[k].filter((t) => Math.abs(sinusoid(t) - x) < 0.15).length > 450, `seed ${seed}`);
    assert.ok(
      threeGroups(samples[1]).every((group) => group.length > 100),
      `seed ${seed}`,
    );
  }
});

test("1: the reader's throws land where the formula says, and two angles hit the flag", async () => {
  const [figure, page] = await step("throw", PHONE);
  assert.deepEqual(await said(page, "throw", "your hand at"), [14]);
  assert.deepEqual(await stated(figure, "flag stands at"), await said(page, "throw", "the flag is"));
  await figure.getByLabel("Angle", { exact: true }).press("ArrowRight");
  await figure.getByRole("button", { name: "Throw" }).tap();
  await eventually(async () => /Your throw at 31°/.test(await descriptionOf(figure)));
  near((await stated(figure, "lands at"))[0], range(31), 0.051);
  for (const angle of [15, 75]) {
    near(range(angle), 10, 0.05);
    await follow(figure, `${angle}°`);
    await eventually(async () =>
      (await descriptionOf(figure)).includes(`${angle}° lands at 10.0\u00a0m, and hits`),
    );
  }
  // The flag stays where there is data.
  await swipe(page, await centerOf(handle(figure, "The flag")), -150, 0);
  await eventually(async () => (await stated(figure, "flag stands at"))[0] === 3.5);
});

test("1: least squares throws at 45° and misses by over 8 m, and the mixture hits both ways, on ten seeds", async () => {
  const [, page] = await step("throw");
  const figure = await finish(page.locator("#their-throws"));
  assert.equal(await figure.evaluate(({ data }) => data.x.length), 1000);
  const [[angle], [miss]] = [
    await said(page, "throw", "throws at about"),
    await said(page, "throw", "misses by"),
  ];
  for (const seed of [null, ...seeds(9)]) {
    const { scores, means } = await (await set(figure, { seed })).evaluate(({ scores, model }) => ({
      scores,
      means: model.predict(10).means.flat(),
    }));
    assert.ok(scores.leastSquares.miss > 8 && scores.mixture.miss < 0.5, JSON.stringify(scores));
    near(scores.leastSquares.miss, miss, 0.1);
    near((await stated(figure, "Least squares throws at"))[0], angle, 2);
    assert.equal(means.length, 2);
    for (const [i, mu] of means.entries()) near(mu, [15, 75][i], 0.5);
  }
});

test("2: least squares follows the easy direction. Swapped, it learns the mean, which falls in a gap", async () => {
  const [forward, page] = await step("least-squares");
  for (const t of [0.1, 0.3, 0.5, 0.7, 0.9]) near(await meanAt(forward, t), sinusoid(t), 0.02);
  const pointsOf = (figure) => figure.evaluate(({ data }) => [data.x, data.t]);
  const inverse = await finish(page.locator("#inverse"));
  const points = await pointsOf(inverse);
  assert.deepEqual(await pointsOf(forward), points.toReversed());
  await press(forward, "Swap the axes");
  await eventually(async () => (await forward.getAttribute("swapped")) === null);
  assert.deepEqual(await pointsOf(await finish(forward)), points);

  for (const [words, x, groups] of [
    [/x=0\.2/, 0.2, 1],
    [/x=0\.38/, 0.38, 2],
  ]) {
    const [answer] = await stated(await follow(inverse, words), "least squares answers");
    const ts = await targetsAt(inverse, x, 30);
    near(answer, mean(ts), 0.08);
    assert.equal(new Set(ts.map((t) => t > 0.4)).size, groups);
    assert.equal(isInGap(x, answer), groups === 2);
  }
  await set(inverse, { hiddenUnits: [32, 32] });
  assert.ok(isInGap(0.38, await meanAt(inverse, 0.38)), "a bigger network does not help");
});

test("2 to 6, 8 and 9 show the same points", async () => {
  const [, page] = await step("swapped", { only: "main" });
  const ids = "inverse one-gaussian three-gaussians network responsibility gradient samples counts".split(
    " ",
  );
  const points = new Set();
  for (const id of ids)
    points.add(
      await eventually(() =>
        page.locator(`#${id}`).evaluate(({ data }) => data && JSON.stringify([data.x, data.t])),
      ),
    );
  assert.equal(points.size, 1);
});

test("3: the best single Gaussian has the loss that the text gives, and most of its area is on the gaps", async () => {
  const [figure, page] = await step("error-bars");
  const ts = await targetsAt(figure, 0.5, (await said(page, "error-bars", "Take the"))[0]);
  assert.ok(threeGroups(ts).every((group) => group.length > 10));
  await press(figure, "Show the best fit");
  await drawn(figure);
  const [loss] = await said(page, "error-bars", "has a loss of");
  assert.equal(await yourLoss(figure), loss);
  near(lossOf([1, mean(ts), sd(ts)], ts), loss, 0.0051);
  const grid = Array.from({ length: 2000 }, (_, n) => n / 1000 - 0.5);
  const empty = grid.filter((t) => ts.every((other) => Math.abs(other - t) > 0.01));
  assert.ok(sum(empty.map((t) => bell(t, mean(ts), sd(ts)) / 1000)) > 0.5);
});

test("4: a finger that puts the third Gaussian on its group brings the loss down to the text's", async () => {
  const [figure, page] = await step("by-hand", PHONE);
  const ts = await targetsAt(figure, 0.5, 80);
  const [groups, mixture] = [
    threeGroups(ts),
    () => drawn(figure).then(() => figure.evaluate((one) => one.mixture)),
  ];
  assert.ok(groups[2].length > groups[0].length);
  const start = await mixture();
  for (const i of [0, 1]) near(start[3 * i + 1], mean(groups[i]), 0.01);
  near(await yourLoss(figure), lossOf(start, ts), 0.0051);

  const [peak, foot] = ["Peak", "Foot"].map((name) => handle(figure, `${name} of Gaussian 3`));
  const pixels = ((await centerOf(foot)).y - (await centerOf(peak)).y) / (2 * start[8]);
  await swipe(page, await centerOf(peak), 0, pixels * (start[7] - mean(groups[2])));
  await drawn(figure);
  await swipe(page, await centerOf(foot), 0, -pixels * 2 * (start[8] - sd(groups[2])));
  await drawn(figure);
  near(await yourLoss(figure), (await said(page, "by-hand", "falls to about"))[0], 0.1);

  const before = await mixture();
  await peak.press("ArrowRight");
  const after = await mixture();
  assert.ok(after[6] > before[6] && after[0] < before[0] && after[3] < before[3]);
  near(after[0] + after[3] + after[6], 1, 1e-9);
});

test("5: the network has nine outputs, each centre follows a branch, and at 0.2 one component is left", async () => {
  const [figure] = await step("mixture");
  assert.deepEqual(await stated(figure, "It has"), [9]);
  for (const [i, mu] of (await stated(figure, "the means")).entries()) near(mu, [0.21, 0.5, 0.79][i], 0.015);
  assert.ok((await stated(await follow(figure, /x=0\.2/), "the weights are"))[0] > 0.99);
});

test("6: a point on a branch has one owner, one between two is shared, and one in a gap has a large loss", async () => {
  const [figure] = await step("loss");
  const at = async (words) => {
    const point = await stated(await follow(figure, words), "At");
    const { weights, means, sigmas } = await figure.evaluate(({ model }, [x]) => {
      const { weights, means, covariances } = model.predict(x);
      return { weights, means: means.flat(), sigmas: covariances.flat(2).map(Math.sqrt) };
    }, point);
    const terms = weights.map((alpha, i) => alpha * bell(point[1], means[i], sigmas[i]));
    const [gamma, [loss]] = [
      await stated(figure, "responsibilities are"),
      await stated(figure, "the loss is"),
    ];
    for (const [i, term] of terms.entries()) near(gamma[i], term / sum(terms), 0.0051);
    near(loss, -Math.log(sum(terms)), 0.051);
    const written = (await figure.locator(".formula mn").allTextContents()).map((text) =>
      Number(text.replace("−", "-")),
    );
    for (const [i, term] of terms.entries()) near(written[2 * i] * written[2 * i + 1], term, 0.15);
    assert.equal(written.at(-1), loss);
    assert.doesNotMatch(await figure.locator(".formula").textContent(), /\de/);
    return { loss, largest: Math.max(...gamma) };
  };
  const [branch, between, gap] = [
    await at("on one branch"),
    await at("where two meet"),
    await at("in a gap"),
  ];
  assert.ok(branch.largest > 0.99 && between.largest < 0.7 && branch.loss < 0 && gap.loss > 5);
});

test("6: the arrows are the three pulls. The Gaussians first widen, and then narrow onto the three groups", async () => {
  const [, page] = await step("loss");
  const figure = await finish(page.locator("#gradient"));
  const ts = await targetsAt(figure, 0.5, 80);
  const start = [0.2, 0.3, 0.1, 0.5, 0.6, 0.2, 0.3, 0.9, 0.05];
  const text = await descriptionOf(await set(figure, { mixture: start }));
  const slopes = [...text.matchAll(/slopes (.*?) in/g)].map(([, list]) =>
    list.replaceAll("−", "-").split(", "),
  );
  for (const j of start.keys()) {
    const [alpha, mu, sigma] = start.slice(j - (j % 3));
    const gamma = (t) => alpha * bell(t, mu, sigma) * Math.exp(lossOf(start, [t]));
    const pull = (t) =>
      [gamma(t) - alpha, (gamma(t) * (t - mu)) / sigma ** 2, gamma(t) * (((t - mu) / sigma) ** 2 - 1)][j % 3];
    const nudged = (h) => lossOf(start.with(j, j % 3 === 1 ? start[j] + h : start[j] * Math.exp(h)), ts);
    const slope = (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
    near(-mean(ts.map(pull)), slope, 1e-6);
    near(slopes[j % 3][Math.floor(j / 3)] / slope, 1, 0.0051);
  }

  const after = async (button) => {
    await press(figure, button);
    await drawn(figure);
    await figure.getByRole("button", { name: "Let it run" }).waitFor();
    await drawn(figure);
    return stated(figure, "the widths");
  };
  const [first, second, last] = [
    await after("Start over"),
    await after("Take a step"),
    await after("Let it run"),
  ];
  for (const [i, group] of threeGroups(ts).entries()) {
    assert.ok(second[i] > first[i] && last[i] < first[i]);
    near((await stated(figure, "the weights are"))[i], group.length / 80, 0.005);
    near((await stated(figure, "the centres"))[i], mean(group), 0.002);
  }
});

test("7: on ten seeds the centres lie on the mean while σ is wide, and part within 1 m of the law", async () => {
  const [figure, page] = await step("unzip");
  near(sd(await targetsAt(figure, 10, 40)), (await said(page, "unzip", "\\(SD\\) is"))[0], 0.5);
  const xs = Array.from({ length: 166 }, (_, n) => 3.5 + n / 10);
  const centres = () =>
    figure.evaluate(({ model }, xs) => model.predictAll(xs).map(({ means }) => means.flat()), xs);
  const text = (await page.locator("#unzip").textContent()).replace(/\s+/g, " ");
  const claims = [...text.matchAll(/at ([\d.]+) m when (?:σ|it) is (\d+)°/g)].map(([, x, sigma]) => [
    +x,
    +sigma,
  ]);
  assert.deepEqual(
    claims.map(([, sigma]) => sigma),
    [30, 20, 10],
  );
  for (const [x, sigma] of claims) {
    near(x, 20 * Math.cos((sigma * Math.PI) / 90), 0.1);
    near((await stated(await follow(figure, `${sigma}°`, "paused"), "x ="))[0], x, 0.051);
  }
  for (const seed of seeds(10)) {
    await set(figure, { seed, sigma: 45 }, "paused");
    assert.ok(
      (await centres()).flat().every((mu) => Math.abs(mu - 45) < 3),
      `seed ${seed}`,
    );
    for (const [x, sigma] of claims) {
      await set(figure, { sigma }, "paused");
      const { weights, covariances } = await figure.evaluate(({ model }) => {
        const { weights, covariances } = model.predict(7);
        return { weights, covariances };
      });
      assert.deepEqual(weights, [0.5, 0.5]);
      for (const variance of covariances.flat(2)) near(Math.sqrt(variance), sigma, 0.02);
      // Two lines that are 4° apart are drawn about three line widths apart.
      const isParted = (await centres()).map(([low, high]) => high - low > 4);
      near(xs[isParted.lastIndexOf(true)], x, 1);
      assert.equal(isParted.indexOf(false), isParted.lastIndexOf(true) + 1, `one zip on seed ${seed}`);
    }
  }
  await press(figure, "Play");
  await until(figure);
  for (const mu of (await centres())[65]) near(range(mu), 10, 0.3);
});

test("8: components are picked by α, the mean can lie in a gap, and a temperature does what the text says", async () => {
  const [figure, page] = await step("answers");
  const [[x], alpha] = [await stated(figure, "x ="), await stated(figure, "have chances")];
  const [before, picture] = [await stated(figure, "and counts"), await pixelsOf(figure)];
  assert.ok(!isInGap(x, (await stated(figure, "mean is"))[0]));
  await press(figure, "Draw one");
  await eventually(async () => (await pixelsOf(figure)) !== picture);
  const picked = (await stated(figure, "picked component"))[0] - 1;
  assert.deepEqual(await stated(figure, "and counts"), before.with(picked, before[picked] + 1));
  near(sinusoid((await stated(figure, "gave t ="))[0]), x, 0.1);

  for (const [words, temperature] of [
    [/At T=1/, 1],
    ["A low", 0.1],
    ["a high", 4],
  ]) {
    const counts = await stated(await follow(figure, words), "and counts");
    const powers = alpha.map((share) => share ** (1 / temperature));
    for (const [i, count] of counts.entries()) near(count / 300, powers[i] / sum(powers), 0.09);
  }
  const atTwoTemperatures = await figure.evaluate(({ model }) =>
    [1, 4].map((temperature) => model.predict(0.5).sample(6000, { temperature, seed: 1 }).flat()),
  );
  const [cold, hot] = atTwoTemperatures.map((ts) => sd(threeGroups(ts)[0]));
  near(hot / cold, 2, 0.15);

  await follow(await set(figure, { temperature: 1 }), /x=0\.38/);
  const [[middle], [spread], [mode]] = await Promise.all(
    ["mean is", "deviation", "the mode"].map((words) => stated(figure, words)),
  );
  assert.ok(isInGap(0.38, middle) && !isInGap(0.38, mode));
  const samples = await figure.evaluate(({ model }) =>
    model.predict(0.38).sample(20_000, { seed: 1 }).flat(),
  );
  near(mean(samples), middle, 0.01);
  near(sd(samples), spread, 0.01);
  assert.ok(Math.exp(-0.5 * 40 ** 2) === 0 && Math.round((-0.5 * 40 ** 2) / Math.LN10 - 0.4) === -348);
  assert.match(
    await page.locator("#code").textContent(),
    /Forty σ from a centre the density is about 10−348/,
  );
});

test("8: the mean misses most, and the centres and the mode by less than half as much", async () => {
  const [, page] = await step("answers");
  await page.getByText("Two quick stand-ins").click();
  const figure = await finish(page.locator("#answers details mixture-density"));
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

test("9: the held-out loss falls steeply up to three components, and spare ones add no peak", async () => {
  const [figure] = await step("how-many");
  const [one, two, three, ...more] = await stated(figure, "losses are");
  assert.ok(two < one - 0.4 && three < two - 0.2 && more.every((loss) => Math.abs(loss - three) < 0.03));
  assert.deepEqual(await stated(figure, "slices have"), [1, 2, 3, 3, 3, 3]);
});
