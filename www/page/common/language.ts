// The page's language. Its English prose is index.html itself.

import type { Notice } from "../../index.js";
import { ENGLISH, explain as explainIn, type Locale } from "../../locales/index.js";

const listeners: (() => void)[] = [];
const english = new Map<HTMLElement, string>();
let present = ENGLISH;

export const locale = (): Locale => present;
export const words = (): Locale["page"] => present.page;
export const explain = (notice: Notice): string => explainIn(notice, present);

export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

export function setLanguage(next: Locale): void {
  if (next === present) return;
  present = next;
  document.documentElement.lang = next.tag;
  for (const node of document.querySelectorAll<HTMLElement>("[data-text]")) {
    if (!english.has(node)) english.set(node, node.innerHTML);
    // Every version is this project's own markup, never a user's text.
    node.innerHTML = next.lesson[node.dataset.text ?? ""] ?? (english.get(node) as string);
  }
  document.title = document.querySelector("h1")?.textContent ?? "";
  for (const listener of listeners) listener();
}
