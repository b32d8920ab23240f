// The slides that the lesson's text makes. Each is built anew when it is shown, so its figure starts from the beginning.

import { h } from "../common/dom.js";
import { type Attributes, attributesOf, setAttributes } from "../element/settings/attributes.js";
import { follow, readCue, undoing, WRITTEN } from "./cues.js";

export interface Slide {
  /** Its anchor: that of its step, with a number from the step's second slide on. */
  address: string;
  /** The part of the page that it is made from. */
  source: Element;
  /** `reveal` answers its question, if it asks one. */
  build(): { node: HTMLElement; reveal?(): void };
}

/** The parts of the page that each make a slide, if they are no part of an exercise. */
const SOURCES = "main :is(.predict, section details, .card, .listing, .worked-problem)";
/** The id of a slide's figure. The page's own figure keeps its id. */
const FIGURE = "slide-figure";

const precedes = (one: Element, other: Element) =>
  Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
const stepOf = (node: Element) => node.closest("section, main") as Element;
const foldOf = (node: Element) => node.closest("details") ?? stepOf(node);

/** A copy that has no ids, and whose phrases point at the slide's own figure. */
function copy(node: Element): HTMLElement {
  const clone = node.cloneNode(true) as HTMLElement;
  for (const part of [clone, ...clone.querySelectorAll("*")]) {
    for (const name of ["id", "data-text"]) part.removeAttribute(name);
    if (part.hasAttribute("for")) part.setAttribute("for", FIGURE);
  }
  return clone;
}

function frame(source: Element, kind: string, ...children: Element[]): HTMLElement {
  const title = source.closest("section")?.firstElementChild ?? (document.querySelector("h1") as Element);
  const subtitle = source.closest("details")?.querySelector("summary") ?? source.querySelector(":scope > h3");
  const step = source.closest<HTMLElement>("main > section")?.querySelector("h2")?.dataset.step;
  const heading = h("h2", { "data-step": step }, ...copy(subtitle ?? title).childNodes);
  return h("div", { class: `slide ${kind}` }, heading, ...children);
}

/** The equations of a step go with the next figure, and those after its last figure go with that one. */
function equationsOf(figure: Element): Element[] {
  const isBeside = (node: Element) => foldOf(node) === foldOf(figure);
  const figures = [...WRITTEN.keys()].filter(isBeside);
  const ownerOf = (equation: Element) => figures.find((each) => precedes(equation, each)) ?? figures.at(-1);
  const equations = [...stepOf(figure).querySelectorAll(".equation")].filter(isBeside);
  return equations.filter((equation) => ownerOf(equation) === figure);
}

/** A question about the next figure, which waits until the answer is revealed. */
function prediction(box: HTMLElement): ReturnType<Slide["build"]> {
  const original = [...WRITTEN.keys()].find((figure) => precedes(box, figure)) as HTMLElement;
  const own: Attributes = { ...WRITTEN.get(original), id: FIGURE };
  if (own.controls !== "none") own.controls = "playback";
  const before = readCue(box.dataset.before);
  const figure = document.createElement("mixture-density") as HTMLElement;
  setAttributes(figure, { ...own, ...before });
  const [question, ...rest] = [...box.children].map(copy);
  const equations = h("div", { class: "equations" }, ...equationsOf(original).map(copy));
  const talk = h("div", { class: "talk" }, h("div", { class: "question" }, question), answerOf(rest));
  const words = h("div", { class: "words fitted" }, equations.hasChildNodes() && equations, talk);
  // The answer is about the figure as it was written, so whatever the class has tried meanwhile is undone too.
  const reveal = () =>
    void follow(figure, { ...undoing(attributesOf(figure), own), ...readCue(box.dataset.after) });
  return {
    node: frame(
      box,
      `with-figure ${own.figure === "throw" ? "low" : "tall"}`,
      words,
      h("div", { class: "picture" }, figure),
    ),
    reveal,
  };
}

const answerOf = (parts: Element[]) => h("div", { class: "answer" }, ...parts);

/** What a box holds besides its title. */
const bodyOf = (box: Element) =>
  [...box.children].filter((part) => !part.matches("h3, summary, details, button")).map(copy);

/** A listing in the pieces between its empty lines, so that a column never ends inside a function. */
function paragraphsOf(listing: Element): Element[] {
  const pieces = listing.querySelector("code")?.innerHTML.split("\n\n") ?? [];
  // This is the lesson's own markup, never a user's text.
  return [
    h("div", { translate: "no" }, ...pieces.map((innerHTML) => Object.assign(h("pre"), { innerHTML }))),
  ];
}

function build(source: HTMLElement): ReturnType<Slide["build"]> {
  if (source.matches(".predict")) return prediction(source);
  const answer = source.matches(".worked-problem") ? source.querySelector("details") : null;
  const text = (kind: string, ...parts: Element[]) =>
    frame(source, kind, h("div", { class: "fitted" }, ...parts));
  if (source.matches(".listing")) return { node: text("code", ...paragraphsOf(source)) };
  if (!answer) return { node: text("text", ...bodyOf(source)) };
  const question = h("div", { class: "question" }, ...bodyOf(source));
  return { node: text("problem-slide", question, answerOf(bodyOf(answer))), reveal() {} };
}

/** A fold-out is a slide if it is a derivation, and a listing if it is the lesson's own. */
function isSlide(source: Element): boolean {
  if (source.parentElement?.closest(".exercise, .worked-problem")) return false;
  if (source.matches("details")) return Boolean(source.querySelector(".equation"));
  return !source.matches(".listing") || Boolean(source.closest(".columns"));
}

/** The slides in the page's present language. */
export function deck(): Slide[] {
  const counts = new Map<string, number>();
  return [...document.querySelectorAll<HTMLElement>(SOURCES)].filter(isSlide).map((source) => {
    const step = stepOf(source).id || "demo";
    const count = (counts.get(step) ?? 0) + 1;
    counts.set(step, count);
    return { address: count > 1 ? `${step}-${count}` : step, source, build: () => build(source) };
  });
}

/** The position of the slide with this address or else, for any other anchor, of the first slide from there on. */
export function positionOf(slides: Slide[], anchor: string): number {
  const exact = slides.findIndex(({ address }) => address === anchor);
  const target = document.getElementById(anchor);
  if (exact >= 0 || !target) return Math.max(exact, 0);
  // A figure's question comes before it.
  const from = target.matches("mixture-density") ? stepOf(target) : target;
  const next = slides.findIndex(({ source }) => precedes(from, source));
  return next < 0 ? slides.length - 1 : next;
}
