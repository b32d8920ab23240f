// The lesson's figures, and the numbers that they state.

import { descriptionOf, finish, numbersAfter, openLesson } from "./browser.mjs";

/** The finished figure of the section with this id, and its page. Any others wait until a test finishes them. */
export async function step(id, options) {
  const page = await openLesson({ only: `#${id}`, ...options, each: { paused: "" } });
  return [await finish(page.locator(`#${id} mixture-density`).first()), page];
}

export const stated = async (figure, words) => numbersAfter(await descriptionOf(figure), words);
