// A text and its figure answer each other, through `highlight` and <mixture-density-link>.

import assert from "node:assert/strict";
import {
  drawn,
  eventually,
  finish,
  openHost,
  openLesson,
  pixelsOf,
  press,
  test,
  until,
} from "../support/browser.mjs";
import { centerOf, handle, PHONE, set } from "../support/lesson.mjs";

const FIGURE =
  '<mixture-density id="fit" pace="instant" epochs="60" controls="full" link-base="./"></mixture-density>';
const link = (attributes, text = "phrase") =>
  `<mixture-density-link ${attributes}>${text}</mixture-density-link> `;

async function open(links, options) {
  const page = await openHost(`<p>${links}</p>${FIGURE}`, options);
  return [await until(page.locator("#fit")), page.locator("mixture-density-link"), page];
}

const highlights = (figure, value) =>
  eventually(async () => (await figure.getAttribute("highlight")) === value, `the highlight is ${value}`);

test("a highlight dims the rest and trains nothing, and links and embed code leave it out", async () => {
  const [figure] = await open("");
  await figure.evaluate((element) => element.addEventListener("progress", () => (window.hasTrained = true)));
  const pictures = [await pixelsOf(figure)];
  for (const highlight of [1, 2, "points", "mixing"])
    pictures.push(await pixelsOf(await set(figure, { highlight })));
  assert.equal(new Set(pictures).size, 5);
  assert.equal(await figure.evaluate(() => window.hasTrained), undefined);
  await press(figure, "More");
  for (const name of ["Link", "Embed code"]) {
    await press(figure, name);
    assert.doesNotMatch(await figure.getByRole("textbox").inputValue(), /highlight/);
  }
  await set(figure, { highlight: "pionts" }, "error");
  assert.match(await figure.locator(".error").textContent(), /highlight is "pionts".*points/);
});

test("a link's highlight holds under the pointer or the focus, and then the figure's own comes back", async () => {
  const [figure, links, page] = await open(
    link('for="fit" highlight="2"') + link('for="fit" highlight="points"'),
  );
  await set(figure, { highlight: 3 });
  await links.first().hover();
  await highlights(figure, "2");
  await page.mouse.move(0, 0);
  await highlights(figure, "3");
  for (const value of ["2", "points", "3"]) {
    await page.keyboard.press("Tab");
    await highlights(figure, value);
  }
  await links.first().hover();
  await highlights(figure, "2");
  await links.first().evaluate((one) => one.parentNode.remove());
  await highlights(figure, "3");
});

test("a link sets its attributes each time that it is pressed, by finger, Enter or Space", async () => {
  const [figure, links] = await open(link('for="fit" slices="0.35" components="2" class="own"'), PHONE);
  for (const act of [() => links.tap(), () => links.press("Enter"), () => links.press("Space")]) {
    await set(figure, { slices: [0.7], components: 4 });
    await act();
    await eventually(() =>
      figure.evaluate(({ slices, model }) => slices[0] === 0.35 && model?.options.components === 2),
    );
  }
  assert.equal(await figure.getAttribute("class"), null);
});

test("pointing at a Gaussian lights its term of the equation, and no other", async () => {
  const page = await openLesson({ only: "#by-hand" }, "#by-hand");
  const figure = await until(page.locator("#three-gaussians"));
  await figure.scrollIntoViewIfNeeded();
  await drawn(figure);
  const lit = () =>
    page.locator("#by-hand [lit]").evaluateAll((all) => all.map((one) => one.getAttribute("highlight")));
  for (const number of ["1", "3"]) {
    const { x, y } = await centerOf(handle(figure, `Peak of Gaussian ${number}`));
    await page.mouse.move(x + 6, y);
    await eventually(async () => (await lit()).join() === number);
  }
  await page.mouse.move(0, 0);
  await eventually(async () => (await lit()).length === 0);
});

test("a missing figure or a bad value is named beside the phrase, and the figure is left alone", async () => {
  const faults = {
    'for="fti" highlight="1"': /“fti”/,
    'for="&lt;b>"': /“<b>”/,
    'for="fit" highlight="0"': /highlight is "0".*number from 1/,
    'for="fit" highlight="dots"': /highlight is "dots".*points/,
    'for="fit" slices="left"': /slices is "left"/,
    'for="fit" components="0"': /components is "0"/,
    'for="fit" slcies="0.3"': /slcies.*slices/,
  };
  const [figure, links, page] = await open(
    Object.keys(faults)
      .map((attributes) => link(attributes))
      .join(""),
  );
  const before = await figure.evaluate((element) => element.outerHTML);
  for (const [n, message] of Object.values(faults).entries()) {
    assert.match(await eventually(() => links.nth(n).getByRole("alert").textContent()), message);
    await links.nth(n).getByRole("button").click();
  }
  assert.equal(await figure.evaluate((element) => element.outerHTML), before);

  // A framework may add the figure after its links.
  await page.evaluate(
    (tag) => document.body.insertAdjacentHTML("beforeend", tag),
    FIGURE.replace("fit", "fti"),
  );
  await eventually(async () => (await links.first().locator("[role=alert]").textContent()) === "");
  await links.first().hover();
  await highlights(page.locator("#fti"), "1");
});

for (const locale of ["en-GB", "zh-CN"])
  test(`in ${locale}, no link of the lesson has a fault`, async () => {
    const page = await openLesson({ locale });
    await until(page.locator("#demo"));
    const messages = await page.locator("mixture-density-link [role=alert]").allTextContents();
    assert.ok(messages.length > 30);
    assert.deepEqual(messages.filter(Boolean), []);
  });

test("each part that the lesson highlights is in its figure", async () => {
  const page = await openLesson({ each: { epochs: 5 } });
  const parts = await page
    .locator("mixture-density-link[highlight]")
    .evaluateAll((all) => all.map((one) => [one.getAttribute("for"), one.getAttribute("highlight")]));
  for (const [id, highlight] of parts) {
    const figure = await finish(page.locator(`#${id}`));
    const picture = async (highlight) => pixelsOf(await set(figure, { highlight }));
    assert.ok((await picture(null)) !== (await picture(highlight)), `${highlight} in #${id}`);
  }
});
