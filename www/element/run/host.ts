// What the element takes from the page around it: its theme, its language, and whether it is in view.

import { bytesOf } from "../../common/palette.js";
import { ATTRIBUTES } from "../settings/attributes.js";

/** How often a figure on a hidden slide looks whether it is shown. No event says so. */
const POLL = 250;

/** The element's ancestors, through any shadow roots. */
function ancestors(element: Element): Element[] {
  const parent = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return parent?.nodeType === Node.ELEMENT_NODE ? [parent, ...ancestors(parent)] : [];
}

/** It need not be the window whose script made the element. */
export const windowOf = (element: Element): typeof window => element.ownerDocument.defaultView ?? window;

/** Its language tag. */
export function languageOf(element: Element): string {
  const tag = [element, ...ancestors(element)].map((node) => node.getAttribute("lang")).find(Boolean);
  return tag ?? navigator.language;
}

/** Any CSS colour's lightness and opacity, from 0 to 1. */
function measure(color: string): { lightness: number; opacity: number } {
  const parts = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(color);
  const [r = 0, g = 0, b = 0, a = 0] = parts
    ? [...parts.slice(1, 4), 255 * Number(parts[4] ?? 1)].map(Number)
    : bytesOf(color);
  return { lightness: (0.2126 * r + 0.7152 * g + 0.0722 * b) / 255, opacity: a / 255 };
}

/** Hosts switch themes in a hundred ways, so this looks at the result: the colour behind the element. */
export function backdropOf(element: Element): { isDark: boolean; color?: string } {
  for (const node of ancestors(element)) {
    const color = getComputedStyle(node).backgroundColor;
    const { lightness, opacity } = measure(color);
    if (opacity > 0.9) return { isDark: lightness < 0.5, color };
  }
  return { isDark: measure(getComputedStyle(element).color || "black").lightness > 0.5 };
}

export const nextPaint = (): Promise<void> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export async function pageParsed(): Promise<void> {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}

/** An element that is still being parsed does not have its children yet. Once something follows it, it has. */
export async function childrenParsed(element: Element): Promise<void> {
  if (element.nextSibling || !element.parentNode) return;
  let observer: MutationObserver | undefined;
  const followed = new Promise((resolve) => (observer = new MutationObserver(resolve)));
  observer?.observe(element.parentNode, { childList: true });
  await Promise.race([followed, pageParsed()]);
  observer?.disconnect();
}

/** Measuring a part of the page that the browser has skipped would make it lay that out. */
const isSkipped = (element: Element): boolean => element.checkVisibility?.() === false;

/** A quick look, for before the observers have reported. */
export function isInWindow(element: Element): boolean {
  if (isSkipped(element)) return false;
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < windowOf(element).innerHeight && !element.ownerDocument.hidden;
}

/** When the last figure that is out of view was given its turn to start. */
let lastTurn = 0;

/** How long to wait before starting, in milliseconds. Figures in view go first, and the others one by one. */
export function startingDelay(element: Element): number {
  if (isInWindow(element)) return 0;
  const now = performance.now();
  lastTurn = Math.min(Math.max(lastTurn + 60, now + 250), now + 3000);
  return lastTurn - now;
}

export const prefersStill = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export interface HostListener {
  /** The theme, the language, the width or the pixel ratio may have changed. */
  restyle(width?: number): void;
  /** The element's children, which may hold a table, have changed. */
  reload(): void;
  /** An attribute that the element does not know has come or gone. */
  recheck(): void;
  setSeen(isSeen: boolean): void;
  setPrinting(isPrinting: boolean): void;
}

/** Reports changes until `signal` is aborted. `ruler` is as wide as the figure, and as high as its text. */
export function watchHost(
  element: Element,
  ruler: Element,
  listener: HostListener,
  signal: AbortSignal,
): void {
  const [window, document] = [windowOf(element), element.ownerDocument];
  let [isIntersecting, isRestyleDue, frame] = [false, false, 0];
  let timer: ReturnType<typeof setInterval> | undefined;
  const restyle = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      isRestyleDue = isSkipped(element);
      if (!isRestyleDue) listener.restyle();
    });
  };
  const look = () => {
    const isShown = () => element.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) ?? true;
    if (isIntersecting && isRestyleDue) restyle();
    listener.setSeen(isIntersecting && !document.hidden && isShown());
  };

  const intersections = new window.IntersectionObserver((entries) => {
    isIntersecting = entries.at(-1)?.isIntersecting ?? false;
    clearInterval(timer);
    if (isIntersecting) timer = setInterval(look, POLL);
    look();
  });
  const [sizes, mutations] = [
    new window.ResizeObserver(([entry]) => listener.restyle(entry?.contentRect.width)),
    new MutationObserver(restyle),
  ];
  // A note's text is no part of the data.
  const isNote = ({ target }: MutationRecord) =>
    (target instanceof Element ? target : target.parentElement)?.closest('[slot="note"]');
  const children = new MutationObserver((changes) => changes.every(isNote) || listener.reload());
  const strangers = new MutationObserver((changes) => {
    const isNew = ({ attributeName: name, oldValue }: MutationRecord) =>
      !ATTRIBUTES.includes(name ?? "") && element.hasAttribute(name ?? "") === (oldValue === null);
    if (changes.some(isNew)) listener.recheck();
  });
  strangers.observe(element, { attributeOldValue: true });
  children.observe(element, { childList: true, characterData: true, subtree: true });
  intersections.observe(element);
  sizes.observe(ruler);
  mutations.observe(element, { attributeFilter: ["class", "style"] });
  for (const node of ancestors(element)) mutations.observe(node, { attributes: true });

  const on = (target: EventTarget, type: string, handle: (event: Event) => void) =>
    target.addEventListener(type, handle, { signal });
  on(document, "visibilitychange", look);
  on(document, "transitionend", ({ target }) => (target as Node).contains?.(element) && restyle());
  on(matchMedia("(prefers-color-scheme: dark)"), "change", restyle);
  on(window, "resize", restyle);
  on(element, "fullscreenchange", restyle);
  // A late style sheet may have set the theme.
  on(window, "load", () => setTimeout(restyle, POLL));
  on(window, "beforeprint", () => listener.setPrinting(true));
  on(window, "afterprint", () => listener.setPrinting(false));
  signal.addEventListener("abort", () => {
    for (const observer of [intersections, sizes, mutations, children, strangers]) observer.disconnect();
    clearInterval(timer);
    cancelAnimationFrame(frame);
  });
}
