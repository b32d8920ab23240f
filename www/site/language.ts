// A page's language.

import type { Notice } from "../index.js";
import { ENGLISH, explain as explainIn, type Language, type Locale, type Prose } from "../locales/index.js";
import { SITE } from "../locales/site.js";

const listeners: (() => void)[] = [];
let present = ENGLISH;

export const locale = (): Locale => present;
export const language = () => present.tag.split("-")[0] as Language;
export const words = () => SITE[language()];
export const explain = (notice: Notice): string => explainIn(notice, present);

export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

export function setLanguage(next: Locale): void {
  if (next === present) return;
  present = next;
  document.documentElement.lang = next.tag;
  for (const listener of listeners) listener();
}

/** Keeps the page's prose in the present language. */
export function translate(prose: Prose): void {
  const english = new Map<HTMLElement, string>();
  onLanguage(() => {
    const name = language();
    for (const node of document.querySelectorAll<HTMLElement>("[data-text]")) {
      if (!english.has(node)) english.set(node, node.innerHTML);
      // Every version is this project's own markup, never a user's text.
      node.innerHTML =
        (name !== "en" && prose[name][node.dataset.text ?? ""]) || (english.get(node) as string);
    }
    document.title = document.querySelector("h1")?.textContent ?? "";
  });
}
