// What is shared is what was seen: through a link, through embed code, and as a picture.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import {
  descriptionOf,
  drawn,
  eventually,
  FIGURES,
  modelOf,
  newPage,
  openDemo,
  openHost,
  press,
  saved,
  seeded,
  server,
  statusOf,
  stepOf,
  test,
  until,
} from "../support/browser.mjs";

const first = (scope) => scope.locator("mixture-density").first();
const go = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);
const embedded = (code, options) =>
  openHost(code.replace("mixture-density.js", "dist/mixture-density.js"), { script: "", ...options });

async function shared(figure) {
  const opener = figure.locator(".opener");
  if ((await opener.getAttribute("aria-expanded")) === "false") await opener.click();
  const take = async (name) => {
    await figure.getByRole("button", { name }).click();
    return figure.getByRole("textbox").inputValue();
  };
  return { link: await take(/^(Link|链接)$/), code: await take(/^(Embed code|嵌入代码)$/) };
}

/** The weights, and all that the figure says and shows of itself. */
const stateOf = (figure) =>
  figure.evaluate(({ status, model, shadowRoot: root, show, panels, mixing, held, plotX, plotT }) => ({
    status,
    model: JSON.stringify(model),
    description: root.querySelector("canvas").ariaLabel,
    readout: root.querySelector(".readout").textContent,
    handles: [...root.querySelectorAll("[role=slider]")].map((one) => [
      one.ariaValueText,
      one.matches(".grip") && [one.ariaValueMin, one.ariaValueMax],
    ]),
    isDark: root.querySelector(".root").classList.contains("dark"),
    look: [show, panels, mixing, held, plotX, plotT],
  }));

/** The original is read anew each time, since it too may still be simulating its truth. */
async function assertBecomes(figure, original, what) {
  const states = () => Promise.all([figure, original].map(stateOf));
  await eventually(async () => isDeepStrictEqual(...(await states()))).catch(async () =>
    assert.deepEqual(...(await states()), what),
  );
}

function randomSettings(figure, seed) {
  const random = seeded(seed);
  const one = (...choices) => choices[Math.floor(random() * choices.length)];
  const place = () => Math.round(10 + 80 * random()) / 100;
  const stroke = () => [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((x) => [x, place()]).join(" ");
  const ofFigure = {
    density: () =>
      one(
        { example: "three-clusters", "plot-x": "x2", held: `${place()} 0`, show: "points mean slices" },
        { example: "robot-arm", "plot-t": "θ2", slices: "0.3 0.6", "active-slice": 2, covariance: "full" },
      ),
    faults: () => ({
      fault: one("collapse", "dead", "overfit"),
      cured: one("", undefined),
      mixing: "overlay",
    }),
    sketch: () => ({ strokes: `${stroke()};${stroke()}` }),
    gradient: () => ({ mixture: `1 ${place()} 0.1 2 ${place()} 0.05` }),
    throw: () => ({ show: "points means", angle: 40, throws: "10 62" }),
    network: () => ({ show: "points slices" }),
    swap: () => ({ swapped: one("", undefined) }),
    sample: () => ({ draws: one(5, 40), temperature: one(0.5, 2) }),
    fork: () => ({ obstacle: "0.45 0.1", temperature: one(0.5, 2), strokes: one(undefined, stroke()) }),
    corner: () => ({ held: "0.1 -0.2" }),
    // How much it has written by a later step depends on the width, and on the steps that were drawn on the way.
    pen: () => ({ temperature: one(0.3, 1), point: "0.6 0.1", "at-step": 0 }),
    clusters: () => ({ turn: Math.round(300 * random()) }),
  };
  const settings = {
    figure,
    seed: Math.floor(1e6 * random()),
    "data-seed": one(1, 2, 3),
    points: one(80, 150),
    components: one(2, 3, 4),
    "hidden-units": one("8", "6 6"),
    epochs: one(30, 50),
    jitter: one(0, "0.1 0.05"),
    "learning-rate": one(0.01, 0.03),
    point: `${place()} ${place()}`,
    theme: one("dark", "auto"),
    lang: one("en", "zh"),
    slices: `${place()} ${place()} ${place()}`,
    "active-slice": one(1, 3),
    "at-step": one(0, 7, 20),
    paused: "",
    ...(["density", "faults", "sketch"].includes(figure) && {
      panels: one("slices", "loss calibration"),
      mixing: one("band", "overlay"),
    }),
    ...ofFigure[figure]?.(),
  };
  return Object.entries(settings)
    .flatMap(([name, value]) => (value === undefined ? [] : ` ${name}="${value}"`))
    .join("");
}

test("random settings of every figure come back through a link, in a new tab and the same one, and through embed code", async () => {
  // One tab follows every link in turn, and so always has the last figure's data and settings.
  const same = await openDemo();
  await until(same.locator("#demo"));
  for (const [index, name] of ["density", "density", ...FIGURES].entries()) {
    const settings = randomSettings(name, 20_261_226 + 7919 * index);
    const page = await openHost(
      `<mixture-density controls="full" link-base="./"${settings}></mixture-density>`,
    );
    const figure = await until(first(page), "paused");
    await eventually(() => figure.evaluate(({ model }) => model !== null));
    await drawn(figure);
    const { link, code } = await shared(figure);
    await go(same, new URL(link).hash);
    await assertBecomes(same.locator("#demo"), figure, `the same tab:${settings}`);
    for (const other of [await openDemo({}, new URL(link).hash), await embedded(code)]) {
      await assertBecomes(first(other), figure, `${other.url()}:${settings}`);
      await other.close();
    }
    await page.close();
    // A link to a light figure in English leaves the reader's own theme and language alone.
    await go(same, "theme=light&lang=en&epochs=1&v=1");
  }
});

test("in the same tab, a link is checked against its own data, and holds its step after the reader has played", async () => {
  const page = await openDemo();
  const demo = await until(page.locator("#demo"));
  await go(page, "example=three-clusters&plot-x=x2&v=1");
  await eventually(async () => /against x2/.test(await descriptionOf(demo)));
  assert.equal(await page.locator("#link-problem").textContent(), "");
  for (const components of [2, 4]) {
    await go(page, `components=${components}&at-step=30&paused=&v=1`);
    await eventually(async () => (await statusOf(demo)) === "paused" && (await stepOf(demo)) === 30);
    await press(demo, "Play");
    await eventually(async () => (await stepOf(demo)) > 30);
  }
});

test("a link keeps the chosen slice, and the weights that a diverged run went back to", async () => {
  const page = await openDemo({}, "#learning-rate=100&v=1");
  const demo = await until(page.locator("#demo"), "error");
  await demo.getByRole("slider", { name: "Slice 3" }).focus();
  await drawn(demo);
  assert.match((await stateOf(demo)).readout, /^At x = 0\.8/);
  await assertBecomes(first(await openDemo({}, new URL((await shared(demo)).link).hash)), demo);
});

test("embed code keeps the page's theme and language, and a pause at step 0", async () => {
  const page = await openDemo({ colorScheme: "dark", locale: "zh-CN" });
  const demo = await until(page.locator("#demo"));
  await demo.evaluate((element) => element.reset());
  await eventually(async () => (await stepOf(demo)) === 0);
  await drawn(demo);
  await assertBecomes(first(await embedded((await shared(demo)).code)), demo);
});

test("an embedded faults figure has buttons that work", async () => {
  const tag = '<mixture-density figure="faults" controls="full" link-base=""></mixture-density>';
  const original = await until(first(await openHost(tag)));
  const copy = await until(first(await embedded((await shared(original)).code)));
  for (const name of ["Overfit 20 points", "Cure: add jitter", "Kill a component"]) {
    const [before, models] = [await modelOf(copy), []];
    for (const figure of [original, copy]) {
      await press(figure, name);
      models.push(await modelOf(await until(figure)));
    }
    assert.deepEqual(models[1], models[0]);
    assert.notDeepEqual(models[1], before);
  }
});

test("the iframe page ignores a tracker's names, warns of a near miss, and says when a link is cut short", async () => {
  const open = async (address) => {
    const page = await newPage({ reducedMotion: "reduce" });
    await page.goto(`${server.url}dist/embed.html${address}`);
    const { options } = await modelOf(await until(first(page)));
    const said = await page.locator("body > p, .warnings").allTextContents();
    return [
      options.components,
      said.join(""),
      await first(page).evaluate((element) => element.getAttributeNames()),
    ];
  };
  const [components, said, names] = await open("?utm_source=mail&components=2&onclick=alert(1)&hidden=1");
  assert.deepEqual([components, said, names.includes("onclick")], [2, "", false]);
  assert.deepEqual((await open("#components=2")).slice(0, 2), [2, ""]);
  assert.deepEqual((await open("?figure=density&example=robot-arm")).slice(0, 2), [2, ""]);
  assert.match((await open("?compnents=2"))[1], /“compnents”.*“components”/);
  const link =
    "?utm_source=mail#figure=density&example=inverse-sinusoid&points=1000&components=4&seed=12345&v=1";
  assert.deepEqual((await open(link)).slice(0, 2), [4, ""]);
  for (const cut of [1, 4, 6]) assert.match((await open(link.slice(0, -cut)))[1], /cut short/);
});

test("on a phone, the figure fits the recipe's iframe", async () => {
  const tag = '<iframe src="dist/embed.html?pace=instant" width="100%" height="640"></iframe>';
  const page = await openHost(tag, { script: "", viewport: { width: 360, height: 800 } });
  const figure = await until(first(page.frameLocator("iframe")));
  const overflow = await figure.evaluate(() => document.documentElement.scrollHeight - innerHeight);
  const stretch = await figure.locator("canvas").evaluate((canvas) => canvas.height - canvas.clientHeight);
  assert.deepEqual([overflow, Math.abs(stretch) <= 2], [0, true]);
});

test("an SVG has only colours that a drawing program reads", async () => {
  const style =
    "<style>body { background: oklch(0.25 0.05 260); --mdn-component-1: color-mix(in srgb, red, blue) }</style>";
  const page = await openHost(`${style}<mixture-density controls="full" pace="instant"></mixture-density>`);
  const figure = await until(first(page));
  await press(figure, "More");
  const colors = String(await saved(page, () => press(figure, "SVG"))).match(/(?<=(fill|stroke)=")[^"]*/g);
  assert.deepEqual(
    colors.filter((color) => !/^(#[0-9a-f]{6}|none)$/.test(color)),
    [],
  );
  assert.ok(colors.includes("#800080"));
});

test("a released link to each figure gives the weights that it gave", async () => {
  const read = (name) =>
    JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8"));
  const links = ["links-v1", "links-v1-formulas", "links-v1-race-and-cells"].flatMap(read);
  for (const { link, weights } of links) {
    const page = await newPage({ reducedMotion: "reduce" });
    await page.goto(`${server.url}dist/embed.html${link}`);
    const { layers } = await modelOf(await until(first(page)));
    assert.equal(
      createHash("sha256").update(JSON.stringify(layers)).digest("hex").slice(0, 16),
      weights,
      link,
    );
    await page.close();
  }
});

test("embed code keeps an own table the way round that it is shown", async () => {
  const rows = Array.from({ length: 40 }, (_, n) => `${n},${n * n}`).join("\n");
  const tag =
    '<mixture-density figure="swap" swapped controls="full" pace="instant" components="1" epochs="5">';
  const figure = await until(first(await openHost(`${tag}<script type="text/csv">a,b\n${rows}</script>`)));
  await press(figure, "More");
  await press(figure, "Embed code");
  const copy = await until(first(await embedded(await figure.getByRole("textbox").inputValue())));
  for (const one of [figure, copy])
    assert.deepEqual(await one.evaluate(({ data }) => [data.xNames, data.x[3], data.t[3]]), [["b"], 9, 3]);
});
