// How light the lesson is on a phone's screen: the load on the page's thread, its answer to a drag, and Lighthouse's score.
// $BASELINE may name another built checkout, which gets a column of its own.

import { chromium } from "@playwright/test";
import lighthouse from "lighthouse";
import { FLAGS, launch } from "../scripts/chromium.mjs";
import { serve } from "../scripts/serve.mjs";
import { ROOT } from "../scripts/shell.mjs";
import { median } from "./median.mjs";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {Record<string, number>} Figures */

const PHONE = { viewport: { width: 412, height: 823 }, deviceScaleFactor: 1.75 };
const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** Lighthouse drives the browser through this port of 127.0.0.1. */
const PORT = 9377;

/** Runs in the page. It notes long tasks, and how many frames after a pointer's move its slice's tag is painted. */
function watch() {
  const [tasks, lags] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  Object.assign(window, { tasks, lags });
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe(
    { type: "longtask" },
  );
  /** @type {{ tag: string, frames: number } | undefined} */
  let move;
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    if (move && text.split(" ").at(-1) === move.tag) {
      lags.push(Math.max(move.frames, 1));
      move = undefined;
    }
    fillText.call(this, text, ...place);
  };
  const count = (/** @type {typeof move} */ own) => {
    if (!own || own !== move) return;
    own.frames++;
    requestAnimationFrame(() => count(own));
  };
  addEventListener(
    "pointermove",
    () => {
      const own = { tag: "none yet", frames: 0 };
      move = own;
      requestAnimationFrame(() => count(own));
    },
    { capture: true },
  );
  addEventListener("pointermove", ({ buttons }) => {
    const x = document.getElementById("demo")?.getAttribute("slices")?.split(" ")[1];
    move = move && buttons && x ? Object.assign(move, { tag: x }) : undefined;
  });
}

/** @type {(page: Page, selector: string, status: string) => Promise<unknown>} */
const until = (page, selector, status) =>
  page.waitForFunction(`document.querySelector("${selector}")?.status === "${status}"`, undefined, {
    polling: 500,
    timeout: 120_000,
  });

/**
 * The longest task from the start of `action` to its end, or 0 if none reaches 50 ms.
 * @type {(page: Page, action: () => Promise<unknown>) => Promise<number>}
 */
async function longestTask(page, action) {
  await page.evaluate("tasks.length = 0");
  await action();
  await page.waitForTimeout(1500);
  return page.evaluate("Math.max(0, ...tasks)");
}

/**
 * The most frames that the middle slice lags behind the pointer.
 * @param {Page} page
 */
async function drag(page) {
  const { x = 0, y = 0, width = 0 } = (await page.locator("#demo .grip").nth(1).boundingBox()) ?? {};
  await page.mouse.move(x + width / 2, y + 8);
  await page.mouse.down();
  await page.evaluate("lags.length = 0");
  for (const offset of [6, 12, 18, 36, 42, 48, 42, 36, 18, 6]) {
    await page.mouse.move(x + width / 2 + offset, y + 8);
    await page.waitForTimeout(120);
  }
  await page.mouse.up();
  return page.evaluate("lags.length === 10 ? Math.max(...lags) : Infinity");
}

/** @type {(browser: import("@playwright/test").Browser, url: string) => Promise<Figures>} */
async function visit(browser, url) {
  const page = await browser.newPage(PHONE);
  const cdp = await page.context().newCDPSession(page);
  await page.addInitScript(watch);
  await cdp.send("Performance.enable");
  /** The seconds that the thread has spent on tasks since the page began to load. */
  const busy = async () =>
    (await cdp.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ??
    0;
  /** @param {() => Promise<unknown>} action */
  const busyWhile = async (action) => {
    const [start, before] = [performance.now(), await busy()];
    await action();
    return (100_000 * ((await busy()) - before)) / (performance.now() - start);
  };

  /** @type {Figures} */
  const figures = {};
  figures["busy in the first 9 s (%)"] = await busyWhile(() =>
    Promise.all([page.goto(url), new Promise((resolve) => setTimeout(resolve, 9000))]),
  );
  await until(page, "#demo", "done");
  await page.waitForTimeout(1000);
  figures["busy once it is done (%)"] = await busyWhile(() => page.waitForTimeout(3000));
  figures["busy while a slice is dragged (%)"] = await busyWhile(async () => {
    figures["lag of a dragged slice (frames)"] = await drag(page);
  });
  figures["longest task, main figure (ms)"] = await longestTask(page, async () => {
    await page.evaluate("demo.play()");
    figures["the same in training (frames)"] = await drag(page);
    await until(page, "#demo", "done");
  });

  /** @param {string} selector */
  const train = async (selector) => {
    await page.evaluate(`document.querySelector("${selector}").scrollIntoView()`);
    await until(page, selector, "done");
  };
  figures["longest task, playground (ms)"] = await longestTask(page, async () => {
    await train("#playground mixture-density");
    await page.evaluate(`formula.value = "t = uniform(-10.5, 10.5); x = 7*sin(0.75*t) + 0.5*t + normal(0, 1)";
      formula.dispatchEvent(new Event("input", { bubbles: true }))`);
    await page.waitForTimeout(500);
    await train("#playground mixture-density");
  });
  figures["longest task, race (ms)"] = await longestTask(page, () => train("[figure=race]"));
  await page.close();
  return figures;
}

/** @type {(url: string) => Promise<Figures>} */
async function audit(url) {
  const args = [...FLAGS, `--remote-debugging-port=${PORT}`];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  try {
    const options = { port: PORT, onlyCategories: ["performance"], enableErrorReporting: false };
    const { categories, audits = {} } = (await lighthouse(url, options))?.lhr ?? {};
    return {
      "Lighthouse's mobile score": Number(categories?.performance?.score),
      "its largest paint (ms)": Number(audits["largest-contentful-paint"]?.numericValue),
      "its blocking time (ms)": Number(audits["total-blocking-time"]?.numericValue),
      "its layout shift": Number(audits["cumulative-layout-shift"]?.numericValue),
    };
  } finally {
    await browser.close();
  }
}

const roots = Object.entries({ ours: ROOT, ...(process.env.BASELINE && { baseline: process.env.BASELINE }) });
const [browser, ...servers] = await Promise.all([
  launch(),
  ...roots.map(([, root]) => serve(root, 0, new Map())),
]);
try {
  const rounds = servers.map(() => /** @type {Figures[]} */ ([]));
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, { url }] of servers.entries())
      rounds[i]?.push({ ...(await audit(url)), ...(await visit(browser, url)) });
  /** @type {(all: Figures[], name: string) => string} */
  const summary = (all, name) => {
    const values = all.map((figures) => Number(Number(figures[name]).toPrecision(3)));
    return `${median(values)} (${Math.min(...values)} to ${Math.max(...values)})`;
  };
  /** @param {string} name */
  const row = (name) =>
    Object.fromEntries(roots.map(([label], i) => [label, summary(rounds[i] ?? [], name)]));
  console.log(
    `\nThe lesson on a phone's screen: the median and the range of ${ROUNDS} rounds. A task under 50 ms counts as 0.`,
  );
  console.table(Object.fromEntries(Object.keys(rounds[0]?.[0] ?? {}).map((name) => [name, row(name)])));
} finally {
  for (const { close } of servers) close();
  await browser.close();
}
