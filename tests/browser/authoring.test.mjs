// The element in an author's hands: its properties, and what it says about slips.

import assert from "node:assert/strict";
import {
  descriptionOf,
  eventually,
  modelOf,
  openDemo,
  openHost,
  openLesson,
  press,
  stepOf,
  test,
  until,
} from "../support/browser.mjs";

const TABLE = `a,b\n${Array.from({ length: 40 }, (_, n) => `${(n * 7) % 40},${n % 9}.5`).join("\n")}`;
const open = async (attributes, content = "", options = {}) =>
  (
    await openHost(`<mixture-density pace="instant" ${attributes}>${content}</mixture-density>`, options)
  ).locator("mixture-density");
const warningsOf = (figure) => figure.locator(".warnings p").allTextContents();

test("a near miss of an attribute gets a warning that names the right one, and the figure still runs", async () => {
  const misses = {
    scr: "src",
    compnents: "components",
    learningrate: "learning-rate",
    hidden_unit: "hidden-units",
    dataseed: "data-seed",
    y: "t",
    lr: "learning-rate",
    xlabel: "x-names",
    "y-label": "t-names",
    n_components: "components",
  };
  const figure = await until(
    await open(
      `controls="none" ${Object.keys(misses)
        .map((name) => `${name}="2"`)
        .join(" ")}`,
    ),
  );
  const named = (await warningsOf(figure)).map((text) =>
    [...text.matchAll(/“(.+?)”/g)].map(([, name]) => name),
  );
  assert.deepEqual(named, Object.entries(misses));
  await figure.evaluate(
    (element, names) => names.map((name) => element.removeAttribute(name)),
    Object.keys(misses),
  );
  await eventually(async () => (await warningsOf(figure)).length === 0);
  await figure.evaluate((element) => element.setAttribute("epoch", "3"));
  await eventually(async () => /“epochs”/.test(await warningsOf(figure)));
});

test("other attributes are the host's business", async () => {
  const names =
    "id class style title slot part role name ref key is dir data-set data-src data-speed data-v-12ab aria-label x-show v-if :paused @done _ngcontent-a markdown tabindex itemprop hx-get client:load onclick";
  const attributes = `${names.replaceAll(" ", '="1" ')}="1" fbclid`;
  assert.deepEqual(await warningsOf(await until(await open(attributes))), []);
});

test("an attribute that would be ignored or misread gets a message that names it", async () => {
  const mistakes = {
    'width="600"': /width has no effect.*CSS/,
    'model="trained.json"': /Set the property model/,
    'colour="red"': /no attribute “colour”/,
    'active-slice="9"': /active-slice is 9.*number 3/,
    'paused="no"': /paused is "no".*true or false/,
    'homoscedastic="flase"': /homoscedastic is "flase".*true or false/,
    'figure="faults" cured="0"': /cured is "0"/,
    'slices="0,5"': /slices is "0,5".*decimal points/,
    'jitter="0,1"': /jitter is "0,1".*decimal points/,
    'figure="fork" show="points"': /show has no effect on the figure fork.*density/,
    'temperature="2"': /temperature has no effect on the figure density.*sample/,
  };
  const rights = [
    'paused="paused" homoscedastic closed-form="False" hidden-units="4,4" x-range="0,1" slices="0.2,0.4" active-slice="2"',
    'example="fork" obstacle="0.5 0.1"',
    // Embed code used to spell out this default of a formula.
    'figure="corner" mixing="band"',
  ];
  const tags = [...Object.keys(mistakes), ...rights].map(
    (attributes) => `<mixture-density ${attributes} epochs="1" style="position: fixed"></mixture-density>`,
  );
  const figures = await (await openHost(tags.join(""), { reducedMotion: "reduce" }))
    .locator("mixture-density")
    .all();
  const said = async (figure) => (await figure.locator(".warnings, .error").allTextContents()).join("");
  for (const [i, words] of Object.values(mistakes).entries())
    await eventually(async () => words.test(await said(figures[i])), `${words}`);
  for (const figure of figures.slice(-rights.length))
    assert.equal(await said(await until(figure, "(done|paused)")), "");
});

test("what the reader has chosen is no slip on another figure, nor does it go into that one's embed code", async () => {
  const figure = await until(await open('controls="full" epochs="1" components="2"'));
  await press(figure, "More");
  await figure.getByLabel("Quantiles").check();
  await figure.evaluate((element) => (element.figure = "sample"));
  await press(await until(figure), "Embed code");
  assert.deepEqual(await warningsOf(figure), []);
  assert.doesNotMatch(await figure.locator("textarea").inputValue(), /show=/);
});

test("a link that changes the figure or its slices makes no slip of the author's attributes", async () => {
  const page =
    await openHost(`<mixture-density id="a" show="points" active-slice="3" epochs="1" pace="instant"></mixture-density>
    <mixture-density-link for="a" slices="0.3">One</mixture-density-link>
    <mixture-density-link for="a" figure="sample">Other</mixture-density-link>`);
  const figure = await until(page.locator("#a"));
  for (const name of ["One", "Other"]) {
    await press(page, name);
    assert.deepEqual(await warningsOf(await until(figure)), []);
  }
});

test("no figure of the lesson has a warning, nor has the playground as a race", async () => {
  const page = await openLesson({ each: { paused: "", epochs: "1" } });
  await press(page, "Race the methods");
  await eventually(() => page.locator("#playground mixture-density[figure=race]").count());
  for (const figure of await page.locator("mixture-density").all())
    await eventually(() => figure.evaluate(({ status }) => status !== "loading"));
  assert.deepEqual(await warningsOf(page), []);
});

test("setting atStep goes to that step each time", async () => {
  const figure = await until(await open('epochs="10"'));
  for (const _ of [1, 2]) {
    await figure.evaluate((element) => Object.assign(element, { paused: true, atStep: 50 }));
    await eventually(async () => (await stepOf(figure)) === 50);
    await figure.evaluate((element) => element.play());
    await until(figure);
  }
});

test("a lesson link with ? in place of # opens its figure, and a tracker's names do nothing", async () => {
  const opened = async (address) => {
    const page = await openDemo({}, address);
    const { options } = await modelOf(await until(page.locator("#demo")));
    return [options.components, await page.locator("#link-problem").textContent()];
  };
  assert.deepEqual(await opened("?utm_source=mail&components=2&epochs=1&v=1"), [2, ""]);
  assert.deepEqual(await opened("?src=mail&t=12"), [3, ""]);
  assert.match((await opened("?components=500"))[1], /components is "500"/);
});

test("on a phone, a long note stays within the plot wherever its point is", async () => {
  const note = (x, t) =>
    `<span slot="note" data-x="${x}" data-t="${t}">Here the three branches have become one branch once again</span>`;
  const notes = [0.05, 0.5, 0.95].flatMap((x) => [0.02, 0.6, 0.9, 1].map((t) => note(x, t)));
  const figure = await until(
    await open('show="points" epochs="1"', notes.join(""), { viewport: { width: 360, height: 700 } }),
  );
  const plot = await figure.locator(".plot").boundingBox();
  for (const each of await figure.locator("[slot=note]").all()) {
    const { x, y, width, height } = await each.boundingBox();
    assert.ok(
      y >= plot.y && y + height <= plot.y + plot.height && x >= plot.x && x + width <= plot.x + plot.width,
    );
  }
});

test("each property has its attribute's type, and a switch that says false is off", async () => {
  const figure = await until(await open('paused="false" figure="faults" fault="overfit" cured="false"'));
  assert.equal((await modelOf(figure)).options.jitter.x, 0);
  const values = {
    figure: "density",
    paused: false,
    hiddenUnits: [4, 5],
    learningRate: 0.01,
    jitter: { t: 0.2, x: 0.1 },
    show: ["points", "mean"],
    panels: [],
    slices: [0.25],
    header: false,
    x: ['a "b"', "c d"],
    t: "e f",
    fault: null,
  };
  const read = await figure.evaluate(
    (element, values) => Object.keys(values).map((name) => [name, Object.assign(element, values)[name]]),
    values,
  );
  assert.deepEqual(Object.fromEntries(read), values);
  const { options } = await modelOf(await until(figure));
  assert.deepEqual([options.hiddenUnits, options.jitter], [[4, 5], { x: 0.1, t: 0.2 }]);
});

test("properties that were set before the script ran take effect", async () => {
  const early = `<script>Object.assign(document.querySelector("mixture-density"), { components: 2, pace: "instant" })</script>`;
  const page = await openHost(
    `<mixture-density></mixture-density>${early}<script src="dist/mixture-density.js"></script>`,
    { script: "" },
  );
  assert.equal((await modelOf(await until(page.locator("mixture-density")))).options.components, 2);
});

test("data behind a proxy trains", async () => {
  const figure = await until(await open(""));
  await figure.evaluate((element) => {
    const wrap = (value) =>
      typeof value === "object" ? new Proxy(value, { get: (target, key) => wrap(target[key]) }) : value;
    element.data = wrap({ x: [[1], [2], [3]], t: [1, 4, 9], xNames: ["side"] });
  });
  assert.match(await descriptionOf(await until(figure)), /against side/);
});

test("moved to another document, it keeps its styles and trains", async () => {
  const page = await openHost(
    '<mixture-density pace="instant"></mixture-density><iframe width="900" height="700"></iframe>',
  );
  const figure = await until(page.locator("mixture-density"));
  await figure.evaluate((element) => document.querySelector("iframe").contentDocument.body.append(element));
  const moved = await until(page.frameLocator("iframe").locator("mixture-density"));
  assert.equal(
    await moved.locator("canvas").evaluate((canvas) => getComputedStyle(canvas).position),
    "absolute",
  );
});

test("a table's type may have a charset, and its notices use the names on the plot", async () => {
  const table = `<script type="text/csv; charset=utf-8">${TABLE}\n3,</script>`;
  const figure = await until(await open('header x="a" t="b" t-names="$& speed"', table));
  assert.match(await descriptionOf(figure), /speed against a/);
  assert.match(await figure.locator(".notices").textContent(), /column \$& speed has/);
});

test("a slow src shows that it is loading, in the place of the last one's error", async () => {
  let answer;
  const before = (page) =>
    page.route("**/slow.csv", (route) => (answer = () => route.fulfill({ body: TABLE })));
  const figure = await until(await open('src="missing.csv"', "", { before }), "error");
  await figure.evaluate((element) => (element.src = "slow.csv"));
  await figure.getByText("Loading slow.csv…").waitFor();
  assert.equal(await figure.locator(".error").textContent(), "");
  await (await eventually(() => answer))();
  assert.equal(await (await until(figure)).locator(".loading").textContent(), "");
});

test("a bad link's message goes when the address changes", async () => {
  const page = await openDemo({}, "#components=500&v=1");
  const message = () => page.locator("#link-problem").textContent();
  await eventually(message);
  await page.evaluate(() => (location.hash = "loss"));
  await eventually(async () => (await message()) === "");
});
