// What the page does not do: work for figures that nobody sees, load anything for a change of look, or wait for a script.

import assert from "node:assert/strict";
import {
  descriptionOf,
  drawn,
  eventually,
  modelOf,
  near,
  newPage,
  openHost,
  pixelsOf,
  printing,
  server,
  statusOf,
  test,
  until,
} from "../support/browser.mjs";

const GAP = '<div style="height: 4000px"></div>';
const FORMULA = '<mixture-density formula="t = uniform(-1, 1); x = t^2 + normal(0, 0.05)"></mixture-density>';
const first = (page) => page.locator("mixture-density").first();
const canvasWidthOf = (figure) => figure.locator("canvas").evaluate(({ width }) => width);

/** Lists the name of each call that the page makes to a worker, in the global `calls`. */
const watchCalls = (page) =>
  page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.calls = [];
    Worker.prototype.postMessage = function (call, ...rest) {
      if (call.name) calls.push(call.name);
      postMessage.call(this, call, ...rest);
    };
  });

test("a far figure neither draws nor searches, starts as the reader comes, and gives its canvas back", async () => {
  const page = await openHost(GAP + FORMULA, { before: watchCalls, reducedMotion: "reduce" });
  const figure = await until(first(page), "paused");
  assert.deepEqual([await page.evaluate("calls"), await canvasWidthOf(figure)], [[], 0]);
  assert.match(await descriptionOf(figure), /t against x/);
  const { height } = await figure.boundingBox();

  await figure.scrollIntoViewIfNeeded();
  await until(figure);
  assert.ok((await canvasWidthOf(figure)) > 1000);
  near((await figure.boundingBox()).height, height, 1);
  await page.evaluate("scrollTo(0, 0)");
  await eventually(async () => (await canvasWidthOf(figure)) === 0);
  assert.equal(await statusOf(figure), "done");
});

test("a figure that has put off its search prints, answers, plays and steps as one that is in view", async () => {
  const seen = await until(first(await openHost(FORMULA, { reducedMotion: "reduce" })));
  await printing(seen.page());
  const far = async () => until(first(await openHost(GAP + FORMULA, { reducedMotion: "reduce" })), "paused");

  const printed = await far();
  await printing(printed.page());
  assert.ok((await pixelsOf(printed)) === (await pixelsOf(seen)));
  await printing(printed.page(), "afterprint");
  assert.equal(await canvasWidthOf(printed), 0);

  const asked = await far();
  assert.deepEqual((await modelOf(asked)).options, (await modelOf(seen)).options);
  assert.match(await asked.evaluate((element) => element.toSVG()), /simulated/);

  const played = await far();
  await played.evaluate((element) => Object.assign(element, { pace: "instant" }).play());
  assert.deepEqual(await modelOf(await until(played)), await modelOf(seen));

  const stepped = await far();
  await stepped.evaluate((element) => element.step());
  await eventually(async () => (await stepped.locator(".counter").textContent()) === "step 1");
});

test("a change of look asks nothing of a worker, and is in the picture at once", async () => {
  const page = await openHost('<mixture-density pace="instant"></mixture-density>', { before: watchCalls });
  const figure = await until(first(page));
  const [status, svg] = await figure.evaluate((element) => {
    calls.length = 0;
    element.addEventListener("done", () => calls.push("done again"));
    Object.assign(element, { slices: [0.37], mixing: "band", xRange: [0, 2] });
    return [element.status, element.toSVG()];
  });
  await drawn(figure);
  assert.deepEqual([status, await page.evaluate("calls")], ["done", []]);
  assert.match(svg, /x = 0\.37/);
});

test("a worker paints a run's frames, and the page takes over if that fails", async () => {
  const broken = (page) =>
    page.addInitScript(() => {
      const fault = "OffscreenCanvas = undefined;";
      window.Blob = class extends Blob {
        constructor([source], options) {
          super([fault, source], options);
        }
      };
    });
  const ends = [];
  for (const prepare of [undefined, broken]) {
    const before = (page) => Promise.all([watchCalls(page), prepare?.(page)]);
    const page = await openHost("<mixture-density></mixture-density>", { before });
    const figure = await until(first(page), "training");
    const frames = new Set();
    await eventually(async () => frames.add(await pixelsOf(figure)).size > 8);
    await until(figure);
    const painted = (await page.evaluate("calls")).filter((name) => name === "paint").length;
    assert.ok(prepare ? painted === 1 : painted > 5, `${painted} frames went to a worker`);
    ends.push(await pixelsOf(figure));
  }
  assert.ok(ends[0] === ends[1]);
});

test("on a slow line the lesson can be read in the reader's language, and keeps their place when the figures come", async () => {
  const page = await newPage({ locale: "zh-CN", reducedMotion: "reduce" });
  let deliver;
  const delivered = new Promise((resolve) => (deliver = resolve));
  await page.route("**/mixture-density.js", (route) => delivered.then(() => route.continue()));
  // Safari has no scroll anchoring to hide a jump.
  await page.addInitScript(() =>
    addEventListener("DOMContentLoaded", () => (document.documentElement.style.overflowAnchor = "none")),
  );
  await page.goto(server.url, { waitUntil: "commit" });
  const step = page.locator("#fork");
  await eventually(async () => /\p{Script=Han}/u.test(await step.locator("h2").innerText()));
  await step.evaluate((element) => scrollTo({ top: element.offsetTop + 40, behavior: "instant" }));
  await drawn(step);
  const { y } = await step.boundingBox();
  deliver();
  await eventually(() => page.evaluate(`Boolean(customElements.get("mixture-density"))`));
  await until(step.locator("mixture-density"));
  near((await step.boundingBox()).y, y, 2);
});

test("a far figure makes a GIF of its run, prints the pen's writing, and has its handles for a keyboard", async () => {
  const page = await openHost(`${GAP}${FORMULA}<mixture-density figure="pen"></mixture-density>`);
  const [figure, pen] = await page.locator("mixture-density").all();
  await until(pen, "paused");
  const frames = await figure.evaluate(async (element) => {
    element.formula = "t = uniform(0, 1); x = t + normal(0, 0.1)";
    const decoder = new ImageDecoder({
      data: await (await element.toGIF({ width: 240 })).arrayBuffer(),
      type: "image/gif",
    });
    await decoder.tracks.ready;
    return decoder.tracks.selectedTrack.frameCount;
  });
  assert.equal(frames, 60);

  await printing(page);
  assert.ok(Number(/(\d+) moves/.exec(await descriptionOf(pen))[1]) > 300);
  await printing(page, "afterprint");

  const other = await openHost(`<button>Start</button>${GAP}<mixture-density></mixture-density>`);
  await other.keyboard.press("Tab");
  await eventually(async () => (await other.getByRole("slider", { name: /Slice/ }).count()) === 3);
});
