// The element as a guest in other people's pages.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../scripts/serve.mjs";
import {
  afterTest,
  descriptionOf,
  drawn,
  eventually,
  isDark,
  keepsOneWorker,
  modelOf,
  newPage,
  openDemo,
  openHost,
  pixelsOf,
  printing,
  SCRIPT,
  server,
  statusOf,
  stepOf,
  test,
  until,
} from "../support/browser.mjs";

const QUICK = '<mixture-density pace="instant"></mixture-density>';
const first = (page) => page.locator("mixture-density").first();
const policy = (rules) => ({ headers: { "content-security-policy": rules } });
const set = (figure, name, value) =>
  figure.evaluate((element, [name, value]) => element.setAttribute(name, value), [name, value]);

async function assertTrains(scope) {
  assert.equal(
    await (await until(first(scope))).evaluate(({ model }) => model.predict(0.5).modes().length),
    3,
  );
}

test("it trains from another origin, as a module, and with the script included twice", async () => {
  const folder = mkdtempSync(join(tmpdir(), "host-"));
  writeFileSync(join(folder, "index.html"), SCRIPT.replace("/dist", `${server.url}dist`) + QUICK);
  const other = await serve(folder);
  afterTest(() => [other.close(), rmSync(folder, { recursive: true })]);
  const foreign = await newPage();
  await foreign.goto(other.url);
  const module = '<script type="module" src="dist/mixture-density.mjs"></script>';
  for (const page of [
    foreign,
    await openHost(QUICK, { script: module }),
    await openHost(QUICK, { script: SCRIPT + SCRIPT }),
  ]) {
    await assertTrains(page);
    await keepsOneWorker(page);
  }
});

test("the iframe page takes its settings from its URL, in a sandbox", async () => {
  const src = "dist/embed.html?pace=instant&hidden-units=16&theme=dark";
  const page = await openHost(
    `<iframe sandbox="allow-scripts" src="${src}" width="900" height="700"></iframe>`,
    { script: "" },
  );
  const frame = page.frameLocator("iframe");
  await assertTrains(frame);
  assert.deepEqual((await modelOf(first(frame))).options.hiddenUnits, [16]);
  assert.equal(await isDark(first(frame)), true);
});

test("where wasm is forbidden it names the directive, and the fallback stays", async () => {
  const page = await openHost(
    "<mixture-density><p>Fallback</p></mixture-density>",
    policy("default-src 'self'"),
  );
  await until(first(page), "error");
  assert.match(await page.getByRole("alert").textContent(), /'wasm-unsafe-eval'/);
  assert.ok(await page.getByText("Fallback").isVisible());
});

/** Without what later versions have added, which has to be off. */
function asInVersion1({ scales: _, domain: __, bounds, options: all, ...file }) {
  const { optimizer, homoscedastic, closedForm, inputScaling, widening, ...options } = all;
  assert.deepEqual(
    [bounds, optimizer, homoscedastic, closedForm, inputScaling, widening],
    [[], "adam", false, false, "standard", 1],
  );
  return { ...file, options, version: 1 };
}

test("a link and embed code from the first release give their models", async () => {
  const saved = JSON.parse(readFileSync(new URL("../fixtures/shared-v1.json", import.meta.url), "utf8"));
  const embed = (code) =>
    openHost(code.replace("mixture-density.js", "dist/mixture-density.js"), {
      script: "",
      reducedMotion: "reduce",
    });
  for (const open of [() => openDemo({}, saved.link), () => embed(saved.embedCode)]) {
    const figure = await until(first(await open()), "paused");
    await eventually(async () => (await stepOf(figure)) === saved.step);
    assert.deepEqual(asInVersion1(await modelOf(figure)), saved.model);
    assert.match(await descriptionOf(figure), /Slices stand at 0\.3, 0\.6\./);
  }
  const own = await modelOf(await until(first(await embed(saved.ownData.embedCode))));
  assert.deepEqual({ ...asInVersion1(own), notices: [] }, { ...saved.ownData.model, notices: [] });
});

test("in Chinese, an error has no English words but the names that the author typed or may type", async () => {
  const table = (text) => `><script type="text/csv">${text}</script`;
  for (const [attributes, names] of [
    ['hidden-units="9000"', "hidden units"],
    ['jitter="a or b"', "jitter or"],
    ['loss="x"', "loss likelihood squared error"],
    ['points="1e9"', ""],
    ['held="1 2"', "held"],
    ['figure="arm" example="three-clusters"', "figure arm robot long"],
    ['src="missing.csv"', "missing csv"],
    [table("a,b\nc,d"), ""],
    [table("m\n1,5\n2,25"), "delimiter"],
    [table('a,b\n1,2\n3,4\n"5,6\n7,8'), ""],
  ]) {
    const page = await openHost(`<mixture-density lang="zh" ${attributes}></mixture-density>`);
    const message = await (await until(first(page), "error")).locator(".error").textContent();
    assert.deepEqual([...new Set(message.match(/[a-z]{2,}/gi))].join(" "), names, message);
    await page.close();
  }
});

test("it rests while it is hidden", async () => {
  const page = await openHost("<div><mixture-density></mixture-density></div>");
  const figure = await until(first(page), "training");
  await page.evaluate(() => (document.querySelector("div").style.visibility = "hidden"));
  await until(figure, "paused");
  const step = await stepOf(figure);
  await page.waitForTimeout(300);
  assert.equal(await stepOf(figure), step);
  await page.evaluate(() => (document.querySelector("div").style.visibility = ""));
  await eventually(async () => (await stepOf(figure)) > step);
});

test("it holds its height while it loads, and shows its fallback until then", async () => {
  const before = (page) =>
    page.addInitScript(() => {
      const [{ instantiate }, gate] = [WebAssembly, new Promise((resolve) => (window.release = resolve))];
      WebAssembly.instantiate = (...args) => gate.then(() => instantiate(...args));
    });
  for (const width of [360, 1000]) {
    const page = await openHost('<mixture-density pace="instant"><p>Fallback</p></mixture-density>', {
      before,
      viewport: { width, height: 900 },
    });
    const figure = await until(first(page), "loading");
    const { height } = await figure.boundingBox();
    assert.ok(await page.getByText("Fallback").isVisible());
    await page.evaluate("release()");
    assert.equal((await (await until(figure)).boundingBox()).height, height);
    assert.ok(await page.getByText("Fallback").isHidden());
  }
});

test("it follows the host's theme and language, and takes only the styles that are meant for it", async () => {
  const page = await openHost(QUICK);
  const figure = await until(first(page));
  const [plain, { height }] = [await pixelsOf(figure), await figure.boundingBox()];
  await page.addStyleTag({
    content: "body { font: 40px/3 serif; letter-spacing: 4px } button, canvas, p { display: none }",
  });
  await page.evaluate(() => dispatchEvent(new Event("resize")));
  await drawn(figure);
  assert.ok((await pixelsOf(figure)) === plain && (await figure.boundingBox()).height === height);
  await figure.evaluate(({ style }) => style.setProperty("--mdn-component-1", "hotpink"));
  await eventually(async () => (await pixelsOf(figure)) !== plain);

  await page.evaluate(() =>
    Object.assign(document.body, { lang: "zh-CN", style: "background: oklch(0.2 0 0)" }),
  );
  await eventually(() => isDark(figure));
  await figure.getByRole("button", { name: "重置" }).waitFor();
  await set(figure, "theme", "light");
  await eventually(async () => !(await isDark(figure)));
  assert.equal(
    await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length),
    1,
  );
});

test("it keeps the keys that it uses, and leaves the others, the URL and the scrolling alone", async () => {
  const page = await openHost(`${QUICK}<div style="height: 3000px"></div>`);
  const figure = await until(first(page));
  await page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", ({ key }) => keys.push(key));
  });
  for (const key of ["ArrowDown", "End", "f"])
    await figure.getByRole("slider", { name: "Slice 1" }).press(key);
  assert.deepEqual(await page.evaluate(() => [keys, scrollY, location.hash]), [["f"], 0, ""]);
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 200);
  await page.waitForFunction("scrollY === 200");
});

test("under reduced motion and in print it shows the finished fit", async () => {
  const still = await until(
    first(await openHost("<mixture-density></mixture-density>", { reducedMotion: "reduce" })),
  );
  const page = await openHost('<div style="height: 3000px"></div><mixture-density></mixture-density>');
  const figure = await until(first(page), "paused");
  for (const each of [page, still.page()]) await printing(each);
  assert.ok((await pixelsOf(figure)) === (await pixelsOf(still)));
  assert.equal(await stepOf(figure), 0);
});

test("a bad attribute is named with its valid values, and mending it goes on", async () => {
  const figure = await until(first(await openHost(QUICK)));
  for (const [name, value, message] of [
    ["show", "points dots", /show is "points dots".*points, density/],
    ["figure", "<b>", /figure is "<b>".*density, throw, swap/],
    ["hidden-units", "9000", /hidden-units is "9000".*1 to 512/],
    ["components", "three", /components is "three".*1 to 64/],
    ["noise", "-1", /noise is "-1".*0 to 10/],
    ["slices", "left", /slices is "left".*numbers/],
    ["plot-x", "y", /plot-x is "y".*one of x/],
    ["figure", "arm", null],
  ]) {
    await set(figure, name, value);
    await until(figure, message ? "error" : "done");
    assert.match(await figure.locator(".error").textContent(), message ?? /^$/);
    await figure.evaluate((element, name) => element.removeAttribute(name), name);
    await until(figure);
  }
});

test("show, panels and controls strip it to one plot, without training again", async () => {
  const figure = await until(first(await openHost(QUICK)));
  await figure.evaluate((element) => element.addEventListener("progress", () => (window.hasTrained = true)));
  for (const [name, value] of Object.entries({ show: "points", panels: "none", controls: "none" }))
    await set(figure, name, value);
  await drawn(figure);
  assert.equal(await figure.locator("button, input, [role=slider], li").count(), 0);
  assert.equal(await figure.evaluate(() => window.hasTrained), undefined);
});

test("paused, at-step, the methods, the properties and the events", async () => {
  const page = await openHost(
    '<mixture-density paused at-step="7" epochs="2" pace="instant"></mixture-density>',
  );
  const figure = await until(first(page), "paused");
  assert.equal(await stepOf(figure), 7);
  const seen = await figure.evaluate(async (element) => {
    const next = (type) => new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));
    const after = async (act, type) => (await Promise.all([next(type), act()]))[0];
    const stepped = await after(() => element.step(), "progress");
    const done = await after(() => element.play(), "done");
    const reset = await after(() => element.reset(), "progress");
    const error = await after(() => (element.data = { x: [1, 2], t: [1] }), "error");
    element.play();
    const own = await after(() => (element.data = { x: [1, 2, 3], t: [1, 4, 9], xNames: ["side"] }), "done");
    const bubbles = [stepped, done, error].some((event) => event.bubbles);
    return [
      stepped.detail.step,
      done.detail instanceof MixtureDensity.Model,
      reset.detail.step,
      error.detail.code,
      own.detail.xNames,
      bubbles,
    ];
  });
  assert.deepEqual(seen, [8, true, 0, "invalid-data", ["side"], false]);
});

test("it reads a table from src or from a child, and a failed src keeps the picture", async () => {
  const csv = `id;size (m);mass (kg)\n${Array.from({ length: 60 }, (_, n) => `${n + 1};${(n * 7) % 60},5;${(n * 7) % 60}`).join("\n")}`;
  const before = (page) => page.route("**/table.csv", (route) => route.fulfill({ body: csv }));
  const inline = `<mixture-density pace="instant" x="mass (kg)" t='["size (m)"]'><script type="text/csv">${csv}</script></mixture-density>`;
  const swapped = await until(first(await openHost(inline)));
  assert.match(await descriptionOf(swapped), /size \(m\) against mass \(kg\).*Slices stand at 12, 30, 47/);

  const figure = await until(
    first(await openHost('<mixture-density pace="instant" src="table.csv"></mixture-density>', { before })),
  );
  assert.match(await descriptionOf(figure), /mass \(kg\) against size \(m\)/);
  const [model, picture] = [await modelOf(figure), await pixelsOf(figure)];
  await set(figure, "src", "missing.csv");
  await until(figure, "error");
  assert.match(await figure.locator(".error").textContent(), /missing\.csv.*404/);
  assert.deepEqual(await modelOf(figure), model);
  assert.ok((await pixelsOf(figure)) === picture);
});

test("done fires once each time that the status becomes done", async () => {
  const figure = await until(first(await openHost(QUICK)));
  await figure.evaluate((element) => {
    window.count = 0;
    element.addEventListener("done", () => count++);
  });
  const actions = [
    [
      1,
      (element) =>
        element.setAttribute("seed", "8") ?? setTimeout(() => element.setAttribute("slices", "0.4"), 5),
    ],
    [1, (element) => element.step()],
    [1, (element) => element.setAttribute("show", "points")],
    [
      2,
      (element) =>
        element.setAttribute("components", "0") ??
        element.addEventListener("error", () => element.removeAttribute("components")),
    ],
    [3, (element) => element.setAttribute("seed", "9") ?? element.reset()],
    [4, (element) => (element.innerHTML = '<script type="text/csv">a,b\n1.5,2\n2,4\n3,9</script>')],
  ];
  for (const [count, action] of actions) {
    await figure.evaluate(action);
    await eventually(() => figure.evaluate((_, count) => window.count >= count, count));
    await until(figure);
    assert.equal(await figure.evaluate(() => window.count), count, String(action));
  }
});

test("a table that never arrives does not hold up later changes, and a moved figure stays paused", async () => {
  const before = (page) => page.route("**/slow.csv", () => {});
  const figure = first(await openHost('<mixture-density src="slow.csv"></mixture-density>', { before }));
  await until(figure, "loading");
  await figure.evaluate((element) => element.removeAttribute("src"));
  await until(figure, "training");
  await figure.evaluate((element) => element.pause() ?? document.body.append(element));
  await until(figure, "paused");
  assert.deepEqual([await statusOf(figure), await stepOf(figure)], ["paused", 0]);
});
