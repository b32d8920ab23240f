// What leaves the screen is true to it: an SVG, a GIF, and a printed page.

import assert from "node:assert/strict";
import {
  eventually,
  FIGURES,
  near,
  openFigure,
  openHost,
  press,
  printing,
  saved,
  test,
  until,
} from "../support/browser.mjs";

const forPrint = (figure) => figure.evaluate((element) => element.toSVG({ paper: true }));
const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);
const textsOf = (svg) =>
  [
    ...svg.matchAll(/<text transform="translate\(([^)]*)\)[^>]*font-size="([^"]*)"[^>]*fill="#[^>]*>(.*?)</g),
  ].map(([, at, size, text]) => ({ at: numbersIn(at), size: Number(size), text }));

test("each figure's picture for print is light and all vectors, with nothing to press, and labels of 7 pt or more inside a margin", async () => {
  const page = await openHost(
    "<style>body { background: #111; --mdn-ink: #fff; --mdn-paper: #111 }</style><div></div>",
    { reducedMotion: "reduce" },
  );
  for (const name of FIGURES) {
    const tag = `<mixture-density figure="${name}" points="60" epochs="5">`;
    await page.evaluate((tag) => (document.querySelector("div").innerHTML = tag), tag);
    const svg = await forPrint(await until(page.locator("mixture-density"), "(done|paused)"));
    const units = Number(/width="85mm".*?viewBox="\S+ \S+ (\d+)/s.exec(svg)[1]);
    assert.ok(
      textsOf(svg).every(({ size }) => (size * 85 * 72) / 25.4 / units >= 7),
      name,
    );
    assert.match(svg, /^<rect [^>]*fill="#ffffff".*fill="#1d2230"/ms, name);
    assert.doesNotMatch(svg, /<image|stroke-width="21|(Write|Draw)[^<]* here/, name);
    const margin = await page.evaluate((svg) => {
      document.querySelector("div").innerHTML = svg;
      const page = document.querySelector("svg").getBoundingClientRect();
      const gaps = ({ left, right, top, bottom }) => [
        left - page.left,
        page.right - right,
        top - page.top,
        page.bottom - bottom,
      ];
      return Math.min(
        ...[...document.querySelectorAll("text")].flatMap((text) => gaps(text.getBoundingClientRect())),
      );
    }, svg);
    assert.ok(margin > 2, `${name}: ${margin}`);
  }
});

test("the rings and dots that drag things are on the screen, and not in print", async () => {
  for (const [name, handle] of [
    ["fork", /h0"[^>]*stroke-width="10.00"/],
    ["throw", /stroke="#1d2230" stroke-width="(2|7).00"/],
    ["gradient", /stroke-width="15.00"/],
  ]) {
    const [figure] = await openFigure(`<mixture-density figure="${name}" epochs="2" show="points">`);
    assert.match(await figure.evaluate((element) => element.toSVG()), handle);
    assert.doesNotMatch(await forPrint(figure), handle);
  }
});

test("an SVG that is asked for at once has the new figure's height, and fills a min-height", async () => {
  const [figure] = await openFigure('<mixture-density epochs="1" slices="0.1 0.2 0.3 0.4 0.5 0.6">');
  const heightWith = (attributes) =>
    figure.evaluate((element, attributes) => {
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      return Number(/height="(\d+)"/.exec(element.toSVG())[1]);
    }, attributes);
  assert.ok((await heightWith({})) > 700 && (await heightWith({ panels: "none" })) <= 520);
  assert.ok((await heightWith({ style: "min-height: 900px" })) > 800);
  assert.ok((await heightWith({ style: "width: 0" })) <= 520);
});

test("in print, each slice's label has a leader to the line at its own value", async () => {
  const [figure] = await openFigure('<mixture-density paused panels="none">', "paused");
  for (const slices of [
    [0.2, 0.5, 0.8],
    [0.4, 0.5, 0.6],
    [0.38, 0.5, 0.63],
    [0.9, 0.1, 0.35, 0.4, 0.45, 0.5, 0.55, 0.62],
  ]) {
    await figure.evaluate((element, slices) => (element.slices = slices), slices);
    const svg = await forPrint(figure);
    const texts = textsOf(svg);
    // The axis of x says where a value is.
    const [zero, one] = ["0", "1.0"].map(
      (tick) => texts.filter(({ text }) => text === tick).sort((a, b) => b.at[1] - a.at[1])[0].at[0],
    );
    const segments = [...svg.matchAll(/d="M([^L"]*L[^L"]*)"/g)].map(([, ends]) => numbersIn(ends));
    const labels = texts.filter(({ at }) => at[1] < 15);
    assert.deepEqual(
      labels.map(({ text }) => numbersIn(text)[0]),
      slices.toSorted(),
    );
    for (const { at, text } of labels) {
      const [, , x, y] = segments.find(([x, y]) => x === at[0] && y - at[1] < 10);
      near((x - zero) / (one - zero), numbersIn(text)[0], 0.005);
      assert.ok(
        segments.some(([left, top, right, bottom]) => left === x && right === x && top === y && bottom > 300),
      );
    }
  }
});

test("a picture for print has the screen's curves and no others, and two ticks on an axis in the thousands", async () => {
  const [figure] = await openFigure('<mixture-density epochs="20">');
  const names = (svg) =>
    textsOf(svg)
      .flatMap(({ text }) => text.match(/^[αμ][₁-₉]$/) ?? [])
      .sort();
  assert.deepEqual(names(await forPrint(figure)), ["α₁", "α₂", "α₃"]);
  await figure.evaluate((element) =>
    Object.assign(element, { formula: "x = uniform(0, 1); t = uniform(1000, 9000)", components: 1 }),
  );
  const texts = textsOf(await forPrint(await until(figure))).map(({ text }) => text);
  assert.equal(texts.filter((text) => text === "8000").length, 4);
});

test("pictures that stand in one page never give one id to two different clips", async () => {
  const [, page] = await openFigure(
    '<mixture-density paused></mixture-density><mixture-density paused panels="none">',
    "paused",
  );
  await until(page.locator("mixture-density").last(), "paused");
  const svgs = await page
    .locator("mixture-density")
    .evaluateAll((all) => all.flatMap((one) => [one.toSVG(), one.toSVG({ paper: true })]));
  const clips = [...svgs.join().matchAll(/<clipPath id="(.*?)">(.*?)<\/clipPath>/g)];
  assert.ok(clips.length >= 4);
  for (const [, id, rect] of clips) assert.equal(clips.find((clip) => clip[1] === id)[2], rect);
});

test("printing drops the colours of a dark page, and keeps those of a light one", async () => {
  for (const [style, ink] of [
    ["background: #111; --mdn-ink: #eee", "rgb(29, 34, 48)"],
    ["--mdn-paper: #111; --mdn-ink: #eee", "rgb(29, 34, 48)"],
    ["--mdn-ink: #004400", "rgb(0, 68, 0)"],
  ]) {
    const [figure, page] = await openFigure(`<div style="${style}"><mixture-density epochs="1">`);
    await printing(page);
    const colours = await figure
      .locator(".root")
      .evaluate((root) => [getComputedStyle(root).color, getComputedStyle(root).getPropertyValue("--paper")]);
    assert.deepEqual(colours, [ink, "#fff"]);
  }
});

test("a figure that is printed unfinished says so, even without controls, and a finished one does not", async () => {
  const far = '<p style="height: 400vh"></p>';
  const [, page] = await openFigure(
    `<mixture-density epochs="5"></mixture-density>
    <mixture-density paused at-step="7" controls="none"></mixture-density>
    <mixture-density src="never.csv"></mixture-density>${far}
    <mixture-density epochs="3000" points="20000" hidden-units="64 64"></mixture-density>
    <mixture-density epochs="5"></mixture-density>`,
    "done",
    { before: (page) => page.route("**/never.csv", () => {}) },
  );
  await until(page.locator("mixture-density").nth(1), "paused");
  await until(page.locator("mixture-density").last(), "paused");
  await printing(page);
  const said = await page.locator(".unfinished").allTextContents();
  for (const [i, words] of [
    /^$/,
    /unfinished.*step 7 of 4000/,
    /before its training/,
    /unfinished.*step \d+ of/,
    /^$/,
  ].entries())
    assert.match(said[i], words);
  await printing(page, "afterprint");
  assert.equal(await page.locator(".unfinished p").count(), 0);
});

/** For each frame of a figure's GIF but the first: how much a part of it has changed, as a mean out of 255. */
const changesIn = (figure, [left, top, width, height]) =>
  figure.evaluate(
    async (element, part) => {
      const decoder = new ImageDecoder({
        data: await (await element.toGIF()).arrayBuffer(),
        type: "image/gif",
      });
      await decoder.tracks.ready;
      const frames = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const context = new OffscreenCanvas(640, 500).getContext("2d");
        context.drawImage((await decoder.decode({ frameIndex })).image, 0, 0);
        frames.push(context.getImageData(...part).data);
      }
      const change = (frame, i) =>
        frame.reduce((sum, value, n) => sum + Math.abs(value - frames[i][n]), 0) / frame.length;
      return frames.slice(1).map(change);
    },
    [left, top, width, height],
  );

test("in a GIF the slices' scales stand still, the pen's close-up does not flash, and the gradient descends", async () => {
  const [density] = await openFigure('<mixture-density epochs="60">');
  assert.deepEqual(new Set(await changesIn(density, [392, 0, 30, 330])), new Set([0]));

  const [pen] = await openFigure('<mixture-density figure="pen">');
  const lens = await changesIn(pen, [440, 190, 200, 230]);
  assert.ok(lens.filter((change) => change > 0).length <= 15 && Math.max(...lens) < 20, `${lens}`);

  const [gradient] = await openFigure('<mixture-density figure="gradient">');
  const steps = await changesIn(gradient, [0, 0, 640, 370]);
  assert.ok(steps.length > 15 && steps.every((change) => change > 0), `${steps}`);
  await press(gradient, "Save");
  await gradient.getByRole("button", { name: "GIF" }).waitFor();
  await press(gradient, "Let it run");
  await gradient.getByRole("button", { name: "GIF" }).waitFor({ state: "hidden" });
});

test("a GIF survives a double click and a closed panel, can be cancelled, and is not offered of a model that was set", async () => {
  const [figure, page] = await openFigure('<mixture-density epochs="100">');
  const gif = figure.getByRole("button", { name: "GIF" });
  await press(figure, "Save");
  assert.equal(`${(await saved(page, () => gif.dblclick())).subarray(0, 3)}`, "GIF");
  await figure.locator("progress").waitFor({ state: "detached" });

  page.on("download", () => assert.fail("it was cancelled"));
  await gif.evaluate(async (button) => {
    const root = button.getRootNode();
    button.click();
    root.querySelector(".save").click();
    await new Promise(requestAnimationFrame);
    root.querySelector(".making progress + button").click();
  });
  await figure.locator("progress").waitFor({ state: "detached" });

  await figure.evaluate((element) => Object.assign(element, { model: element.model }));
  await press(await until(figure), "Save");
  assert.ok((await figure.getByRole("button", { name: "PNG" }).isVisible()) && (await gif.isHidden()));
});

test("saving a figure whose table failed says why there is no file", async () => {
  for (const name of ["SVG", "SVG for print", "PNG"]) {
    const [figure] = await openFigure('<mixture-density src="missing.csv">', "error");
    await press(figure, "Save");
    await press(figure, name);
    await eventually(() => figure.getByText("This figure has no picture").isVisible());
    // Reading this brings the controls up to date, which must not wipe the message.
    await figure.evaluate(({ settings }) => settings);
    assert.ok(await figure.getByText("This figure has no picture").isVisible());
  }
});
