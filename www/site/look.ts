// A page's language and theme: the switches for them, and the memory of what the reader chose.

import { h } from "../common/dom.js";
import { LOCALES, type Locale, localeOf, type Prose } from "../locales/index.js";
import { locale, onLanguage, setLanguage, translate, words } from "./language.js";
import { remembered } from "./memory.js";

type Choice = "lang" | "theme";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const nextLocale = () => LOCALES[(LOCALES.indexOf(locale()) + 1) % LOCALES.length] as Locale;
const nextTheme = () => (root.dataset.theme === "dark" ? "light" : "dark");

/** The address overrules what is remembered. */
const chosen = (choice: Choice) => new URLSearchParams(location.search).get(choice) ?? remembered(choice);

/** Pages that are opened from disk may not share their storage, so a link to the other carries the choices. */
function linkPages(): void {
  const choices = (["lang", "theme"] as const).map((choice) => [choice, chosen(choice) ?? ""]);
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-page]"))
    link.search = `${new URLSearchParams(choices.filter(([, value]) => value))}`;
}

function choose(choice: Choice, value: string): void {
  remembered(choice, value);
  // The address would overrule the choice at the next load.
  const url = new URL(location.href);
  url.searchParams.delete(choice);
  if (url.href !== location.href) history.replaceState(null, "", url);
  setLook({ [choice]: value });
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
  linkPages();
}

const ownTheme = () => chosen("theme") ?? (prefersDark.matches ? "dark" : "light");

/** Goes back to what the reader has chosen. What they have not follows the browser. */
export function resetLook(): void {
  setLook({ lang: chosen("lang") ?? localeOf(...navigator.languages).tag, theme: ownTheme() });
}

/** Adds the switches to the header. */
export function showHeader(prose: Prose): void {
  const nav = document.getElementById("switches") as HTMLElement;
  nav.append(language, theme);
  translate(prose);
  onLanguage(() => (nav.ariaLabel = words().switches));
  prefersDark.addEventListener("change", () => setLook({ theme: ownTheme() }));
  resetLook();
}
