// The claims of the steps that go further, and the answers to the exercises.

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

const hits = async (figure) =>
  [...(await descriptionOf(figure)).matchAll(/(\d+) hit it/g)].map(([, count]) => Number(count));

test("10: the mixture offers both elbows and least squares overshoots; the samples land in the clusters", async () => {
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

  await page.getByText("Another example").click();
  const clusters = await finish(page.locator("#dimensions mixture-density").nth(1));
  assert.ok(Number(/(\d+)% of the samples/.exec(await descriptionOf(clusters))[1]) >= 95);
  const before = await pixelsOf(clusters);
  await clusters.getByRole("slider", { name: "Turn" }).press("ArrowRight");
  await eventually(async () => (await pixelsOf(clusters)) !== before);
});

test("11: on twenty seeds, least squares nearly always hits the obstacle, and the mixture hardly ever", async () => {
  const [figure, page] = await step("fork");
  const [[least], [most]] = [await said(page, "fork", "at least"), await said(page, "fork", "at most")];
  assert.ok(most <= 6);
  for (const seed of seeds(20)) {
    const [leastSquares, sampled] = await hits(await set(figure, { seed }));
    assert.ok(leastSquares >= least && sampled <= most, `seed ${seed}: ${leastSquares}, ${sampled}`);
  }
});

test("11: on ten seeds, sampling from one Gaussian does the larger part, and the mixture the rest", async () => {
  const [figure, page] = await step("fork");
  await follow(figure, "a single Gaussian");
  const all = [];
  for (const seed of seeds(10)) {
    const [leastSquares, sampled] = await hits(await set(figure, { seed }));
    assert.ok(sampled > 6 && leastSquares - sampled > sampled, `seed ${seed}: ${leastSquares}, ${sampled}`);
    all.push(sampled);
  }
  near(all.reduce((a, b) => a + b) / 10, (await said(page, "fork", "cuts that to about"))[0], 5);
  assert.ok((await hits(await follow(figure, "A mixture of five")))[1] <= 6);
});

test("11: the library alone finds about as many hits", async () => {
  const [figure] = await step("fork");
  // With new walkers, and a test for hits that shares nothing with the figure's.
  const shares = await figure.evaluate(async ({ model, data }) =>
    [await MixtureDensity.fit(data, { ...model.options, loss: "squared-error" }), model].map(
      (model, temperature) => {
        const hasHit = (n) => {
          for (let [x, step] = [[0, 0.02 * Math.sqrt(2) * Math.sin(n)], 0]; step < 12; step++) {
            const [t] = model.predict(x).sample(1, { temperature, seed: 12 * n + step });
            for (let s = 0; s <= 1; s += 0.02)
              if (Math.hypot(x[0] + s * t[0] - 0.5, x[1] + s * t[1]) < 0.18) return true;
            x = [x[0] + t[0], x[1] + t[1]];
          }
          return false;
        };
        return Array.from({ length: 300 }, (_, n) => hasHit(n)).filter(Boolean).length / 300;
      },
    ),
  );
  assert.ok(shares[0] >= 0.75 && shares[1] <= 0.05, `${shares}`);
});

test("11: the walkers move, and the fit follows the obstacle and drawn paths, by keyboard and touch", async () => {
  const [figure, page] = await step("fork", PHONE);
  const still = await pixelsOf(figure);
  await press(figure, "Walk");
  await eventually(async () => (await pixelsOf(figure)) !== still);
  await eventually(async () => (await pixelsOf(figure)) === still);

  const highest = () => figure.evaluate(({ data }) => Math.max(...data.x.map(([, y]) => y)));
  await handle(figure, "The obstacle").press("Shift+ArrowUp");
  near(await until(figure).then(highest), 0.41, 0.02);
  await handle(figure, "The obstacle").tap();
  await swipe(page, await centerOf(handle(figure, "The obstacle")), 0, 60);
  assert.ok((await until(figure).then(highest)) < 0.3);

  await press(figure, "Start over");
  const { x, y, width, height } = await (await until(figure)).locator(".surface").boundingBox();
  await swipe(page, { x: x + 0.1 * width, y: y + 0.15 * height }, 0.8 * width, 0);
  assert.deepEqual(await until(figure).then(hits), [0, 0]);
  await press(figure, "Undo");
  for (const key of ["Enter", ...Array(9).fill("PageUp"), "Space"]) await handle(figure, "Pen").press(key);
  assert.deepEqual(await until(figure).then(hits), [100, 100]);
});

test("presses that come while a refit is under way each go on from the last", async () => {
  const [figure] = await step("fork");
  /** Sends each event in a frame of its own, so that the old picture is drawn in between. */
  const send = (target, keys) =>
    target.evaluate(async (node, keys) => {
      for (const key of keys) {
        node.dispatchEvent(key === "click" ? new MouseEvent(key) : new KeyboardEvent("keydown", { key }));
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      }
    }, keys);
  const settled = async (name) => (await until(figure)).getAttribute(name);

  await send(handle(figure, "The obstacle"), Array(8).fill("ArrowUp"));
  assert.equal(await settled("obstacle"), "0.5 0.08");

  await set(figure, { strokes: "0 0 1 0;0 0.1 1 0.1;0 0.2 1 0.2" });
  await send(figure.getByRole("button", { name: "Undo" }), ["click", "click"]);
  assert.equal(await settled("strokes"), "0 0 1 0");

  await send(handle(figure, "Pen"), ["Enter", ...Array(9).fill("PageUp"), " "]);
  assert.equal(await settled("strokes"), "0 0 1 0;0 0 0.9 0");

  // Once the picture has caught up, a handle starts from where the picture has it.
  await press(figure, "Start over");
  await send(handle(await until(figure), "The obstacle"), ["ArrowUp"]);
  assert.equal(await settled("obstacle"), "0.5 0.01");
});

test("13: only the full covariance leans, and its loss is the lowest", async () => {
  const [figure] = await step("two-targets");
  const [isotropic, diagonal, full] = await stated(figure, "losses are");
  assert.ok(full < diagonal - 0.2 && diagonal < isotropic - 0.2);
  const [round, upright, leaning] = await stated(figure, "correlations");
  assert.ok(round === 0 && upright === 0 && leaning < -0.5);
});

test("14: at a low temperature the pen writes long strokes, and at a high one it breaks them up", async () => {
  const [figure] = await step("pen");
  const movesInStroke = async (words) => {
    await follow(figure, words);
    return (await stated(figure, "strokes of"))[0] / (await stated(figure, "has written"))[0];
  };
  assert.ok((await movesInStroke("A low temperature")) > 1.5 * (await movesInStroke("a high one")));
});

test("16: one click causes each fault, its notice explains it, and one click cures it", async () => {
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

test("17: the seeds agree inside the data, and beyond it differ by many times the σ that any claims", async () => {
  const [figure] = await step("beyond");
  const gap = async () =>
    ((await stated(figure, "to"))[0] - (await stated(figure, "run from"))[0]) /
    (await stated(figure, "widest σ is"))[0];
  assert.ok((await gap()) > 5);
  await follow(figure, "Within the data");
  assert.ok((await gap()) < 1);
});

test("exercise 1: least squares gives a possible answer around 0.5, and not near the two folds", async () => {
  const [figure, page] = await step("swapped");
  const folds = [
    ...(await said(page, "swapped", "luck: near")),
    ...(await said(page, "swapped", "near [\\d.]+ and")),
  ];
  const density = async (x) => (await stated(await set(figure, { slices: [x] }), "density there is"))[0];
  for (const x of folds) assert.ok((await density(x)) < 0.05, `${x}`);
  for (const x of [0.47, 0.5, 0.53]) assert.ok((await density(x)) > 1, `${x}`);
});

test("exercises 2 and 3: a component with no points dies where it stands, and one branch has the lower loss", async () => {
  const [loss, page] = await step("loss");
  const expected = [await said(page, "loss", "second, with about"), await said(page, "loss", "against")];
  for (const [k, point] of [
    [0.2, 0.07],
    [0.5, 0.5],
  ].entries())
    near((await stated(await set(loss, { point }), "the loss is"))[0], expected[k][0], 0.1);

  const figure = await set(await finish(page.locator("#gradient")), {
    mixture: [1, 0.28, 0.05, 1, 0.57, 0.05, 1, 1, 0.006],
  });
  const slopes = await Promise.all(
    ["has slopes", "ln α, slopes", "and slopes"].map((words) => stated(figure, words)),
  );
  assert.ok(slopes[0][2] > 0.3 && Math.abs(slopes[1][2]) < 1e-6 && Math.abs(slopes[2][2]) < 1e-6);
  await press(figure, "Let it run");
  await eventually(async () => (await stated(figure, "the weights are"))[2] < 0.01);
  assert.equal((await stated(figure, "the centres"))[2], 1);
});

test("exercise 4: on ten seeds, a temperature of 4 brings many more hits, but far fewer than least squares has", async () => {
  const [figure] = await step("fork");
  for (const seed of seeds(10)) {
    const [leastSquares, sampled] = await hits(await set(figure, { seed, temperature: 4 }));
    assert.ok(sampled > 10 && sampled < leastSquares / 2, `seed ${seed}: ${leastSquares}, ${sampled}`);
  }
});

test("exercise 6: on ten seeds, a high floor of σ flattens the narrow slices and spares the wide one", async () => {
  const page = await openDemo();
  const demo = await finish(page.locator("#demo"));
  const [[over], [under]] = [
    await said(page, "faults", "sink from over"),
    await said(page, "faults", "to under"),
  ];
  await press(demo, "More");
  await demo.getByText("Advanced settings").click();
  await demo.getByLabel("Floor of σ").press("End");
  const floor = await until(demo).then(() => demo.evaluate(({ minSigma }) => minSigma));
  assert.deepEqual([floor], await said(page, "faults", "floor of σ to"));
  near(floor / Math.sqrt(12), (await said(page, "faults", "a σ of about"))[0], 0.005);
  const peaks = async (properties) =>
    (await set(demo, properties)).evaluate(({ model }) =>
      model.predictAll([0.2, 0.5, 0.8]).map((slice) => slice.pdf(slice.modes()[0])),
    );
  for (const seed of seeds(10)) {
    const [before, after] = [await peaks({ seed, minSigma: null }), await peaks({ minSigma: floor })];
    assert.ok(
      [0, 2].every((k) => before[k] > over && after[k] < under),
      `seed ${seed}: ${before}; ${after}`,
    );
    near(after[1] / before[1], 1, 0.3);
  }
});
