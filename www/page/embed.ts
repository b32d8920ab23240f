// The iframe page: one element, whose attributes are the URL's query and fragment.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import { ATTRIBUTES, setAttributes } from "../element/settings/attributes.js";
import { site } from "../locales/en/site.js";
import { readLink } from "./link.js";

const element = document.querySelector("mixture-density") as HTMLElement;
const root = document.documentElement;
const warn = (text: string) => element.before(h("p", { role: "alert", lang: "en" }, text));

// An address must not make the figure write links that lead to another host.
const links = [location.search, location.hash].map((part) => readLink(part.slice(1), ["link-base"]));
const { fault } = links.find((link) => link.fault) ?? {};
if (fault) {
  warn(format(site.badLink, { reason: site.linkFaults[fault] }));
} else {
  // The element writes its links in the fragment.
  if (links[1]?.looksWritten && !links[1].isWhole) warn(site.mayBeCutShort);
  const { theme, ...attributes } = Object.assign({}, ...links.map((link) => link.attributes));
  // Here the page is all backdrop, so it takes the theme, and the element follows it.
  // A frame cannot see its host's colours, and most hosts stay light on a system that is dark.
  const scheme = (theme ?? (window === top ? "auto" : "light")).trim().toLowerCase();
  if (scheme === "light" || scheme === "dark") root.style.colorScheme = scheme;
  setAttributes(element, root.style.colorScheme ? attributes : { ...attributes, theme });
  // Trackers add names of their own. The element gets each without its value, and says if it is a near miss.
  for (const name of links.flatMap((link) => link.strangers).map((name) => name.toLowerCase())) {
    const isInert = /^[a-z][\w-]*$/.test(name) && !(name in HTMLElement.prototype);
    if (ATTRIBUTES.includes(name)) warn(format(site.ignored, { name }));
    else if (isInert) element.setAttribute(name, "");
  }
}
root.lang = navigator.language;
root.style.background = "Canvas";
root.style.fontFamily = "system-ui, sans-serif";
// An iframe has one height at every width, so the figure fits itself to that.
element.style.maxHeight = "calc(100vh - 16px)";
addEventListener("hashchange", () => location.reload());
