// A browser, a server for the checkout, and the steps that browser tests share.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../scripts/serve.mjs";
import { ROOT } from "../../scripts/shell.mjs";

/** The names of all the figures. */
export const FIGURES = JSON.parse(await readFile(join(ROOT, "dist/custom-elements.json"), "utf8"))
  .modules[0].declarations[0].attributes.find(({ name }) => name === "figure")
  .type.text.match(/[\w-]+/g);

export const SCRIPT = '<script src="/dist/mixture-density.js"></script>';

/** The server and the test of this process. Playwright runs one test at a time in each. */
export let server;
let present;

export const test = base.extend({
  checkout: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      server = await serve(ROOT);
      await use();
      server.close();
    },
    { scope: "worker", auto: true },
  ],
  /** A test may open any number of pages. They are closed after it, and none may have thrown. */
  pages: [
    async ({ browser }, use) => {
      present = { browser, crashes: [], cleanUps: [] };
      await use();
      for (const cleanUp of present.cleanUps.reverse()) await cleanUp();
      assert.deepEqual(present.crashes, [], "the page threw");
    },
    { auto: true },
  ],
});

export const afterTest = (cleanUp) => present.cleanUps.push(cleanUp);

export async function newPage(options = {}) {
  const context = await present.browser.newContext(options);
  afterTest(() => context.close());
  const page = await context.newPage();
  page.on("pageerror", (error) => present.crashes.push(error.stack));
  return page;
}

/**
 * The lesson page. With reduced motion, the default here, each figure goes straight to its end. Two options spare a
 * test the work that it does not look at: `only` selects the parts whose figures stay, and `each` has their attributes.
 */
export async function openLesson({ only, each, ...options } = {}, path = "") {
  const page = await newPage({ reducedMotion: "reduce", ...options });
  const prepare = ({ only = "body", each = {} }) =>
    addEventListener("DOMContentLoaded", () => {
      for (const figure of document.querySelectorAll("mixture-density")) {
        for (const [name, value] of Object.entries(each)) figure.setAttribute(name, value);
        if (!figure.closest(only)) figure.remove();
      }
    });
  if (only || each) await page.addInitScript(prepare, { only, each });
  await page.goto(server.url + path);
  // The lesson shows its text before it runs the script of its figures.
  if (options.javaScriptEnabled !== false)
    await page.waitForFunction(`customElements.get("mixture-density")`);
  return page;
}

/** The lesson with its top figure alone. */
export const openDemo = (options, path) => openLesson({ only: "#demo", ...options }, path);

/** A host page with this body. */
export async function openHost(body, { headers, script = SCRIPT, before, ...options } = {}) {
  const page = await newPage(options);
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>${script}<body>${body}`;
  await page.route("**/host.html", (route) =>
    route.fulfill({ body: html, contentType: "text/html", headers }),
  );
  await before?.(page);
  await page.goto(`${server.url}host.html`);
  return page;
}

/** The first figure of such a page once it has a status, and the page. With reduced motion it goes straight to its end. */
export async function openFigure(html, status, options) {
  const page = await openHost(html, { reducedMotion: "reduce", ...options });
  return [await until(page.locator("mixture-density").first(), status), page];
}

/** Tells a page that printing begins or, with "afterprint", that it has ended. */
export const printing = (page, type = "beforeprint") =>
  page.evaluate((type) => dispatchEvent(new Event(type)), type);

/** Waits until `read` gives something truthy, and gives that. */
export async function eventually(read, message = String(read)) {
  let value;
  await expect.poll(async () => (value = await read()), { message, intervals: [25, 50, 100] }).toBeTruthy();
  return value;
}

/** On a busy machine even a quick run lasts long enough to start the worker that paints. That one ends by itself. */
export const keepsOneWorker = (page) =>
  eventually(() => page.workers().length === 1, "only the worker that trains is left");

export const statusOf = (figure) => figure.evaluate((element) => element.status);

/** Waits until what has changed has been drawn. */
export const drawn = (figure) =>
  figure.evaluate(async () => {
    let waiting = 0;
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (callback) => {
      waiting++;
      return request(callback);
    };
    // The element asks for frames for as long as any figure waits. One that trains never stops asking.
    for (let [frame, quiet] = [0, 0]; frame < 30 && quiet < 3; frame++) {
      await new Promise(request);
      [quiet, waiting] = [waiting > 0 ? 0 : quiet + 1, 0];
    }
    window.requestAnimationFrame = request;
  });

/** Waits for a status, and for the picture that goes with it. */
export async function until(figure, status = "done") {
  const read = (element) => `${element.status}: ${element.shadowRoot?.querySelector(".error").textContent}`;
  await expect.poll(() => figure.evaluate(read), { intervals: [25, 50, 100] }).toMatch(RegExp(`^${status}:`));
  await drawn(figure);
  return figure;
}

/** The lesson's steps take their heights late, and may push the figure out of view again. */
export async function finish(figure) {
  await figure.evaluate((element) => element.removeAttribute("paused"));
  await eventually(async () => {
    await figure.scrollIntoViewIfNeeded();
    return (await statusOf(figure)) === "done";
  });
  return until(figure);
}

export const modelOf = (figure) => figure.evaluate((element) => element.model.toJSON());
export const descriptionOf = (figure) => figure.locator("canvas").getAttribute("aria-label");
export const pixelsOf = (figure) => figure.locator("canvas").evaluate((canvas) => canvas.toDataURL());
export const stepOf = async (figure) => Number(/\d+/.exec(await figure.locator(".counter").textContent())[0]);
export const isDark = (figure) => figure.locator(".root").evaluate((root) => root.classList.contains("dark"));
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** The list of numbers that follows some words. */
export function numbersAfter(text, words) {
  const list = new RegExp(`${words} \\(?((?:−?\\d+(?:\\.\\d+)?(?:e−?\\d+)?(?:, )?)+)`).exec(
    text.replaceAll("\u00a0", " "),
  );
  assert.ok(list, `no numbers after "${words}" in: ${text}`);
  return list[1].replaceAll("−", "-").split(", ").filter(Boolean).map(Number);
}

/** Uniform numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  // Small seeds all start near 0.
  next();
  return next;
}

export function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** The bytes of the file that `action` makes the page save. */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path());
}
