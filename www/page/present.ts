// The lesson as a slide show, at index.html?present. A clicker first answers a slide's question, and then moves on.

import { h } from "../common/dom.js";
import { onLanguage, words } from "../site/language.js";
import { deck, positionOf } from "./deck.js";

/** A slide's text shrinks by this factor at a time until it fits, from the largest share of its usual size to the smallest. */
const [SHRINK, LARGEST, SMALLEST] = [0.96, 1.35, 0.5];

/** Clickers send these, so they turn the page wherever the focus is. */
const PAGING: Record<string, number> = { PageDown: 1, PageUp: -1 };
/** These belong to a slider or a button that has the focus. */
const OTHER_KEYS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

const root = document.documentElement;
const isPresenting = () => new URLSearchParams(location.search).has("present");

/** The page's address with or without `present`. It keeps any language or theme. */
function addressOf(anchor: string, presents: boolean): string {
  const others = location.search.split(/[?&]/).filter((part) => part && !/^present\b/.test(part));
  const search = [...(presents ? ["present"] : []), ...others].join("&");
  return Object.assign(new URL(location.href), { search, hash: anchor }).href;
}

function fit(slide: Element | null): void {
  const text = slide?.querySelector<HTMLElement>(".fitted");
  if (!text) return;
  const overflows = () =>
    text.scrollHeight > text.clientHeight + 1 || text.scrollWidth > text.clientWidth + 1;
  // Beside a figure, the room is the figure's.
  for (let scale = slide?.matches(".with-figure") ? 1 : LARGEST; scale >= SMALLEST; scale *= SHRINK) {
    text.style.fontSize = `${scale}em`;
    if (!overflows()) return;
  }
}

class Show {
  #position = 0;
  #reveal: (() => void) | undefined;
  readonly #screen = h("div", { class: "screen", tabindex: "-1" });
  readonly #counter = h("span", { role: "status" });
  readonly #buttons = {
    leave: h("button", { type: "button", onclick: () => this.leave() }, "✕"),
    back: h("button", { type: "button", onclick: () => this.move(-1) }, "‹"),
    next: h("button", { type: "button", onclick: () => this.move(1) }, "›"),
  };
  readonly node = h(
    "div",
    { id: "slides", role: "main" },
    this.#screen,
    h("nav", {}, this.#buttons.back, this.#counter, this.#buttons.next, this.#buttons.leave),
  );

  /** Shows what the address says: a slide, or the page. */
  follow(): void {
    root.classList.toggle("presenting", isPresenting());
    if (isPresenting()) this.show(positionOf(deck(), location.hash.slice(1)));
    else this.#screen.replaceChildren();
    if (!isPresenting() && document.fullscreenElement === root) void document.exitFullscreen();
  }

  /** Shows a slide as it is before its answer. Past either end, that is the first or the last. */
  show(position: number): void {
    const slides = deck();
    this.#position = Math.min(Math.max(position, 0), slides.length - 1);
    const slide = slides[this.#position];
    if (!slide) return;
    const { node, reveal } = slide.build();
    this.#reveal = reveal;
    this.#screen.replaceChildren(node);
    if (!this.node.contains(document.activeElement)) this.#screen.focus();
    this.#counter.textContent = `${this.#position + 1} / ${slides.length}`;
    for (const name of ["leave", "back", "next"] as const)
      this.#buttons[name].title = this.#buttons[name].ariaLabel = words().slides[name];
    history.replaceState(null, "", addressOf(slide.address, true));
    this.fit();
  }

  fit(): void {
    fit(this.#screen.firstElementChild);
  }

  move(direction: number): void {
    const { classList } = this.#screen.firstElementChild as Element;
    const isRevealed = classList.contains("revealed");
    if (direction < 0) this.show(this.#position - Number(!isRevealed));
    else if (this.#reveal && !isRevealed) {
      classList.add("revealed");
      this.#reveal();
    } else if (this.#position < deck().length - 1) this.show(this.#position + 1);
  }

  /** Goes back to the page, at the step of the present slide. */
  leave(): void {
    const step = deck()[this.#position]?.source.closest("section");
    history.pushState(null, "", addressOf(step?.id ?? "", false));
    this.follow();
    step?.scrollIntoView();
  }

  takeKey(event: KeyboardEvent): void {
    if (!isPresenting() || event.altKey || event.ctrlKey || event.metaKey) return;
    const focused = event.composedPath()[0] as Element;
    const isTaken = focused.matches(
      event.key === " " ? "button, [role=button]" : "input, select, [role=slider]",
    );
    const direction = PAGING[event.key] ?? (isTaken ? undefined : OTHER_KEYS[event.key]);
    if (direction) this.move(direction);
    else if (event.key === "Escape") this.leave();
    else if (!isTaken && ["Home", "End"].includes(event.key)) this.show(event.key === "End" ? Infinity : 0);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Starts the show if the address asks for it. Gives the action of the button that starts it later. */
export function offerSlides(): () => void {
  const show = new Show();
  document.body.append(show.node);
  addEventListener("keydown", (event) => show.takeKey(event), { capture: true });
  addEventListener("popstate", () => show.follow());
  addEventListener("resize", () => show.fit());
  document.fonts.addEventListener("loadingdone", () => show.fit());
  onLanguage(() => show.follow());
  show.follow();
  return () => {
    history.pushState(null, "", addressOf("", true));
    show.follow();
    // A host may forbid it, and an iPhone does not have it. The show then fills the window.
    root.requestFullscreen?.().catch(() => {});
  };
}
