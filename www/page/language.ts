// The page's language. Its English prose is index.html itself.

import { CHINESE_NOTICES } from "../element/notices-zh.js";
import { translate } from "../element/strings.js";
import type { Notice } from "../index.js";
import { CHINESE_LESSON } from "./lesson-zh.js";
import { CHINESE_WORDS, ENGLISH_WORDS, type Words } from "./words.js";

const listeners: (() => void)[] = [];
const english = new Map<HTMLElement, string>();

export const isChinese = (): boolean => document.documentElement.lang.startsWith("zh");
export const words = (): Words => (isChinese() ? CHINESE_WORDS : ENGLISH_WORDS);

export const explain = (notice: Notice): string => translate(notice, isChinese() ? CHINESE_NOTICES : {});

export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

export function setLanguage(chinese: boolean): void {
  if (chinese === isChinese()) return;
  document.documentElement.lang = chinese ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll<HTMLElement>("[data-text]")) {
    if (!english.has(node)) english.set(node, node.innerHTML);
    // Both versions are this project's own markup, never a user's text.
    node.innerHTML = (chinese && CHINESE_LESSON[node.dataset.text ?? ""]) || (english.get(node) as string);
  }
  document.title = document.querySelector("h1")?.textContent ?? "";
  for (const listener of listeners) listener();
}
