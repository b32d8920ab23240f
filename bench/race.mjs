// The race and the long arm in a page, with their defaults: each method's score, and how long a reader waits.

import { launch } from "../scripts/chromium.mjs";
import { serve } from "../scripts/serve.mjs";
import { ROOT } from "../scripts/shell.mjs";

const [server, browser] = await Promise.all([serve(ROOT), launch()]);

/** @param {Record<string, string | number>} settings */
async function watch(settings) {
  const page = await browser.newPage({ viewport: { width: 900, height: 800 } });
  await page.goto(`${server.url}LICENSE`);
  await page.addScriptTag({ url: "/dist/mixture-density.js" });
  const row = await page.evaluate(async (settings) => {
    await Reflect.get(window, "MixtureDensity").init();
    const [figure, start] = [
      Object.assign(document.createElement("mixture-density"), settings),
      performance.now(),
    ];
    let longest = 0;
    new PerformanceObserver((tasks) => {
      longest = Math.max(longest, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
    /** @type {(type: string) => Promise<number>} */
    const after = (type) =>
      new Promise((resolve) =>
        figure.addEventListener(type, () => resolve(+((performance.now() - start) / 1000).toFixed(1))),
      );
    document.body.replaceChildren(figure);
    const [moves, ends] = await Promise.all([after("progress"), after("done")]);
    const times = { "moves (s)": moves, "ends (s)": ends, "longest task (ms)": longest || "under 50" };
    const scores = Object.entries(Reflect.get(figure, "scores") ?? {});
    return {
      ...Object.fromEntries(
        scores.map(([method, { loss, miss }]) => [method, +(loss ?? miss ?? 0).toFixed(3)]),
      ),
      ...times,
    };
  }, settings);
  await page.close();
  return row;
}

const rows = [];
for (const example of ["inverse-sinusoid", "wave", "checkers", "long-arm"])
  for (const seed of [1, 2, 3]) {
    const figure = example === "long-arm" ? "arm" : "race";
    rows.push({ example, seed, ...(await watch({ figure, example, seed, dataSeed: seed })) });
  }
console.log("\nThe race's held-out losses, and the long arm's median misses");
console.table(rows);
server.close();
await browser.close();
