// How a figure looks in the page around it: its styles, theme, language and size.

import { h } from "../../common/dom.js";
import { ENGLISH, localeOf } from "../../locales/index.js";
import { backdropOf, languageOf, windowOf } from "../run/host.js";

/** The size of text that the figures are laid out for, in pixels. */
const FONT_SIZE = 13;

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
  /** As wide as the figure and as high as its text, but it takes no room. */
  readonly ruler = h("div", { class: "ruler" });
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
    const isOwn = theme === "light" || theme === "dark";
    const { isDark, color } = this.isPrinting
      ? { isDark: false, color: undefined }
      : isOwn
        ? { isDark: theme === "dark", color: undefined }
        : backdropOf(this.host);
    this.root.classList.toggle("dark", isDark);
    this.root.classList.toggle("card", isOwn);
    this.root.style.setProperty("--backdrop", color ?? "");
    this.locale = localeOf(languageOf(this.host));
    // Setting it, even to what it is, makes the browser work out every style inside again.
    if (this.root.lang !== this.locale.tag) this.root.lang = this.locale.tag;
    // A figure that is not displayed has no width, and keeps the one it had.
    this.zoom = Number.parseFloat(getComputedStyle(this.root).fontSize) / FONT_SIZE || 1;
    this.width = Math.max(Math.round(width / this.zoom) || this.width || 720, 240);
  }
}
