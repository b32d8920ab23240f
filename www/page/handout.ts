// The lesson on paper: its derivations are open, and its answers come last. The Handout button first finishes every figure.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import { attributesOf, setAttributes } from "../element/settings/attributes.js";
import type { MixtureDensityElement } from "../index.js";
import { words } from "../site/language.js";
import { follow, readCue, undoing, WRITTEN } from "./cues.js";

/** How often a figure is asked whether it has finished, in milliseconds. */
const POLL = 50;

const QUESTIONS = "main :is(.exercise, .worked-problem)";

/** Each question's title and answer, in the order of the page. */
function answers(): HTMLElement {
  const answer = (question: Element) => {
    const parts = question.querySelectorAll(":scope > h3, details > :not(summary)");
    return h("div", { class: "worked-problem" }, ...[...parts].map((part) => part.cloneNode(true)));
  };
  const all = [...document.querySelectorAll(QUESTIONS)].map(answer);
  return h("div", { id: "printed-answers" }, h("h2", {}, words().handout.answers), ...all);
}

/** Lays the page out for paper, before the figures measure themselves. Gives the way back. */
function arrange(): () => void {
  const folded = [...document.querySelectorAll("main section details:not([open])")];
  const last = answers();
  const set = (isOn: boolean) => {
    document.documentElement.classList.toggle("on-paper", isOn);
    for (const details of folded) details.toggleAttribute("open", isOn);
  };
  document.body.append(last);
  set(true);
  return () => {
    last.remove();
    set(false);
  };
}

/** Runs a figure to its end, wherever it is on the page. One that is held at a σ stays there, and an empty sketch has no run. */
async function finish(figure: MixtureDensityElement, signal: AbortSignal): Promise<void> {
  const pace = figure.getAttribute("pace") ?? undefined;
  const waitWhile = async (...statuses: string[]) => {
    while (statuses.includes(figure.status) && !signal.aborted)
      await new Promise((resolve) => setTimeout(resolve, POLL));
  };
  await waitWhile("loading");
  if (!figure.data || figure.hasAttribute("sigma") || ["done", "error"].includes(figure.status)) return;
  const wasPaused = figure.hasAttribute("paused");
  figure.pace = "instant";
  figure.play();
  await waitWhile("loading", "training", "paused");
  setAttributes(figure, { pace });
  // Setting this ends the request to play, after which the figure again runs only while it is seen.
  if (signal.aborted) figure.paused = wasPaused;
}

/** A figure that waits for the reader's hand has a cue for paper, unless the reader has set it. Gives the way back. */
async function pose(figure: HTMLElement): Promise<() => void> {
  const own = attributesOf(figure);
  const cue = figure.dataset.handout;
  if (!cue || JSON.stringify(own) !== JSON.stringify(WRITTEN.get(figure))) return () => {};
  figure.scrollIntoView();
  await follow(figure, readCue(cue));
  return () => setAttributes(figure, undoing({ ...own, ...attributesOf(figure) }, own));
}

async function printHandout(): Promise<void> {
  const figures = [...document.querySelectorAll<MixtureDensityElement>("main mixture-density")];
  const work = new AbortController();
  const { progress, cancel } = words().handout;
  const bar = h("progress", { max: `${figures.length}`, value: "0" });
  const count = h("span", {});
  const button = h("button", { type: "button", onclick: () => dialog.close() }, cancel);
  const onclose = () => {
    work.abort();
    dialog.remove();
  };
  const dialog: HTMLDialogElement = h(
    "dialog",
    { id: "handout", onclose },
    h("label", {}, count, bar),
    button,
  );
  document.body.appendChild(dialog).showModal();
  const top = scrollY;
  const ways: (() => void)[] = [];
  const goBack = () => {
    for (const way of ways) way();
    scrollTo({ top });
  };
  for (const [done, figure] of figures.entries()) {
    bar.value = done;
    count.textContent = format(progress, { number: done + 1, count: figures.length });
    await customElements.whenDefined("mixture-density");
    ways.push(await pose(figure));
    await finish(figure, work.signal);
    if (work.signal.aborted) return goBack();
  }
  dialog.close();
  addEventListener("afterprint", () => setTimeout(goBack), { once: true });
  print();
}

/** Arranges the page whenever it is printed. Gives the action of the Handout button. */
export function offerHandout(): () => void {
  let restore: (() => void) | undefined;
  addEventListener("beforeprint", () => (restore ??= arrange()));
  addEventListener("afterprint", () => {
    restore?.();
    restore = undefined;
  });
  return () => void printHandout();
}
