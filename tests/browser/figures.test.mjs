// Every figure as the element lays it out: with its real height, its real words and a real font.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import {
  descriptionOf,
  eventually,
  FIGURES,
  near,
  openHost,
  press,
  saved,
  test,
  until,
} from "../support/browser.mjs";
import { set, stated } from "../support/lesson.mjs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** Whole pixels and no embedded image, so that a snapshot only changes when the picture does. */
const rounded = (svg) =>
  svg
    .replace(/href="data:[^"]*"/g, 'href=""')
    .replace(/ (d|transform|x|y|width|height)="[^"]*"/g, (place) =>
      place.replace(/-?\d+\.\d+/g, (number) => Math.round(Number(number))),
    );

// After a change that is meant, run this file with UPDATE_SNAPSHOTS=1, and look at the new pictures.
for (const name of FIGURES) {
  test(`${name} looks like its snapshot`, async () => {
    const tag = `<mixture-density figure="${name}" points="60" epochs="100" pace="instant" controls="full">`;
    const page = await openHost(tag, { viewport: { width: 700, height: 1200 }, reducedMotion: "reduce" });
    const figure = await until(page.locator("mixture-density"), name === "sketch" ? "paused" : "done");
    await press(figure, "More");
    const svg = rounded(String(await saved(page, () => press(figure, "SVG"))));
    const path = `snapshots/${name}.svg`;
    if (process.env.UPDATE_SNAPSHOTS) writeFileSync(new URL(path, import.meta.url), svg);
    assert.deepEqual(svg.split("\n"), read(path).split("\n"));
  });
}

/** Keeps the box around the ink of each text of the last frame, in the canvas's pixels. */
function watchLabels() {
  const { prototype } = CanvasRenderingContext2D;
  const { clearRect, fillText } = prototype;
  prototype.clearRect = function (...rectangle) {
    this.canvas.labels = [];
    clearRect.apply(this, rectangle);
  };
  prototype.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    const corners = [
      { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
      { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
    ].map((corner) => this.getTransform().transformPoint(corner));
    const [xs, ys] = ["x", "y"].map((axis) => corners.map((corner) => corner[axis]).sort((a, b) => a - b));
    const { a, b } = this.getTransform();
    this.canvas.isStretched = Math.abs(Math.hypot(a, b) - 1) > 0.01;
    if (text) this.canvas.labels.push({ text, xs, ys });
    fillText.call(this, text, x, y);
  };
}

/** Ink is measured in whole pixels, so boxes that share one only touch. */
const meet = (a, b) => Math.min(a[1], b[1]) - Math.max(a[0], b[0]) > 1;

async function checkLabels(figure, place) {
  const { labels, width, height } = await figure
    .locator("canvas")
    .evaluate(({ labels, width, height }) => ({ labels, width, height }));
  assert.ok(labels.length > 2);
  labels.forEach(({ text, xs, ys }, i) => {
    assert.ok(xs[0] > -1 && xs[1] < width + 1 && ys[0] > -1 && ys[1] < height + 1, `${text} leaves ${place}`);
    const other = labels.slice(0, i).find((other) => meet(xs, other.xs) && meet(ys, other.ys));
    assert.ok(!other, `${text} meets ${other?.text} in ${place}`);
  });
}

for (const stage of ['paused at-step="40"', 'components="2"', 'components="6"'])
  test(`labels never collide or leave the picture, in either language, narrow or wide, with ${stage}`, async () => {
    const before = (page) => page.addInitScript(watchLabels);
    const page = await openHost("", { before, viewport: { width: 1200, height: 1200 } });
    for (const name of FIGURES) {
      const tag = `<mixture-density figure="${name}" ${stage} epochs="60" pace="instant">`;
      await page.evaluate((tag) => (document.body.innerHTML = tag), tag);
      const isPaused = name === "sketch" || stage.includes("paused");
      const figure = await until(page.locator("mixture-density"), isPaused ? "paused" : "done");
      // Each has a new width, which a canvas takes when it is drawn. In a motion, one frame may stretch the old layout.
      for (const [lang, width] of ["en", "zh"].flatMap((lang) =>
        [296, 640, 1120].map((width) => [lang, width]),
      )) {
        await figure.evaluate(
          async (element, [lang, width]) => {
            [element.lang, element.style.width] = [lang, `${width}px`];
            const canvas = element.shadowRoot.querySelector("canvas");
            while (canvas.width !== width || canvas.isStretched || !element.settings.lang.startsWith(lang))
              await new Promise(requestAnimationFrame);
          },
          [lang, width],
        );
        await checkLabels(figure, `${name} in ${lang} at ${width} px with ${stage}`);
      }
    }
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
  assert.deepEqual(await stated(byHand, "On the"), [6]);
  // Two Gaussians cannot fit three branches, so the loss rises as σ falls. That is no fault of the run.
  const unzip = await open('figure="unzip" example="inverse-sinusoid" noise="0.3"');
  assert.equal(await unzip.locator(".notices").textContent(), "");
});

test("an unzip follows only another unzip, whose held σ it can release, and no floor stops σ", async () => {
  const page = await openHost(
    `<mixture-density id="zip" figure="unzip" sigma="5" min-sigma="0.5" pace="instant"></mixture-density>
    <mixture-density id="copy" figure="unzip" follows="zip"></mixture-density>
    <mixture-density id="plain" example="throw" epochs="3" pace="instant"></mixture-density>
    <mixture-density id="wrong" figure="unzip" follows="plain"></mixture-density>`,
    { viewport: { width: 800, height: 2400 } },
  );
  const [zip, copy, wrong] = ["#zip", "#copy", "#wrong"].map((id) => page.locator(id));
  await eventually(async () => /With σ = (5\.0|4\.9)/.test(await descriptionOf(copy)));
  await copy.evaluate((element) => element.play());
  await until(zip);
  assert.match(
    await (await until(wrong, "error")).locator(".error").textContent(),
    /follows is "plain".*another unzip/,
  );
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
