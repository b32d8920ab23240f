// The mixture beside its rivals: the lesson's claims, and the attributes that choose them.

import assert from "node:assert/strict";
import {
  descriptionOf,
  drawn,
  eventually,
  finish,
  near,
  newPage,
  openDemo,
  openHost,
  openLesson,
  press,
  server,
  test,
  until,
} from "../support/browser.mjs";
import { step } from "../support/lesson.mjs";

const scoresOf = (figure) => figure.evaluate(({ scores }) => scores);
const open = async (attributes, status) =>
  until(
    (await openHost(`<mixture-density ${attributes}>`, { reducedMotion: "reduce" })).locator(
      "mixture-density",
    ),
    status,
  );

test("15: the mixture and the flow lead on the wave, and bins on the checkers. One step ruins the flow", async () => {
  const [figure] = await step("race");
  let { mixture, bins, quantiles, flow } = await scoresOf(figure);
  assert.ok(mixture.loss <= 1.5 && bins.loss <= 1.7 && flow.loss <= 1.8 && quantiles.loss <= 2.2);
  assert.ok(Math.max(mixture.loss, flow.loss) < bins.loss && bins.loss < quantiles.loss - 0.2);
  assert.deepEqual([mixture.passes, flow.passes], [1, 24]);
  const costs = [...(await figure.evaluate((element) => element.toSVG())).matchAll(/([\d.]+) GFLOP/g)];
  assert.ok(costs[3][1] > 10 * costs[0][1]);
  await eventually(async () => (await descriptionOf(figure)).includes(`flow ${flow.loss.toFixed(2)}`));

  await figure.getByLabel("Flow steps").press("Home");
  await drawn(figure);
  const euler = (await scoresOf(figure)).flow;
  assert.ok(euler.passes === 1 && euler.loss > 10);
  await figure.evaluate((element) => (element.flowSteps = 32));
  await drawn(figure);
  near((await scoresOf(figure)).flow.loss, flow.loss, 0.03);

  await figure.evaluate((element) => (element.flowSteps = null));
  await press(figure, "Checkers");
  ({ mixture, bins, quantiles, flow } = await scoresOf(await until(figure)));
  assert.ok(bins.loss > Math.log(4) && bins.loss <= 1.68 && mixture.loss <= 1.8);
  assert.ok(bins.loss < Math.min(mixture.loss, quantiles.loss, flow.loss) - 0.03);
});

test("15: on the long arm the flow misses by less, and the mixture's miss is what its own samples give", async () => {
  const page = await openHost('<mixture-density figure="arm" example="long-arm">', {
    reducedMotion: "reduce",
  });
  const figure = await finish(page.locator("mixture-density"));
  const { mixture, flow } = await scoresOf(figure);
  assert.ok(
    flow.miss <= 0.02 && flow.miss < mixture.miss && mixture.miss <= 0.03,
    `${flow.miss} ${mixture.miss}`,
  );
  const misses = await figure.evaluate(({ model }) =>
    MixtureDensity.example("long-arm", { points: 601, seed: 7 }).x.map(([x, y], seed) => {
      let heading = 0;
      for (const angle of model.predict([x, y]).sample(1, { seed })[0]) {
        heading += angle;
        [x, y] = [x - 0.2 * Math.cos(heading), y - 0.2 * Math.sin(heading)];
      }
      return Math.hypot(x, y);
    }),
  );
  near(misses.sort((a, b) => a - b)[300], mixture.miss, 0.004);
});

test("rivals chooses the methods, all are near the truth on a line, and what a figure cannot show is refused", async () => {
  const all = 'rivals="least-squares bins quantiles flow"';
  const figure = await open(`figure="race" formula="x = uniform(0, 1); t = 2x + normal(0, 0.3)" ${all}`);
  const scores = await scoresOf(figure);
  assert.deepEqual(Object.keys(scores), ["mixture", "leastSquares", "bins", "quantiles", "flow"]);
  for (const { loss } of Object.values(scores)) near(loss, 0.215, 0.2);

  for (const [changes, cause] of [
    [{ formula: null, example: "robot-arm", epochs: 1 }, /1-dimensional x and 1-dimensional t/],
    [{ figure: "arm" }, /rivals.*least-squares, flow/],
    [{ rivals: null, flowSteps: 101 }, /flow-steps.*1 to 100/],
  ]) {
    await figure.evaluate((element, changes) => void Object.assign(element, changes), changes);
    assert.match(await (await until(figure, "error")).locator(".error").textContent(), cause);
    assert.equal(await scoresOf(figure), null);
  }
});

test("on the fork the flow's walkers join in, and paths that are traced by a shaky hand still make the point", async () => {
  const figure = await open('figure="fork"');
  /** The grey path on one side, off by 4 px of the 390 that are one unit. */
  const traced = (side, seed) =>
    Array.from({ length: 41 }, (_, i) => {
      const wobble = (phase) =>
        0.01 * (Math.sin(0.4 * i + phase * seed) + Math.sin(1.1 * i + 2 * phase * seed));
      const height = 0.28 * Math.max(0, 1 - ((i / 40 - 0.5) / 0.33) ** 2);
      return `${(i / 40 + wobble(side + 2)).toFixed(3)} ${(side * height + wobble(side + 6)).toFixed(3)}`;
    }).join(" ");
  for (const seed of [1, 2, 3, 4]) {
    await figure.evaluate(
      (element, strokes) => (element.strokes = strokes),
      `${traced(1, seed)};${traced(-1, seed)}`,
    );
    const { leastSquares, mixture } = await scoresOf(await until(figure));
    assert.ok(
      leastSquares.hits >= 75 && mixture.hits <= 10,
      `${seed}: ${leastSquares.hits}, ${mixture.hits}`,
    );
  }
  await press(figure, "Start over");
  await press(figure, "Flow");
  assert.ok((await scoresOf(await until(figure))).flow.hits <= 5);
});

for (const attributes of ['figure="race"', 'figure="arm" example="long-arm"'])
  test(`Step goes one step on from where ${attributes} was paused, though its worker was ahead`, async () => {
    const tag = (more) => `<mixture-density ${attributes} ${more}></mixture-density>`;
    const figure = (await openHost(tag('pace="instant"'))).locator("mixture-density");
    const steps = await figure.evaluate(async (element) => {
      const next = () =>
        new Promise((resolve) =>
          element.addEventListener("progress", ({ detail }) => resolve(detail.step), { once: true }),
        );
      let step = 0;
      while (step < 300) step = await next();
      element.pause();
      const steps = [step];
      for (let press = 0; press < 2; press++) {
        element.step();
        steps.push(await next());
      }
      return steps;
    });
    assert.deepEqual(
      steps,
      [0, 1, 2].map((k) => steps[0] + k),
    );
    const straight = (await openHost(tag(`paused at-step="${steps[2]}"`))).locator("mixture-density");
    await eventually(async () => (await straight.locator(".counter").textContent()) === `step ${steps[2]}`);
    const stateOf = (each) => each.evaluate(({ model, scores }) => [model.toJSON(), scores]);
    assert.deepEqual(await stateOf(figure), await stateOf(straight));
  });

test("on a table, the rows that are scored reach no search and no network, and the figure still hands out all of them", async () => {
  const page = await openHost("<div></div>", { reducedMotion: "reduce" });
  const race = async (changed) => {
    await page.evaluate((changed) => {
      const { x, t } = MixtureDensity.example("inverse-sinusoid", { points: 200, seed: 5 });
      document.querySelector("div").innerHTML = '<mixture-density figure="race" rivals="bins">';
      document.querySelector("mixture-density").data = {
        x,
        t: t.map((value, n) => Number(value) + (changed.includes(n) ? 0.37 : 0)),
      };
    }, changed);
    const figure = await until(page.locator("mixture-density"));
    return figure.evaluate((element) => {
      const { data, model, scores } = element;
      const losses = data.x.map((x, n) => -Math.log(model.predict(x).pdf(data.t[n])));
      // All of the picture but the scores, which so has the rivals' densities too.
      const picture = element.toSVG().match(/<image.*/g);
      return { rows: data.x.length, losses, model: JSON.stringify(model), picture, scores };
    });
  };
  // Which rows are set aside depends only on their positions. Those are the rows that the figure does not draw.
  await page.evaluate(() => {
    document.querySelector("div").innerHTML =
      '<mixture-density figure="race" rivals="none" epochs="1" components="1" x-range="0 200">';
    const rows = Array.from({ length: 200 }, (_, n) => n);
    document.querySelector("mixture-density").data = { x: rows, t: rows };
  });
  const svg = await (await until(page.locator("mixture-density"))).evaluate((element) => element.toSVG());
  const [left, width] = /<clipPath.*?x="(.*?)".*?width="(.*?)"/.exec(svg).slice(1).map(Number);
  const trained = [.../d="((?:M[^M"]*h0){100,})"/.exec(svg)[1].matchAll(/M(\S+)/g)].map(([, x]) =>
    Math.round((200 * (x - left)) / width),
  );
  const scored = Array.from({ length: 200 }, (_, n) => n).filter((n) => !trained.includes(n));
  assert.equal(scored.length, 30);

  const [plain, spoilt] = [await race([]), await race(scored)];
  assert.equal(plain.rows, 200);
  assert.match(await page.locator(".readout").textContent(), /only 30 rows.*luck/);
  assert.deepEqual([spoilt.model, spoilt.picture], [plain.model, plain.picture]);
  near(
    plain.scores.mixture.loss,
    scored.reduce((sum, n) => sum + plain.losses[n] / 30, 0),
    1e-3,
  );
  for (const method of ["mixture", "bins"])
    assert.ok(spoilt.scores[method].loss > plain.scores[method].loss + 1);
});

test("the long arm's captions are about the target that is shown", async () => {
  const figure = await open('figure="arm" example="long-arm" epochs="20"');
  const ofFlow = new Set();
  for (const point of [
    [0.74, 0.38],
    [0.2, 0.1],
  ]) {
    const [svg, misses] = await figure.evaluate((element, point) => {
      element.point = point;
      const miss = (pose) => {
        let [[x, y], heading] = [point, 0];
        for (const angle of pose) {
          heading += angle;
          [x, y] = [x - 0.2 * Math.cos(heading), y - 0.2 * Math.sin(heading)];
        }
        return Math.hypot(x, y);
      };
      return [element.toSVG(), element.model.predict(point).sample(1001, { seed: 1 }).map(miss)];
    }, point);
    const [mixture, flow] = [...svg.matchAll(/median miss here ([\d.]+)/g)].map(([, miss]) => Number(miss));
    near(mixture / misses.sort((a, b) => a - b)[500], 1, 0.25);
    ofFlow.add(flow);
  }
  assert.equal(ofFlow.size, 2);
});

test("a race of a model that was set says why it has no rivals, and gets them back without it", async () => {
  const figure = await open('figure="race" epochs="5"');
  await figure.evaluate((element) => Object.assign(element, { model: element.model }));
  assert.match(
    await (await until(figure)).locator(".warnings").textContent(),
    /trained elsewhere.*model to null/,
  );
  await press(figure, "Save");
  assert.ok(await figure.getByRole("button", { name: "GIF" }).isHidden());
  await figure.evaluate((element) => (element.model = null));
  assert.ok((await scoresOf(await until(figure))).flow && !(await figure.locator(".warnings").textContent()));
});

test("a link to the race does not stand over the lesson's caption, and leads back to the figure that does", async () => {
  const page = await openDemo({}, "#figure=race&epochs=5&v=1");
  const caption = page.getByText("give each bump’s share");
  await until(page.locator("#demo"));
  assert.ok(await caption.isHidden());
  await page.getByRole("link", { name: "Show the lesson's own figure" }).click();
  await caption.waitFor();
  assert.match(await descriptionOf(await until(page.locator("#demo"))), /^A plot of t against x/);
});

test("the race's bar has two rows at most on a desktop, Save is never alone on one, and a phone's iframe has room for the slices", async () => {
  const rowsOf = (figure) =>
    figure
      .locator(".bar button:visible")
      .evaluateAll((all) => all.map((button) => Math.round(button.getBoundingClientRect().top)));
  const page = await openLesson({ only: "#race", each: { paused: "" } }, "#race");
  const figure = await until(page.locator("#rivals"), "paused");
  assert.ok(new Set(await rowsOf(figure)).size <= 2);
  await page.setViewportSize({ width: 320, height: 640 });
  await figure.scrollIntoViewIfNeeded();
  await drawn(figure);
  const rows = await rowsOf(figure);
  assert.equal(rows.at(-1), rows[0]);

  const frame = await newPage({ viewport: { width: 360, height: 600 } });
  await frame.goto(`${server.url}dist/embed.html#figure=race&paused`);
  const svg = await (await until(frame.locator("mixture-density"), "paused")).evaluate((element) =>
    element.toSVG(),
  );
  const heights = [...svg.matchAll(/<clipPath.*?height="(.*?)"/g)].map(([, height]) => Number(height));
  assert.ok(heights.length >= 8 && Math.min(...heights) >= 35, `${heights}`);
});

test("a race of a table names its columns, and says so if it is too short to score", async () => {
  const rows = Array.from({ length: 15 }, (_, n) => `${100 * n},${90 - n - (n % 3)}`).join("\n");
  const figure = await open(
    `figure="race" rivals="bins"><script type="text/csv">flow (veh/h),speed (km/h)\n${rows}</script></mixture-density`,
  );
  assert.match(
    await figure.evaluate((element) => element.toSVG()),
    />p\(speed \(km\/h\) \| flow \(veh\/h\)\)</,
  );
  assert.match(await figure.locator(".readout").textContent(), /Nothing is scored.*20 rows/);
});
