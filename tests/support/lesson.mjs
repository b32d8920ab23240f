// The lesson's figures, the numbers that they state, and those that its text says.

import { descriptionOf, drawn, finish, numbersAfter, openLesson, until } from "./browser.mjs";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** The first so many seeds. */
export const seeds = (count) => Array.from({ length: count }, (_, n) => n + 1);

/** The finished figure of the section with this id, and its page. Any others wait until a test finishes them. */
export async function step(id, options) {
  const page = await openLesson({ only: `#${id}`, ...options, each: { paused: "" } });
  return [await finish(page.locator(`#${id} mixture-density`).first()), page];
}

export const stated = async (figure, words) => numbersAfter(await descriptionOf(figure), words);

/** The numbers that follow some words in the text of a section, so that a test checks the text as it stands. */
export const said = async (page, id, words) =>
  numbersAfter((await page.locator(`#${id}`).textContent()).replace(/\s+/g, " "), words);

export const handle = (figure, name) => figure.getByRole("slider", { name });

export async function set(figure, properties, status) {
  await figure.evaluate((element, properties) => void Object.assign(element, properties), properties);
  return until(figure, status);
}

/** Presses the linked phrase with these words, and waits for its figure. */
export async function follow(figure, words, status) {
  const link = `mixture-density-link[for="${await figure.getAttribute("id")}"]`;
  await figure.page().locator(link, { hasText: words }).first().click();
  await drawn(figure);
  return until(figure, status);
}

export async function centerOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A finger that moves from a point by this much. */
export async function swipe(page, { x, y }, across, down) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (let i = 1; i <= 10; i++)
    await touch("touchMove", { x: x + (across * i) / 10, y: y + (down * i) / 10 });
  await touch("touchEnd");
}
