// The steps in which the reader takes part, the exercises, and what a careful reader would trip over.

import assert from "node:assert/strict";
import {
  descriptionOf,
  drawn,
  eventually,
  finish,
  isDark,
  near,
  openHost,
  openLesson,
  pixelsOf,
  press,
  test,
  until,
} from "../support/browser.mjs";
import { stated, step } from "../support/lesson.mjs";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const handle = (figure, name) => figure.getByRole("slider", { name });
const set = async (figure, properties) =>
  until(
    await figure
      .evaluate((element, properties) => void Object.assign(element, properties), properties)
      .then(() => figure),
  );
const hits = async (figure) =>
  [...(await descriptionOf(figure)).matchAll(/(\d+) hit it/g)].map(([, count]) => Number(count));

async function centerOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A finger that moves from a point by this much. */
async function swipe(page, { x, y }, across, down) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (let i = 1; i <= 10; i++)
    await touch("touchMove", { x: x + (across * i) / 10, y: y + (down * i) / 10 });
  await touch("touchEnd");
}

async function letItRun(figure) {
  await figure.scrollIntoViewIfNeeded();
  await press(figure, "Let it run");
  await figure.getByRole("button", { name: "Let it run" }).waitFor();
  await drawn(figure);
}

test("4: the stated slopes agree with finite differences, and running finds the three groups", async () => {
  const [figure] = await step("by-hand");
  const start = [0.2, 0.3, 0.1, 0.5, 0.6, 0.2, 0.3, 0.9, 0.05];
  await set(figure, { mixture: start });
  const { x, t } = await figure.evaluate(({ data }) => data);
  const ts = [...x.keys()]
    .sort((a, b) => Math.abs(x[a] - 0.5) - Math.abs(x[b] - 0.5))
    .slice(0, 80)
    .map((n) => t[n]);
  const lossAt = (p) => {
    const bell = (t, j) =>
      (p[j] * Math.exp(-0.5 * ((t - p[j + 1]) / p[j + 2]) ** 2)) / (p[j + 2] * Math.sqrt(2 * Math.PI));
    return (
      ts.reduce(
        (sum, t) => sum - Math.log((bell(t, 0) + bell(t, 3) + bell(t, 6)) / (p[0] + p[3] + p[6])),
        0,
      ) / 80
    );
  };
  const loss = async () => (await stated(figure, "Your loss is"))[0];
  near(await loss(), lossAt(start), 0.00051);
  const slopes = [...(await descriptionOf(figure)).matchAll(/slopes (.*?) in/g)].map(([, list]) =>
    list.replaceAll("−", "-").split(", "),
  );
  for (const j of start.keys()) {
    const nudged = (h) => lossAt(start.with(j, j % 3 === 1 ? start[j] + h : start[j] * Math.exp(h)));
    near(slopes[j % 3][Math.floor(j / 3)] / ((nudged(1e-6) - nudged(-1e-6)) / 2e-6), 1, 0.0051);
  }

  await press(figure, "Start over");
  await drawn(figure);
  const before = await loss();
  await press(figure, "Take a step");
  await drawn(figure);
  assert.ok((await loss()) < before);
  await letItRun(figure);
  const groups = [
    [0, 0.35],
    [0.35, 0.65],
    [0.65, 1],
  ].map(([low, high]) => ts.filter((t) => t > low && t < high));
  for (const [i, group] of groups.entries()) {
    near((await stated(figure, "the weights are"))[i], group.length / 80, 0.005);
    near((await stated(figure, "the centres"))[i], group.reduce((a, b) => a + b) / group.length, 0.002);
  }
});

test("4: each knob moves by keyboard and by touch", async () => {
  const [figure, page] = await step("by-hand", PHONE);
  for (const name of ["Weight α1", "Centre μ2", "Width σ3"]) {
    const value = async () =>
      drawn(figure).then(async () => Number(await handle(figure, name).getAttribute("aria-valuenow")));
    const first = await value();
    await handle(figure, name).press("ArrowLeft");
    near(await value(), first - 0.01, 0.0011);
    await swipe(page, await centerOf(handle(figure, name)), 20, 2);
    assert.ok((await value()) > first + 0.03, name);
  }
});

test("10: only the full covariance leans, and its loss is the lowest", async () => {
  const [figure] = await step("two-targets");
  const [isotropic, diagonal, full] = await stated(figure, "losses are");
  assert.ok(full < diagonal - 0.2 && diagonal < isotropic - 0.2);
  const [round, upright, leaning] = await stated(figure, "correlations");
  assert.ok(round === 0 && upright === 0 && leaning < -0.5);
});

test("11: at least 75% of least-squares walks hit the obstacle, and at most 5% of sampled ones", async () => {
  const [figure] = await step("fork");
  const [leastSquares, sampled] = await hits(figure);
  assert.ok(leastSquares >= 75 && sampled <= 5, `${leastSquares}, ${sampled}`);
  // The same again with the library alone, new walkers, and a test for hits that shares nothing with the figure's.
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

test("13: the seeds agree inside the data, and beyond it differ by many times the σ that any claims", async () => {
  const [figure] = await step("beyond");
  const gap = async () =>
    ((await stated(figure, "to"))[0] - (await stated(figure, "run from"))[0]) /
    (await stated(figure, "widest σ is"))[0];
  assert.ok((await gap()) > 5);
  await set(figure, { slices: [0.5] });
  assert.ok((await gap()) < 1);
});

test("each exercise's answer is what its figure shows", async () => {
  const [swapped, page] = await step("swapped", { only: "main" });
  const at = (id) => finish(page.locator(`#${id} mixture-density`));
  for (const x of [0.36, 0.37, 0.5, 0.61, 0.62])
    assert.equal(
      (await stated(await set(swapped, { slices: [x] }), "density there is"))[0] > 0,
      x >= 0.37 && x <= 0.61,
      `${x}`,
    );

  const byHand = await at("by-hand");
  await handle(byHand, "Width σ3").press("Home");
  await drawn(byHand);
  await handle(byHand, "Centre μ3").press("End");
  await drawn(byHand);
  const centre = (await stated(byHand, "the centres"))[2];
  assert.ok(
    Math.abs((await stated(byHand, "ln α, slopes"))[2]) < 1e-6 &&
      (await stated(byHand, "has slopes"))[2] > 0.3,
  );
  await letItRun(byHand);
  assert.ok(
    (await stated(byHand, "the weights are"))[2] < 0.01 &&
      (await stated(byHand, "the centres"))[2] === centre,
  );

  const loss = await at("loss");
  for (const [point, expected] of [
    [[0.5, 0.5], -0.6],
    [[0.2, 0.07], -2.8],
  ])
    near((await stated(await set(loss, { point }), "the loss is"))[0], expected, 0.1);

  const [leastSquares, sampled] = await hits(await set(await at("fork"), { temperature: 4 }));
  assert.ok(sampled >= 18 && sampled <= 32 && sampled < leastSquares / 2, `${sampled}`);

  const demo = await finish(page.locator("#demo"));
  const peaks = () =>
    demo.evaluate(({ model }) =>
      model.predictAll([0.2, 0.5, 0.8]).map((slice) => slice.pdf(slice.modes()[0])),
    );
  const before = await peaks();
  await press(demo, "More");
  await demo.getByLabel("Floor of σ").press("End");
  const after = await until(demo).then(peaks);
  assert.ok(
    [0, 2].every((i) => before[i] > 15 && after[i] < 5),
    `${before} ${after}`,
  );
  near(after[1], before[1], 0.25);
});

test("off their own examples, the new figures say no more than they know", async () => {
  const open = async (attributes) =>
    until(
      (await openHost(`<mixture-density pace="instant" controls="full" ${attributes}>`)).locator(
        "mixture-density",
      ),
    );
  const joint = await open('figure="joint" point="0.25 0.26"');
  await joint.getByText("no data near this input").waitFor();
  assert.equal(await (await set(joint, { point: [0.65, 0.65] })).locator(".sentence").textContent(), "");
  const byHand = await open('figure="gradient" points="60"');
  const [[low], [high]] = [await stated(byHand, "x from"), await stated(byHand, "to")];
  assert.ok(low < 0.5 && high > 0.5 && high - low < 0.15);
});

test("on a table that it overfits, a figure states the loss of the weights that it kept", async () => {
  const rows = Array.from({ length: 40 }, (_, n) => `${(n * 7) % 40},${Math.sin(n * n)}`).join("\n");
  const open = async (attributes) => {
    const tag = `<mixture-density ${attributes} components="3" pace="instant" jitter="0" weight-decay="0" epochs="3000">`;
    return until(
      (await openHost(`${tag}<script type="text/csv">a,b\n${rows}</script>`)).locator("mixture-density"),
    );
  };
  const [alone] = await stated(await open(""), "held-out loss");
  near((await stated(await open('figure="components"'), "losses are"))[2], alone, 0.006);
});

test("eight components have eight colours, and a readout has only the digits that matter", async () => {
  const tag = '<mixture-density pace="instant" example="three-clusters" components="8"></mixture-density>';
  const figure = await until((await openHost(tag)).locator("mixture-density"));
  const colors = await figure
    .locator(".parameters li")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).color));
  assert.equal(new Set(colors).size, 8);
  const texts = [
    await figure.locator(".readout").innerText(),
    await figure.locator(".columns").innerText(),
    await descriptionOf(figure),
  ];
  assert.doesNotMatch(texts.join(" "), /[1-9]\d{4}/);
});

test("on a phone, scrolling over a slice leaves it, More shows that it scrolls, and a notice is in view", async () => {
  const page = await openLesson({ ...PHONE, viewport: { width: 390, height: 600 } });
  const demo = await until(page.locator("#demo"));
  const line = demo.locator(".line").nth(2);
  await swipe(page, { ...(await centerOf(line)), y: 500 }, 9, -120);
  await eventually(() => page.evaluate("scrollY > 50"));
  assert.deepEqual(await demo.evaluate(({ slices, activeSlice }) => [slices, activeSlice]), [null, null]);

  await press(demo, "More");
  const arrow = () => demo.locator(".more").evaluate((more) => getComputedStyle(more, "::after").visibility);
  assert.equal(await arrow(), "visible");
  await demo.locator(".more").evaluate((more) => more.scrollTo(0, 1e4));
  await eventually(async () => (await arrow()) === "hidden");

  await demo.evaluate((element) => Object.assign(element, { learningRate: 100 }).scrollIntoView());
  const { y, height } = await (await until(demo, "error")).locator(".notice").boundingBox();
  assert.ok(y > 0 && y + height <= 600);
});

test("language and theme outlast a reload, every description follows at once, and the contents lead to each step", async () => {
  const page = await openLesson({ reducedMotion: "no-preference" });
  const far = page.locator("#beyond mixture-density");
  await eventually(() => descriptionOf(far));
  await page.locator("#demo").evaluate((element) => element.reset() ?? element.play());
  await press(page, "Dark");
  await press(page, "中文");
  await drawn(page.locator("#demo"));
  assert.match(await descriptionOf(far), /种子/);
  await page.reload();
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-Hans");
  assert.equal(await isDark(await until(page.locator("#demo"), "training")), true);
  const links = page.locator("#contents a");
  assert.deepEqual(await links.allTextContents(), await page.locator("section > h2").allTextContents());
  await links.nth(11).click();
  await eventually(async () => Math.abs((await page.locator("#fork").boundingBox()).y) < 2);
});
