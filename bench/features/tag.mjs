// The tag, in Chromium: how long each job takes, and the longest that it keeps the page waiting.

import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { launch } from "../../scripts/chromium.mjs";
import { serve } from "../../scripts/serve.mjs";
import { ROOT } from "../../scripts/shell.mjs";

/** The figures that take any table of one input and one target. */
const OF_ANY_TABLE = "swap by-hand gradient network responsibility unzip sample components seeds race";
/** The figures with data of their own. */
const OF_THEIR_OWN = "throw answers arm joint clusters fork pen faults";

/**
 * In the page. It adds a figure, waits for its last picture, and then does each job with it.
 * @param {{ name: string, attributes: Record<string, string>, isSaved: boolean }} given
 */
async function measure({ name, attributes, isSaved }) {
  /** @type {[job: string, milliseconds: number, longestTask: number][]} */
  const times = [];
  /** @type {number[]} */
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe(
    {
      type: "longtask",
    },
  );
  const frame = () => new Promise(requestAnimationFrame);
  /** @type {<T>(job: string, work: () => T) => Promise<Awaited<T>>} */
  const timed = async (job, work) => {
    const start = performance.now();
    const result = await work();
    const milliseconds = performance.now() - start;
    // What is left to draw, such as a simulated truth, may hold the page up too.
    await new Promise((resolve) => setTimeout(resolve, 300));
    times.push([job, milliseconds, Math.max(0, ...tasks.splice(0))]);
    return result;
  };
  const figure = document.createElement("mixture-density");
  /** @param {() => void} change */
  const finished = (change) =>
    new Promise((resolve, reject) => {
      figure.addEventListener("done", () => frame().then(frame).then(resolve));
      figure.addEventListener("error", (event) => reject(new Error(Reflect.get(event, "detail").message)));
      change();
    });
  for (const pair of Object.entries({ pace: "instant", ...attributes })) figure.setAttribute(...pair);
  await timed(name, () => finished(() => document.body.append(figure)));
  if (!isSaved) return { times };

  await timed("Move a slice", () => {
    figure.slices = [0.3];
    return frame().then(frame);
  });
  await timed("Save an SVG", () => figure.toSVG());
  await timed("Save a GIF", () => figure.toGIF());
  const zip = await timed("Save for PyTorch", () => figure.toPyTorch());
  const file = figure.model?.toJSON() ?? null;
  await timed("Show a saved model", () => finished(() => Object.assign(figure, { model: file })));
  const predict = (/** @type {number} */ x) => ({ weights: [0.5, 0.5], means: [x, -x], sigmas: [0.5, 0.5] });
  await timed("Show your own model", () => finished(() => Object.assign(figure, { predict })));
  return { times, zip: new Uint8Array(await zip.arrayBuffer()) };
}

/** @type {import("./index.mjs").Interface} */
export async function tag({ folder, size, points }, report) {
  const [server, browser] = await Promise.all([serve(ROOT), launch()]);
  const src = `/${relative(ROOT, folder)}/swing-${size}.csv`;
  const formula = readFileSync(join(folder, "sensor.txt"), "utf8");
  /** @type {(names: string, data: object) => [string, object][]} */
  const each = (names, data) => names.split(" ").map((figure) => [`figure="${figure}"`, { figure, ...data }]);
  /** @type {[string, object][]} */
  const figures = [
    ["The bare tag, with points", { points }],
    ["Fit, one target", { src }],
    ["Fit, three bounded targets", { figure: "corner", formula, points }],
    ...each(OF_ANY_TABLE, { src }),
    ...each(OF_THEIR_OWN, size === "small" ? {} : { points }),
  ];
  try {
    for (const [name, given] of figures) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 2 });
      await page.goto(`${server.url}LICENSE`);
      await page.setContent('<script src="/dist/mixture-density.js"></script><body>');
      const attributes = /** @type {Record<string, string>} */ (given);
      const { times, zip } = await page.evaluate(measure, {
        name,
        attributes,
        isSaved: name === "Fit, one target",
      });
      for (const time of times) report(...time);
      if (zip) writeFileSync(join(folder, `${size}.zip`), zip);
      await page.close();
    }
  } finally {
    server.close();
    await browser.close();
  }
}
