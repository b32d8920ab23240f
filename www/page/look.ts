// The page's language and theme: the switches for them, and the memory of what the reader chose.

import { h } from "../common/dom.js";
import { LOCALES, type Locale, localeOf } from "../locales/index.js";
import { locale, onLanguage, setLanguage, words } from "./common/language.js";

type Choice = "lang" | "theme";

/** A browser may refuse storage, as in a sandbox. The choice then lasts as long as the page. */
function remembered(choice: Choice, value?: string): string | undefined {
  try {
    if (value) localStorage.setItem(`mixture-density-${choice}`, value);
    return localStorage.getItem(`mixture-density-${choice}`) ?? undefined;
  } catch {
    return undefined;
  }
}

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const nextLocale = () => LOCALES[(LOCALES.indexOf(locale()) + 1) % LOCALES.length] as Locale;
const nextTheme = () => (root.dataset.theme === "dark" ? "light" : "dark");

function choose(choice: Choice, value: string): void {
  remembered(choice, value);
  setLook({ [choice]: value });
  // The address would overrule the choice at the next load.
  const url = new URL(location.href);
  if (!url.searchParams.has(choice)) return;
  url.searchParams.delete(choice);
  history.replaceState(null, "", url);
}

const language = h("button", { type: "button", onclick: () => choose("lang", nextLocale().tag) });
const theme = h("button", { type: "button", onclick: () => choose("theme", nextTheme()) });

export function setLook(look: { theme?: string; lang?: string }): void {
  if (look.lang) setLanguage(localeOf(look.lang));
  if (look.theme === "dark" || look.theme === "light") {
    root.dataset.theme = look.theme;
    root.classList.toggle("dark", look.theme === "dark");
  }
  Object.assign(language, { textContent: nextLocale().name, lang: nextLocale().tag });
  theme.textContent = words()[nextTheme()];
}

/** The address comes first, then the reader's last choice, then the browser's. */
export function showSwitches(nav: HTMLElement): void {
  const name = () => (nav.ariaLabel = words().switches);
  const followSystem = () =>
    setLook({ theme: remembered("theme") ?? (prefersDark.matches ? "dark" : "light") });
  nav.append(language, theme);
  name();
  onLanguage(name);
  prefersDark.addEventListener("change", followSystem);
  const asked = new URLSearchParams(location.search).get("lang");
  setLook({ lang: asked ?? remembered("lang") ?? localeOf(...navigator.languages).tag });
  followSystem();
}
