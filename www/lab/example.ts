// The lab's own table, and the example that an empty lab shows.

import { h } from "../common/dom.js";
import { onLanguage } from "../site/language.js";
import type { Sheet } from "../training/files.js";
import type { Result } from "./parts/result.js";
import { firstSetup, type Setup } from "./parts/setup.js";
import { inWorker } from "./parts/worker.js";
import PENGUINS from "./penguins.csv";
import { PredictorResult } from "./predictor/result.js";
import { words } from "./words.js";

const [X, T] = ["bill length (mm)", "bill depth (mm)"];

export const penguins: Sheet = { content: new Blob([PENGUINS]), layout: {}, missing: [] };

/** Two species have bills of 44 mm, one deep and one shallow. So without the species, there are two answers. */
export function withTwoAnswers(setup: Setup): Setup {
  const others = setup.table.columns.filter(({ name }) => name !== X && name !== T);
  const uses = new Map(others.map(({ name }) => [name, "unused" as const]));
  return { ...setup, plan: { t: T, uses }, choice: { x: [X], t: [T] }, example: { question: [[X, "44"]] } };
}

/** Fits the penguins and shows the result after `lab`, until `signal` aborts. */
export async function showExample(lab: HTMLElement, signal: AbortSignal): Promise<void> {
  const heading = h("h2");
  const about = h("p");
  const section = h("section", { id: "example", class: "broad" }, heading, about);
  let result: Result | undefined;
  const write = () => {
    heading.textContent = words().example;
    about.textContent = words().exampleAbout;
    if (!signal.aborted) result?.build?.();
  };
  write();
  onLanguage(write);
  lab.after(section);
  signal.addEventListener("abort", () => {
    section.remove();
    result?.dispose?.();
  });
  const work = { signal, report: () => {}, breathe: async () => {} };
  await MixtureDensity.init();
  const read = await inWorker(work, (channel) => channel.call("readSheet", penguins));
  const show = (fitted: Result) => {
    result = fitted;
    if (!fitted.element.isConnected) section.append(fitted.element);
  };
  show(await PredictorResult.fit(withTwoAnswers(firstSetup("penguins.csv", penguins, read)), work, show));
}
