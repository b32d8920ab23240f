// How soon the lesson answers: its first picture, the playground after an edit, and the pen after a stroke.

import { launch } from "../scripts/chromium.mjs";
import { serve } from "../scripts/serve.mjs";
import { ROOT } from "../scripts/shell.mjs";
import { median } from "./median.mjs";

const roots = [ROOT, ...(process.env.BASELINE ? [process.env.BASELINE] : [])];
const [browser, ...servers] = await Promise.all([
  launch(),
  ...roots.map((root) => serve(root, 0, new Map())),
]);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 2 });
const network = await page.context().newCDPSession(page);
await page.addInitScript(() => {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...rectangle) {
    if (/** @type {ShadowRoot} */ (this.canvas.getRootNode()).host?.id === "demo" && !("first" in window))
      queueMicrotask(() => Reflect.set(window, "first", performance.now()));
    clearRect.apply(this, rectangle);
  };
  new PerformanceObserver((list) => {
    const poster = list.getEntries().find((entry) => /poster/.test(Reflect.get(entry, "url")));
    if (poster) Object.assign(window, { poster: poster.startTime });
  }).observe({ type: "largest-contentful-paint" });
  const tasks = /** @type {number[]} */ ([]);
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe(
    { type: "longtask" },
  );
  Object.assign(window, { tasks });
});

/** @param {string} line */
async function firstPictures(line) {
  const loads = servers.map(() => /** @type {Record<string, number>[]} */ ([]));
  for (let round = 0; round < 21; round++) {
    for (const [i, { url }] of servers.entries()) {
      await page.goto("about:blank");
      await page.goto(url, { waitUntil: "commit" });
      await page.waitForFunction("window.first", undefined, { polling: 250 });
      const script = `performance.getEntriesByName("${url}dist/mixture-density.js")[0].responseEnd`;
      loads[i]?.push(await page.evaluate(`({ first, poster: window.poster ?? first, script: ${script} })`));
    }
  }
  /** @type {(i: number, name: string) => number} */
  const time = (i, name) => Math.round(median(loads[i]?.map((load) => Number(load[name])) ?? []));
  const [ours, theirs] = [time(0, "first"), loads[1] && time(1, "first")];
  return {
    line,
    "poster (ms)": time(0, "poster"),
    "script arrived (ms)": time(0, "script"),
    "first picture (ms)": ours,
    ...(theirs && { "baseline's (ms)": theirs, ratio: +(ours / theirs).toFixed(2) }),
  };
}

/**
 * From a change to the end of the fit that it sets off.
 * @param {string} section
 * @param {string} text A formula, or strokes.
 */
function answer(section, text) {
  return page.evaluate(
    async ({ section, text }) => {
      const [figure, box] = ["mixture-density", "textarea"].map((name) =>
        document.querySelector(`${section} ${name}`),
      );
      const [tasks, start] = [/** @type {number[]} */ (Reflect.get(window, "tasks")), performance.now()];
      tasks.length = 0;
      if (box) Object.assign(box, { value: text }).dispatchEvent(new Event("input", { bubbles: true }));
      else Object.assign(figure ?? {}, { pace: "instant", strokes: text });
      await new Promise((resolve) => figure?.addEventListener("done", resolve, { once: true }));
      await new Promise(requestAnimationFrame);
      const ms = Math.round(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const peaks = /Peaks in each: ([^.]*)/.exec(
        figure?.shadowRoot?.querySelector("canvas")?.ariaLabel ?? "",
      )?.[1];
      return { ms, ...(peaks && { peaks }), "longest task (ms)": Math.max(0, ...tasks) || "under 50" };
    },
    { section, text },
  );
}

/** @param {string} section */
async function reach(section) {
  // The steps above it take their heights late, and may push it out of view again.
  await page.waitForFunction(`(figure => (figure.scrollIntoView({ behavior: "instant" }), figure.status === "done"))(
    document.querySelector("${section} mixture-density"))`);
  await page.waitForTimeout(3000);
}

try {
  const rows = [await firstPictures("localhost")];
  await network.send("Network.enable");
  await network.send("Network.setCacheDisabled", { cacheDisabled: true });
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 40,
    downloadThroughput: 2.5e6,
    uploadThroughput: -1,
  });
  rows.push(await firstPictures("20 Mbit/s, 40 ms, nothing cached"));
  console.log("\nThe lesson's first picture, in one open tab. $BASELINE may name another built checkout.");
  console.table(rows);

  await page.goto(`${servers[0]?.url}`);
  await reach("#playground");
  const edits = [];
  for (const formula of [
    "t = uniform(-10.5, 10.5); x = 7*sin(0.75*t) + 0.5*t + normal(0, 1)",
    "t = uniform(0, 1); x = t + 0.3*sin(2*pi*t) + normal(0, 0.03)",
    "a = uniform(0, 4*pi); x = a*cos(a) + normal(0, 0.3); t = a*sin(a) + normal(0, 0.3)",
  ])
    edits.push({ formula: formula.slice(0, 50), ...(await answer("#playground", formula)) });
  console.log("\nThe playground, from the last key to the finished picture");
  console.table(edits);

  await reach("#pen");
  const loops = Array.from({ length: 400 }, (_, n) => [
    0.1 + n / 220 - 0.04 * Math.sin(n / 4),
    0.06 * Math.cos(n / 4),
  ]);
  console.log("\nThe pen, from the last stroke to the end of its training");
  console.table([await answer("#pen", loops.flat().join(" "))]);
} finally {
  for (const { close } of servers) close();
  await browser.close();
}
