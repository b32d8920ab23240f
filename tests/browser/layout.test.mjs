// An author's own model and own layout, and the slips that authors make.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.mjs";
import { checkAccessibility } from "../support/accessibility.mjs";
import {
  descriptionOf,
  drawn,
  eventually,
  FIGURES,
  finish,
  modelOf,
  near,
  newPage,
  numbersAfter,
  openFigure,
  openHost,
  openLesson,
  press,
  statusOf,
  test,
  until,
} from "../support/browser.mjs";

const errorOf = async (figure) => (await until(figure, "error")).locator(".error").textContent();

test("predict is shown in place of a network, with its exact loss, and null undoes that", async () => {
  const [figure] = await openFigure("<mixture-density></mixture-density>");
  const own = await modelOf(figure);
  const loss = await figure.evaluate((element) => {
    const { x, t } = element.data;
    element.predict = (x) => ({
      weights: [0.25, 0.75],
      means: Float32Array.of(x, 1 - x),
      sigmas: [0.1, 0.2],
    });
    const normal = (z, sd) => Math.exp(-0.5 * (z / sd) ** 2) / sd / Math.sqrt(2 * Math.PI);
    return (
      x.reduce(
        (sum, x, n) => sum - Math.log(0.25 * normal(t[n] - x, 0.1) + 0.75 * normal(t[n] - 1 + x, 0.2)),
        0,
      ) / x.length
    );
  });
  const text = await descriptionOf(await until(figure));
  near(numbersAfter(text, "the loss is")[0], loss, 0.006);
  assert.deepEqual(numbersAfter(text, "the weights are"), [0.25, 0.75]);
  assert.equal(await figure.evaluate(({ model }) => model), null);

  for (const [result, words] of [
    ["({ weights: [2, -1], means: [0, 1], sigmas: [1, 1] })", /predict\(.*\)\.weights.*logits/],
    ["({ weights: [-0.693, -0.693], means: [0, 1], sigmas: [1, 1] })", /logs, so take exp/],
    ["({ weights: [1], means: [0], sigmas: [x < 0.5 ? 1 : -2] })", /predict\(0\.50\d*\)\.sigmas.*positive/],
    ["({ weights: [1], means: [NaN], sigmas: [1] })", /means is \[NaN\].*finite/],
    ["({ weights: [1], means: [0, 1], sigmas: [1] })", /means is 2 numbers long/],
    ["[[1], [0], [1]]", /not a list/],
    ["x.softmax()", /predict\(.*\) threw an error: .*softmax/],
  ]) {
    await figure.evaluate(
      (element, result) => (element.predict = new Function("x", `return ${result}`)),
      result,
    );
    assert.match(await errorOf(figure), words);
  }
  await figure.evaluate((element) => (element.predict = null));
  assert.deepEqual(await modelOf(await until(figure)), own);
});

test("a follower shares the run and the slices both ways, even if it comes first", async () => {
  const [follower, page] =
    await openFigure(`<mixture-density follows="main" show="points slices least-squares" panels="none"></mixture-density>
    <div style="height: 2000px"></div><mixture-density id="main" example="ring"></mixture-density>`);
  const main = page.locator("#main");
  assert.deepEqual(await modelOf(follower), await modelOf(main));
  await eventually(() => follower.evaluate((element) => element.toSVG().includes("least squares")));
  await main.evaluate((element) => {
    window.changes = [];
    element.addEventListener("change", ({ detail }) => changes.push(detail));
    element.slices = [0.1];
  });
  await eventually(async () => /At x = 0.1\b/.test(await descriptionOf(follower)));
  assert.deepEqual(await page.evaluate(() => changes), []);
  await follower.getByRole("slider", { name: "Slice 1" }).press("ArrowRight");
  assert.deepEqual(await page.evaluate(() => changes.at(-1)), { name: "slices", value: [0.11] });
  await eventually(() => follower.evaluate(({ settings }) => settings.slices[0] === 0.11));
  const { components, hiddenUnits, example, points } = await follower.evaluate(({ settings }) => settings);
  assert.deepEqual([components, hiddenUnits, example, points], [3, [32, 32], "ring", 1000]);
  await main.evaluate((element) => element.remove());
  assert.match(await errorOf(follower), /follows is "main"/);
});

test("ranges, names, notes, the size of text and the full screen are the author's", async () => {
  const [figure, page] = await openFigure(
    `<mixture-density x-range="0 2" t-range="0 1" x-names="cause" show="points" panels="none"><b slot="note" data-x="0" data-t="1">Here</b></mixture-density>`,
    "done",
    { viewport: { width: 1920, height: 1080 } },
  );
  const svg = () => figure.evaluate((element) => element.toSVG());
  const widthOf = async () => Number(/width="(\d+)"/.exec(await svg())[1]);
  assert.match(await svg(), />2\.0<.*>cause</s);
  const [note, plot] = [
    await page.getByText("Here").boundingBox(),
    await figure.locator("canvas").boundingBox(),
  ];
  near(note.y, plot.y + 8, 2);
  await page.getByText("Here").evaluate((note) => (note.dataset.x = 3));
  await page.getByText("Here").waitFor({ state: "hidden" });

  await figure.evaluate(({ style }) => style.setProperty("--mdn-font-size", "26px"));
  await eventually(async () => (await widthOf()) === plot.width / 2);
  await figure.evaluate(({ style }) => style.removeProperty("--mdn-font-size"));
  await press(figure, "Full screen");
  await eventually(
    async () => (11 * (await figure.locator("canvas").boundingBox()).width) / (await widthOf()) > 20,
  );
  assert.ok((await figure.locator("canvas").boundingBox()).height > 850);
});

test("what the reader chose goes with the old data", async () => {
  const [figure] = await openFigure(`<mixture-density example="robot-arm" epochs="5"></mixture-density>`);
  await figure.getByLabel("Plot against").selectOption("x2");
  await figure.getByRole("slider", { name: "x1" }).press("ArrowRight");
  await figure.evaluate((element) => (element.example = "ring"));
  assert.match(await descriptionOf(await until(figure)), /t against x/);
});

test("what has no effect gets a warning, and missing is an attribute", async () => {
  const page = await openHost(
    `<mixture-density x="flow" data="a.csv" units="5" paused></mixture-density>
    <mixture-density paused><script type="text/plain">a,b</script></mixture-density>
    <mixture-density missing="-9" paused><script type="text/csv">a,b\n1,2\n2,-9\n4,3</script></mixture-density>`,
  );
  const [first, second, third] = await page.locator("mixture-density").all();
  assert.match(
    await (await until(first, "paused")).locator(".warnings").textContent(),
    /“src”.*“hidden-units”.*x names a column/,
  );
  assert.match(
    await (await until(second, "paused")).locator(".warnings").textContent(),
    /text\/plain.*text\/csv/,
  );
  await eventually(() => third.evaluate(({ data }) => data?.t.join() === "2,3"));
});

test("embed code keeps its controls and a src that has failed", async () => {
  const [figure] = await openFigure(`<mixture-density controls="full" components="2"></mixture-density>`);
  await press(figure, "More");
  await figure.evaluate((element) => (element.src = "absent.csv"));
  await press(await until(figure, "error"), "Embed code");
  const embed = await figure.locator("textarea").inputValue();
  assert.match(embed, /src="absent.csv".*controls="full"/);
  assert.doesNotMatch(embed, /example=/);
});

test("a link's look and settings go with it", async () => {
  const page = await openLesson();
  const state = () =>
    page.evaluate(() =>
      [document.documentElement.dataset.theme, document.documentElement.lang, demo.components].join(),
    );
  await page.evaluate(() => (location.hash = "components=2&theme=dark&lang=zh&v=1"));
  await eventually(async () => /dark,zh.*,2/.test(await state()));
  await page.evaluate(() => (location.hash = "components=4&v=1"));
  await eventually(async () => (await state()) === "light,en,4");
  await page.evaluate(() => history.go(-2));
  await eventually(async () => (await state()) === "light,en,");
});

test("colours that only CSS can work out reach the picture", async () => {
  const [figure] = await openFigure(
    `<mixture-density style="--mdn-density: light-dark(#ff0000, #00ff00)"></mixture-density>`,
  );
  assert.match(await figure.evaluate((element) => element.toSVG()), /xlink:href.*stroke="#ff0000"/s);
});

test("the example article works from disk, by keyboard and on a phone, and trains once", async () => {
  const page = await newPage({ reducedMotion: "reduce", viewport: { width: 360, height: 700 } });
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.plans = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
      window.plans += Number(JSON.stringify(message).includes('"watched"'));
      postMessage.call(this, message, ...rest);
    };
  });
  await page.goto(pathToFileURL(join(ROOT, "examples/article.html")).href);
  for (const figure of await page.locator("mixture-density").all()) await finish(figure);
  await page.getByRole("button", { name: "middling one" }).press("Enter");
  // 14 m is 20 sin 2θ at 22° and at 68°.
  await page.getByText(/14 m was thrown at about 2[123]° or 6[789]°/).waitFor();
  await eventually(async () => /stand at 14\b/.test(await descriptionOf(page.locator("[panels=slices]"))));
  assert.equal(await page.evaluate(() => plans), 1);
  await checkAccessibility(page);
});

test("random changes of attributes, data and controls never panic, and every figure recovers", async () => {
  const [figure, page] = await openFigure(
    `<mixture-density controls="full" epochs="2" points="200"></mixture-density>`,
  );
  const panics = [];
  page.on("console", (message) => /panicked/.test(message.text()) && panics.push(message.text()));
  for (const [seed, name] of FIGURES.entries()) {
    const codes = await figure.evaluate(
      async (element, [seed, name]) => {
        let state = 1994 + seed;
        const pick = (list) => {
          state = (state * 48271) % 2147483647;
          return list[state % list.length];
        };
        const values = {
          example: ["robot-arm", "ring", "fork", "two-moons", "three-clusters", null],
          formula: ["t = uniform(0, 1); x = t", "x = 1; t1 = 2; t2 = normal(0, 1)", "x = (", null, null],
          x: ["t", "x2", null],
          plotX: ["x2", null],
          plotT: ["t2", null],
          held: ["1", "1 2", "1e100 0", null],
          slices: ["", "1e100", "0 0", null],
          point: ["9 9", null],
          components: [1, 16, null],
          points: [1, 3, 200],
          show: ["none", "truth mode samples quantiles", null],
          panels: ["calibration slices", "none", null],
          xRange: ["5 6", null],
          loss: ["squared-error", null],
          strokes: ["0 0", "0 0 2 0", null],
          optimizer: ["soap", null],
          data: [
            null,
            null,
            {
              x: [1, 2],
              t: [
                [1, 2],
                [1, 2],
              ],
            },
            { x: [[1, 2, 3]], t: [5] },
          ],
          predict: [null, null, (x) => ({ weights: [1], means: [x], sigmas: [1] })],
        };
        const codes = [];
        const note = ({ detail }) => codes.push(detail.code);
        element.addEventListener("error", note);
        element.figure = name;
        for (let change = 0; change < 30; change++) {
          const key = pick(Object.keys(values));
          element[key] = pick(values[key]);
          const control = pick([
            ...element.shadowRoot.querySelectorAll(
              ":is(.bar, .columns) :is(button:not(.full-screen), select, input), [role=slider]",
            ),
          ]);
          if (control?.options) control.selectedIndex = pick([...control.options]).index;
          if (control?.type === "range") control.value = pick([0, 1, 200]);
          for (const event of [
            new MouseEvent("click"),
            new Event("change"),
            new Event("input"),
            new KeyboardEvent("keydown", { key: "End" }),
          ])
            control?.dispatchEvent(event);
          await new Promise((resolve) => setTimeout(resolve, pick([0, 20, 60])));
        }
        element.removeEventListener("error", note);
        for (const attribute of element.getAttributeNames()) element.removeAttribute(attribute);
        Object.assign(element, {
          data: null,
          predict: null,
          figure: name,
          controls: "full",
          epochs: 2,
          points: 200,
          paused: false,
        });
        if (name === "sketch") element.strokes = "0.1 0.1 0.5 0.5";
        return codes;
      },
      [seed, name],
    );
    assert.ok(!codes.includes("internal"), `${name}: ${codes} ${panics}`);
    await drawn(await until(figure));
    assert.deepEqual([await statusOf(figure), panics], ["done", []], name);
  }
});

test("noise beside a formula gets a warning, unless a table overrules the formula", async () => {
  const [figure] = await openFigure(
    `<mixture-density formula="t = uniform(0, 1); x = t" noise="0.1" components="1" epochs="1">`,
  );
  assert.match(await figure.locator(".warnings").textContent(), /noise has no effect on a formula/);
  await figure.evaluate((element) => (element.data = { x: [1, 2, 3, 4], t: [1, 3, 2, 4] }));
  assert.equal(await (await until(figure)).locator(".warnings").textContent(), "");
});

test("an author's model is judged on all the points, whether or not a network came before it", async () => {
  const rows = Array.from({ length: 300 }, (_, n) => `${n / 300},${Math.sin(n)}`).join("\n");
  const [figure] = await openFigure(
    `<mixture-density panels="calibration" components="1" epochs="5"><script type="text/csv">a,b\n${rows}</script>`,
  );
  assert.match(await figure.locator(".readout").textContent(), /held-out points/);
  await figure.evaluate((element) => (element.predict = () => ({ weights: [1], means: [0], sigmas: [1] })));
  assert.doesNotMatch(await (await until(figure)).locator(".readout").textContent(), /held-out|Gaussian/);
});

test("predictions on a grid that is too coarse for the data are refused, with the range to give", async () => {
  const x = Array.from({ length: 201 }, (_, n) => n);
  const table = JSON.stringify({
    x,
    weights: x.map(() => [1]),
    means: x.map(() => [0]),
    sigmas: x.map(() => [1]),
  });
  const [figure] = await openFigure(
    `<mixture-density formula="x = uniform(100, 101); t = normal(0, 1)"><script type="application/json" data-predictions>${table}</script>`,
    "error",
  );
  assert.match(await errorOf(figure), /from x = 100\.0\d* to 100\.9.*x_range/);
});

test("a leader and its follower each tell of every end and every error once, also after leaving the page", async () => {
  const page =
    await openHost(`<div><mixture-density id="a" pace="instant" epochs="100" show="dots"></mixture-density>
    <mixture-density id="b" follows="a"></mixture-density></div>
    <script>
      events = { a: [], b: [] };
      for (const { id } of [a, b])
        for (const type of ["done", "error"]) window[id].addEventListener(type, () => events[id].push(type));
    </script>`);
  const expected = [];
  for (const [change, event] of [
    ["", "error"],
    ["a.show = null", "done"],
    ["a.components = 2", "done"],
    ["a.formula = 't = ('", "error"],
    ["a.formula = null", "done"],
    [
      "{ const box = a.parentNode; a.seed = 5; box.remove(); setTimeout(() => document.body.append(box), 50) }",
      "done",
    ],
  ]) {
    await page.evaluate(`void eval(${JSON.stringify(change)})`);
    expected.push(event);
    await eventually(() =>
      page.evaluate((count) => events.a.length >= count && events.b.length >= count, expected.length),
    );
    await drawn(page.locator("#a"));
    assert.deepEqual(await page.evaluate("events"), { a: expected, b: expected }, change);
  }
});

test("Step, pressed as soon as a figure is made, goes on from its at-step", async () => {
  const page = await openHost("");
  const step = await page.evaluate(() => {
    const figure = document.body.appendChild(
      Object.assign(document.createElement("mixture-density"), { atStep: 500 }),
    );
    figure.step();
    return new Promise((resolve) =>
      figure.addEventListener("progress", ({ detail }) => detail.step >= 500 && resolve(detail.step)),
    );
  });
  assert.equal(step, 501);
});
