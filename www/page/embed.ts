// The iframe page: one element, whose attributes are the URL's query or fragment.

import { h } from "../dom.js";
import { setAttributes } from "../element/settings/attributes.js";
import { format } from "../format.js";
import { en } from "../locales/en.js";
import { readLink } from "./link.js";

const element = document.querySelector("mixture-density") as HTMLElement;
const query = [location.search, location.hash].map((part) => part.slice(1)).filter(Boolean);
const link = readLink(query.join("&"), { isTyped: true });
const root = document.documentElement;
root.lang = navigator.language;

if ("fault" in link) {
  const reason = format(en.page.linkFaults[link.fault], link);
  element.before(
    h("p", { role: "alert", lang: "en" }, `This address cannot be used: ${reason}. Showing the defaults.`),
  );
} else {
  // Here the page is all backdrop, so it takes the theme, and the element follows it.
  const { theme, ...attributes } = link.attributes;
  if (theme === "light" || theme === "dark") root.style.colorScheme = theme;
  setAttributes(element, root.style.colorScheme ? attributes : link.attributes);
}
root.style.background = "Canvas";
root.style.fontFamily = "system-ui, sans-serif";
addEventListener("hashchange", () => location.reload());
