// The lesson as slides, and on paper.

import assert from "node:assert/strict";
import { checkAccessibility } from "../support/accessibility.mjs";
import {
  descriptionOf,
  eventually,
  openLesson,
  press,
  printing,
  stepOf,
  test,
  until,
} from "../support/browser.mjs";
import { stated } from "../support/lesson.mjs";

const figureOn = (page) => page.locator("#slides mixture-density");
const anchorOf = (page) => new URL(page.url()).hash;

for (const [width, height, locale] of [
  [1920, 1080, "en"],
  [1024, 768, "zh"],
])
  test(`Page Down alone gives the whole lecture at ${width} × ${height} in ${locale}, in large type and with nothing cut off`, async () => {
    const page = await openLesson({ viewport: { width, height }, locale }, "?present");
    const count = Number((await page.locator("#slides nav span").textContent()).split("/")[1]);
    const anchors = new Set();
    for (let number = 1; number <= count; number++) {
      const slide = page.locator(".slide");
      const hasFigure = await figureOn(page).count();
      anchors.add(anchorOf(page));
      if (hasFigure) await until(figureOn(page), "(paused|done)");
      const found = await slide.evaluate((slide) => {
        const size = (node) => node && Number.parseFloat(getComputedStyle(node).fontSize);
        const boxes = [slide, ...slide.querySelectorAll(".fitted, .picture")];
        const figure = slide.querySelector("mixture-density")?.shadowRoot;
        return {
          isCut: boxes.some(
            (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1,
          ),
          text: size(slide.querySelector(".fitted")),
          labels: size(figure?.querySelector(".root")) ?? Infinity,
          complaints: figure?.querySelector(".warnings").textContent ?? "",
        };
      });
      const isLarge = found.text > 0.025 * height && found.labels > 0.022 * height;
      assert.ok(!found.isCut && isLarge && !found.complaints, `${page.url()}: ${JSON.stringify(found)}`);
      if (await slide.locator(".answer").count()) {
        assert.ok(await slide.locator(".answer").isHidden());
        const before = hasFigure && (await descriptionOf(figureOn(page)));
        await page.keyboard.press("PageDown");
        assert.ok(await slide.locator(".answer").isVisible());
        if (hasFigure)
          await eventually(async () => (await descriptionOf(figureOn(page))) !== before, page.url());
      }
      await page.keyboard.press("PageDown");
    }
    const steps = await page
      .locator("section:has(> h2[data-step])")
      .evaluateAll((all) => all.map(({ id }) => id));
    assert.equal(anchors.size, count);
    assert.deepEqual(
      [...steps, "code", "exercises-6"].filter((id) => !anchors.has(`#${id}`)),
      [],
    );
  });

test("a slide opens at its address, waits under its question, and turns on a clicker wherever the focus is", async () => {
  const page = await openLesson({}, "?present&theme=dark#mixture");
  const figure = await until(figureOn(page), "paused");
  assert.equal(await stepOf(figure), 0);
  assert.equal(await page.locator(".slide .equation").count(), 2);
  await checkAccessibility(page);

  await figure.getByRole("slider", { name: "Slice 1" }).press("ArrowRight");
  assert.ok(await page.locator(".answer").isHidden());
  await page.keyboard.press("PageDown");
  assert.equal(await stepOf(await until(figure)), 4000);
  assert.equal(await figure.getAttribute("slices"), null);
  await page.keyboard.press("PageUp");
  assert.equal(await stepOf(await until(figure, "paused")), 0);
  await page.keyboard.press("ArrowLeft");
  assert.equal(anchorOf(page), "#by-hand");
  await page.keyboard.press(" ");
  await until(figure);
  await eventually(async () => (await stated(figure, "Your loss is"))[0] < -1.4);

  await page.keyboard.press("Escape");
  assert.ok(page.url().endsWith("/?theme=dark#by-hand") && (await page.locator("#slides").isHidden()));
  await eventually(async () => Math.abs((await page.locator("#by-hand").boundingBox()).y) < 5);
  assert.ok((await stated(await until(page.locator("#three-gaussians")), "Your loss is"))[0] > -1);
  await page.goBack();
  await page.getByRole("heading", { name: "A mixture has several peaks" }).waitFor();
  await page.keyboard.press("Escape");
  await press(page, "Slides");
  assert.ok(page.url().endsWith("/?present&theme=dark#demo"));
});

test("the handout finishes every figure, opens the derivations, puts the answers last, and leaves the page as it was", async () => {
  const page = await openLesson({ colorScheme: "dark" });
  const tags = () =>
    page.locator("main section mixture-density").evaluateAll((all) => all.map((one) => one.outerHTML));
  const before = await tags();
  await page.evaluate(() => (window.print = () => (window.isAsked = true)));
  await press(page, "Handout");
  await page.getByText(/Finishing figure \d+ of \d+/).waitFor();
  await press(page, "Cancel");
  await eventually(async () => `${await tags()}` === `${before}`);
  assert.equal(await page.evaluate("window.isAsked"), undefined);

  await press(page, "Handout");
  await page.waitForFunction("window.isAsked", null, { timeout: 150_000 });
  await printing(page);
  await page.emulateMedia({ media: "print" });
  const figures = await page.locator("main mixture-density").evaluateAll((all) =>
    all.map((figure) => {
      const part = (selector) => figure.shadowRoot.querySelector(selector);
      const isFinished = figure.status === "done" || figure.hasAttribute("sigma");
      return isFinished && part("canvas").width > 1500 && !part(".dark") && !part(".unfinished p");
    }),
  );
  assert.deepEqual(figures, new Array(before.length + 1).fill(true));
  assert.ok((await stated(page.locator("#three-gaussians"), "Your loss is"))[0] < -1.4);
  const text = await page.locator("body").innerText();
  const [lesson, answers] = text.split(/^Answers$/m);
  assert.ok(
    lesson.includes("because the cross term") && lesson.includes("Problem 6") && !lesson.includes("Handout"),
  );
  for (const words of ["That is luck", "the curvature decides"])
    assert.ok(answers.includes(words) && !lesson.includes(words), words);

  await printing(page, "afterprint");
  await eventually(async () => `${await tags()}` === `${before}`);
  assert.equal(await page.locator("section details[open], #printed-answers").count(), 0);
});

test("the handout does not wait for a sketch with nothing on it", async () => {
  const page = await openLesson({ only: "#playground" });
  await page.evaluate(() => (window.print = () => (window.isAsked = true)));
  await press(page, "Draw instead");
  await press(page, "Handout");
  await eventually(() => page.evaluate("window.isAsked"));
});
