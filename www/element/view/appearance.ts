// How a figure looks in the page around it: its styles, theme, language and size.

import { h } from "../../common/dom.js";
import { paletteOf } from "../../common/palette.js";
import { ENGLISH, localeOf } from "../../locales/index.js";
import { backdropOf, hasForcedColors, isDark, languageOf, windowOf } from "../run/host.js";

/** The size of text that the figures are laid out for, in pixels. */
const FONT_SIZE = 13;

/** The text of an A4 or a Letter page is about this wide. A wider layout would shrink, and its labels with it. */
const PAPER = 680;

/** The width of a figure that has never been displayed, and the least that any is laid out for. */
const [UNMEASURED, NARROWEST] = [720, 240];

/** A style sheet belongs to one document, and an element can be moved to another. */
const sheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** Gives an element's shadow root these styles. Unlike a style element, that is allowed under a strict Content Security Policy. */
export function adopt(host: HTMLElement, styles: string): void {
  const { ownerDocument, shadowRoot } = host;
  const known = sheets.get(ownerDocument) ?? new Map<string, CSSStyleSheet>();
  const sheet = known.get(styles) ?? new (windowOf(host).CSSStyleSheet)();
  if (!known.has(styles)) sheet.replaceSync(styles);
  sheets.set(ownerDocument, known.set(styles, sheet));
  if (ownerDocument.defaultView) (shadowRoot as ShadowRoot).adoptedStyleSheets = [sheet];
}

export class Appearance {
  /** As wide as the figure and as high as its text, but it takes no room. Its child has the reader's own size of text. */
  readonly ruler = h("div", { class: "ruler" }, h("div"));
  /** Paper is light, whatever the page is. */
  isPrinting = false;
  locale = ENGLISH;
  /** In units of which the text is 13 high, and 0 until it is measured. The canvas is stretched to the width on the page. */
  width = 0;
  zoom = 1;

  constructor(
    readonly host: HTMLElement,
    readonly root: HTMLElement,
  ) {}

  get theme(): "dark" | "light" {
    return this.root.classList.contains("dark") ? "dark" : "light";
  }

  /** Takes the theme, the language and the width from the page. */
  followHost(theme = "auto", width = this.ruler.clientWidth): void {
    this.#takeColors(theme);
    this.locale = localeOf(languageOf(this.host));
    // Setting it, even to what it is, makes the browser work out every style inside again.
    if (this.root.lang !== this.locale.tag) this.root.lang = this.locale.tag;
    this.root.style.setProperty("--medium", getComputedStyle(this.ruler.firstChild as Element).fontSize);
    // A figure that is not displayed has no width, and keeps the one it had.
    this.zoom = Number.parseFloat(getComputedStyle(this.root).fontSize) / FONT_SIZE || 1;
    this.width = Math.max(Math.round(width / this.zoom) || this.width || UNMEASURED, NARROWEST);
    if (this.isPrinting) this.width = Math.min(this.width, PAPER);
  }

  #takeColors(theme: string): void {
    const { classList, style } = this.root;
    const isForced = hasForcedColors();
    const isOwn = !isForced && (theme === "light" || theme === "dark");
    const backdrop = isOwn ? { isDark: theme === "dark", color: undefined } : backdropOf(this.host);
    classList.toggle("dark", backdrop.isDark && !this.isPrinting);
    classList.toggle("card", isOwn);
    style.setProperty("--backdrop", (!this.isPrinting && backdrop.color) || "");
    // An author's colours for a dark page would vanish on paper, or blacken it.
    classList.toggle("plain", isForced);
    if (!this.isPrinting) return;
    const { ink, paper } = paletteOf(this.root);
    if (backdrop.isDark || isDark(paper) || !isDark(ink)) classList.add("plain");
  }
}
