// The lesson as a page: its languages, themes and anchors, and its access for everyone.

import assert from "node:assert/strict";
import { checkAccessibility } from "../support/accessibility.mjs";
import {
  descriptionOf,
  drawn,
  eventually,
  finish,
  isDark,
  newPage,
  openLesson,
  press,
  test,
  until,
} from "../support/browser.mjs";
import { centerOf, PHONE, swipe } from "../support/lesson.mjs";

test("the language comes from the browser, and the switch changes lesson, controls, descriptions and notices", async () => {
  const page = await openLesson({ locale: "zh-CN" });
  const figure = await finish(page.locator("#faults mixture-density"));
  await press(figure, "让分量失效");
  await until(figure);
  const texts = async () => [
    ...(await page.locator("[data-text]").allTextContents()),
    await descriptionOf(figure),
    await figure.locator(".notices").textContent(),
  ];
  const isChinese = (text) => /\p{Script=Han}/u.test(text);
  assert.deepEqual(
    (await texts()).filter((text) => !isChinese(text)),
    [],
  );
  await press(page, "English");
  await eventually(async () => !(await texts()).some(isChinese));
  assert.equal(await page.title(), "Mixture density networks");
});

for (const [colorScheme, locale, width] of [
  ["light", "en-GB", 1280],
  ["dark", "en-GB", 320],
  ["light", "zh-CN", 320],
  ["dark", "zh-CN", 1280],
]) {
  test(`axe finds nothing and nothing scrolls sideways: ${colorScheme}, ${locale}, ${width} px`, async () => {
    const page = await openLesson({
      colorScheme,
      locale,
      each: { epochs: 3 },
      viewport: { width, height: 800 },
    });
    await page.locator("details").evaluateAll((all) => all.map((one) => one.toggleAttribute("open", true)));
    for (const figure of await page.locator("mixture-density").all())
      assert.ok((await descriptionOf(await finish(figure))).length > 40);
    await page.locator("#demo .opener").click();
    await checkAccessibility(page);
    await page.locator("#switches a").click();
    await page.getByRole("button", { name: /^(Penguins|企鹅数据)$/ }).click();
    await page.locator("#lab .bars").waitFor();
    await checkAccessibility(page);
  });
}

test("the lesson and the lab link to each other from disk, and share their language and theme", async () => {
  const page = await newPage({ reducedMotion: "reduce" });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(new URL("../../index.html", import.meta.url).href);
  await press(page, "Dark");
  await press(page, "中文");
  assert.deepEqual(
    requests.filter((url) => /lab\.(js|css)/.test(url)),
    [],
  );
  await page.evaluate(() => localStorage.clear());
  await page.locator("#your-data a").click();
  await press(page, "企鹅数据");
  await page.locator("#lab .bars").waitFor();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  await press(page, "English");
  await page.getByRole("link", { name: "Lesson", exact: true }).click();
  await until(page.locator("#demo"));
  assert.deepEqual(
    [await page.title(), await isDark(page.locator("#demo"))],
    ["Mixture density networks", true],
  );
});

test("on a phone, scrolling over a slice leaves it, More shows that it scrolls, and a notice is in view", async () => {
  const page = await openLesson({ ...PHONE, viewport: { width: 390, height: 600 } });
  const demo = await until(page.locator("#demo"));
  const line = demo.locator(".line").nth(2);
  await swipe(page, { ...(await centerOf(line)), y: 500 }, 9, -120);
  await eventually(() => page.evaluate("scrollY > 50"));
  assert.deepEqual(await demo.evaluate(({ slices, activeSlice }) => [slices, activeSlice]), [null, null]);

  await press(demo, "More");
  const arrow = () => demo.locator(".more").evaluate((more) => getComputedStyle(more, "::after").visibility);
  assert.equal(await arrow(), "visible");
  await demo.locator(".more").evaluate((more) => more.scrollTo(0, 1e4));
  await eventually(async () => (await arrow()) === "hidden");

  await demo.evaluate((element) => Object.assign(element, { learningRate: 100 }).scrollIntoView());
  const { y, height } = await (await until(demo, "error")).locator(".notice").boundingBox();
  assert.ok(y > 0 && y + height <= 600);
});

test("language and theme outlast a reload, every description follows at once, and the contents lead to each step", async () => {
  const page = await openLesson({ reducedMotion: "no-preference" });
  const far = page.locator("#beyond mixture-density");
  await eventually(() => descriptionOf(far));
  await page.locator("#demo").evaluate((element) => element.reset() ?? element.play());
  await press(page, "Dark");
  await press(page, "中文");
  await drawn(page.locator("#demo"));
  assert.match(await descriptionOf(far), /种子/);
  await page.reload();
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-Hans");
  assert.equal(await isDark(await until(page.locator("#demo"), "training")), true);
  const links = page.locator("#contents a");
  assert.deepEqual(await links.allTextContents(), await page.locator("section > h2").allTextContents());
  await links.nth(12).click();
  await eventually(async () => Math.abs((await page.locator("#fork").boundingBox()).y) < 2);
});

test("every anchor of the released lesson is still there, and no id is used twice", async () => {
  const page = await openLesson({ javaScriptEnabled: false });
  const ids = await page.locator("[id]").evaluateAll((all) => all.map(({ id }) => id));
  const released =
    `demo least-squares swapped error-bars by-hand mixture loss answers how-many playground dimensions
    two-targets fork pen race faults beyond your-data code pytorch exercises embed`.split(/\s+/);
  assert.deepEqual(
    released.filter((id) => !ids.includes(id)),
    [],
  );
  assert.equal(new Set(ids).size, ids.length);
});

test("from disk, the equations and the figures have the bundled fonts, and Copy takes a listing whole", async () => {
  const page = await newPage({ reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto(new URL("../../index.html#code", import.meta.url).href);
  await press(page.locator("#code"), "Copy");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /^# The whole.*import torch\n.*print\(sample.*\n$/s,
  );
  const loaded = () =>
    page.evaluate(() => [...document.fonts].flatMap((font) => (font.status === "loaded" ? font.family : [])));
  await eventually(async () =>
    ["STIX Text", "STIX Math", "STIX Labels"].every(Set.prototype.has, new Set(await loaded())),
  );
});

test("a square root has its sign, which is in no equation's text", async () => {
  const page = await openLesson({ only: "#unzip", each: { paused: "" } }, "#unzip");
  const root = page.locator("#unzip msqrt").first();
  await root.scrollIntoViewIfNeeded();
  await page.evaluate(() => document.fonts.load("1em 'STIX Math'"));
  assert.ok((await root.locator("mn").boundingBox()).x - (await root.boundingBox()).x > 8);
});
