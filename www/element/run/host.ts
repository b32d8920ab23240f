// What the element takes from the page around it: its theme, its language, and whether it is in view.

import { bytesOf } from "../../common/palette.js";
import { ATTRIBUTES } from "../settings/attributes.js";

/** How often a figure on a hidden slide looks whether it is shown. No event says so. */
const POLL = 250;

/** A figure is near once it is this share of the window away from it. A reader who scrolls then finds it drawn. */
const NEAR = "50%";

/** A background with more opacity than this hides whatever is behind it. */
const OPAQUE = 0.9;

/** Where a figure is for the reader. One that is far draws nothing, and has no canvas to speak of. */
export type Presence = "seen" | "near" | "far";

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

export const isDark = (color: string): boolean => measure(color).lightness < 0.5;

/** Hosts switch themes in a hundred ways, so this looks at the result: the colour behind the element. */
export function backdropOf(element: Element): { isDark: boolean; color?: string } {
  for (const node of ancestors(element)) {
    const color = getComputedStyle(node).backgroundColor;
    if (measure(color).opacity > OPAQUE) return { isDark: isDark(color), color };
  }
  return { isDark: !isDark(getComputedStyle(element).color || "black") };
}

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
export const isSkipped = (element: Element): boolean => element.checkVisibility?.() === false;

/** A figure that is out of view starts this long after the one before it, and within these waits, in milliseconds. */
const TURNS = { apart: 60, shortest: 250, longest: 3000 };

/** When the last figure that is out of view was given its turn to start. */
let lastTurn = 0;

/** How long a figure that is out of view waits, in milliseconds. Such figures load their data one by one. */
export function startingDelay(): number {
  const now = performance.now();
  lastTurn = Math.min(Math.max(lastTurn + TURNS.apart, now + TURNS.shortest), now + TURNS.longest);
  return lastTurn - now;
}

export const prefersStill = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const hasForcedColors = (): boolean => matchMedia("(forced-colors: active)").matches;

export interface HostListener {
  /** The theme, the language, the width or the pixel ratio may have changed. */
  restyle(width?: number): void;
  /** The element's children, which may hold a table, have changed. */
  reload(): void;
  /** An attribute that the element does not know has come or gone. */
  recheck(): void;
  setPresence(presence: Presence): void;
  setPrinting(isPrinting: boolean): void;
}

/** Reports changes until `signal` is aborted. `ruler` is as wide as the figure, and as high as its text. */
export function watchHost(
  element: Element,
  ruler: Element,
  listener: HostListener,
  signal: AbortSignal,
): void {
  const window = windowOf(element);
  const document = element.ownerDocument;
  let isInWindow = false;
  let isNear = false;
  let isTabbing = false;
  let isRestyleDue = false;
  let frame = 0;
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
    if ((isNear || isInWindow) && isRestyleDue) restyle();
    const isSeen = isInWindow && !document.hidden && isShown();
    listener.setPresence(isSeen ? "seen" : isNear || isInWindow || isTabbing ? "near" : "far");
  };

  const intersections = new window.IntersectionObserver((entries) => {
    isInWindow = entries.at(-1)?.isIntersecting ?? false;
    clearInterval(timer);
    if (isInWindow) timer = setInterval(look, POLL);
    look();
  });
  // The second margin is for a box that scrolls within the page, as a notebook's does.
  const margins = { rootMargin: NEAR, scrollMargin: NEAR };
  const approaches = new window.IntersectionObserver((entries) => {
    isNear = entries.at(-1)?.isIntersecting ?? false;
    look();
  }, margins);
  const sizes = new window.ResizeObserver(([entry]) => listener.restyle(entry?.contentRect.width));
  const mutations = new MutationObserver(restyle);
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
  // The figure takes its height at the start of the first frame, before the page around it is laid out.
  restyle();
  intersections.observe(element);
  approaches.observe(element);
  sizes.observe(ruler);
  mutations.observe(element, { attributeFilter: ["class", "style"] });
  for (const node of ancestors(element)) mutations.observe(node, { attributes: true });

  const on = (target: EventTarget, type: string, handle: (event: Event) => void) =>
    target.addEventListener(type, handle, { signal });
  on(document, "visibilitychange", look);
  // The focus can jump to any figure, and one has its handles only once it has been drawn.
  on(document, "keydown", (event) => {
    isTabbing ||= (event as KeyboardEvent).key === "Tab";
    if (isTabbing) look();
  });
  on(document, "transitionend", ({ target }) => (target as Node).contains?.(element) && restyle());
  on(matchMedia("(prefers-color-scheme: dark)"), "change", restyle);
  on(matchMedia("(forced-colors: active)"), "change", restyle);
  on(window, "resize", restyle);
  on(element, "fullscreenchange", restyle);
  on(document.fonts, "loadingdone", restyle);
  // A late style sheet may have set the theme.
  on(window, "load", () => setTimeout(restyle, POLL));
  on(window, "beforeprint", () => listener.setPrinting(true));
  on(window, "afterprint", () => listener.setPrinting(false));
  signal.addEventListener("abort", () => {
    for (const observer of [intersections, approaches, sizes, mutations, children, strangers])
      observer.disconnect();
    clearInterval(timer);
    cancelAnimationFrame(frame);
  });
}
