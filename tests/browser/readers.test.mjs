// The page and the element follow the reader's own settings.

import assert from "node:assert/strict";
import { checkAccessibility } from "../support/accessibility.mjs";
import { drawn, eventually, openHost, openLesson, test, until } from "../support/browser.mjs";
import { centerOf, PHONE, swipe } from "../support/lesson.mjs";

const STILL = { reducedMotion: "reduce" };

for (const name of ["fork", "pen", "sketch"])
  test(`a finger scrolls past the ${name} and leaves it as it was, and draws on it after a tap`, async () => {
    const tag = `<mixture-density figure="${name}" epochs="2"></mixture-density>`;
    const page = await openHost(
      `<meta name="viewport" content="width=device-width">${tag}<p style="height: 300vh">`,
      { ...PHONE, ...STILL },
    );
    const figure = await until(page.locator("mixture-density"), "(done|paused)");
    const attributes = () => figure.evaluate((element) => element.getAttributeNames());
    const before = await attributes();
    // The middle of the fork is its obstacle.
    const middle = await centerOf(figure.locator(".pad"));
    const aside = { ...middle, x: 70 };
    for (const start of [middle, aside]) {
      await swipe(page, start, 4, -60);
      await eventually(() => page.evaluate("scrollY > 20"));
      await eventually(async () => {
        await page.evaluate("scrollTo(0, 0)");
        await drawn(figure);
        return page.evaluate("scrollY === 0");
      });
    }
    await page.touchscreen.tap(aside.x, aside.y);
    assert.deepEqual(await attributes(), before);
    await swipe(page, aside, 0, -40);
    assert.ok((await attributes()).includes("strokes") && (await page.evaluate("scrollY === 0")));
    await figure.locator(".engaged").waitFor({ state: "detached" });
  });

test("at a font size of 24 px the text and the figures are half as large again, whatever the host's root has", async () => {
  const enlarge = async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Page.setFontSizes", { fontSizes: { standard: 24 } });
  };
  const sizeOf = (node) =>
    node.first().evaluate((node) => Number.parseFloat(getComputedStyle(node).fontSize));
  const host = await openHost("<style>html { font-size: 10px }</style><mixture-density paused>", {
    before: enlarge,
  });
  await until(host.locator("mixture-density"), "paused");
  assert.equal(await sizeOf(host.locator(".root")), 19.5);

  const page = await openLesson({ viewport: { width: 360, height: 740 }, each: { paused: "" } });
  const sizes = () =>
    Promise.all(
      ["#throw p:visible", "h2", "figcaption", "#switches button"].map((one) => sizeOf(page.locator(one))),
    );
  await page.locator("#reading.opened").waitFor();
  const usual = await sizes();
  await enlarge(page);
  await page.reload();
  await page.locator("#reading.opened").waitFor();
  assert.deepEqual(
    (await sizes()).map((size, i) => (size / usual[i]).toFixed(2)),
    usual.map(() => "1.50"),
  );
  await until(page.locator("#demo"), "paused");
  assert.ok((await page.locator("#demo .timeline").boundingBox()).width > 60);
  await checkAccessibility(page);
});

test("under forced colours the labels and the timeline stand out, against the figure's own theme and colours", async () => {
  for (const [colorScheme, theme, ink, paper] of [
    ["dark", "light", "#ffffff", "#000000"],
    ["light", "dark", "#000000", "#ffffff"],
  ]) {
    const tag = `<mixture-density paused theme="${theme}" style="--mdn-ink: ${paper}">`;
    const page = await openHost(tag, { colorScheme, forcedColors: "active" });
    const figure = await until(page.locator("mixture-density"), "paused");
    const svg = await figure.evaluate((element) => element.toSVG());
    assert.match(svg, RegExp(`<rect [^>]*fill="${paper}".*fill="${ink}">Loss<`, "s"));
    const track = await figure
      .locator(".timeline")
      .evaluate((input) => getComputedStyle(input).backgroundImage);
    assert.match(track, /gradient/);
  }
});

test("in a right-to-left page a formula with Hebrew names keeps its order, and a note runs from the right", async () => {
  const page =
    await openHost(`<div dir="rtl"><mixture-density paused x-names="קלט" t-names="יעד" slices="0.26">
    <span slot="note" data-x="0.3" data-t="0.4">כאן הפער!</span></mixture-density></div>`);
  const figure = await until(page.locator("mixture-density"), "paused");
  const [title, note] = await figure.evaluate((element) => {
    const lefts = (node, letters) =>
      [...letters].map((letter) => {
        const [range, at] = [new Range(), node.textContent.indexOf(letter)];
        range.setStart(node.firstChild, at);
        range.setEnd(node.firstChild, at + 1);
        return range.getBoundingClientRect().left;
      });
    element.insertAdjacentHTML("afterend", element.toSVG());
    const title = [...document.querySelectorAll("text")].find(({ textContent }) =>
      textContent.startsWith("p("),
    );
    return [lefts(title, "pי|ק=6"), lefts(element.firstElementChild, "!הכ")];
  });
  for (const lefts of [title, note])
    assert.deepEqual(
      lefts,
      lefts.toSorted((a, b) => a - b),
    );
});

test("a browser that translates the page leaves its equations, its code and the figures' formulas alone", async () => {
  const page = await openLesson({ only: "#loss", each: { paused: "" } });
  await page.locator("#responsibility").scrollIntoViewIfNeeded();
  await page.locator("#responsibility math").first().waitFor();
  const parts = page.locator("math, code, #formula");
  assert.ok((await parts.count()) > 100);
  assert.deepEqual(
    await parts.evaluateAll((all) => all.filter((part) => !part.closest("[translate=no]"))),
    [],
  );
});
