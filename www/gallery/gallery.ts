// The gallery page's script: each tag as a listing, and beside it the figure that the same text makes.

import "../site/site.css";
import "../site/listings.css";
import "./gallery.css";
import hljs from "highlight.js/lib/core";
import xml from "highlight.js/lib/languages/xml";
import traffic from "../../examples/traffic.csv";
import { h } from "../common/dom.js";
import { GALLERY, PROSE } from "../locales/gallery.js";
import { language, onLanguage } from "../site/language.js";
import { addCopyButtons, offerScript } from "../site/listings.js";
import { showHeader } from "../site/look.js";
import { type Entry, type Group, TAGS } from "./tags.js";

hljs.registerLanguage("html", xml);
/** A page that is opened from disk cannot fetch a file beside it. */
const TRAFFIC = URL.createObjectURL(new Blob([traffic], { type: "text/csv" }));

/** An element around this project's own markup, which is never a user's text. */
const parsed = (element: HTMLElement, html: string) => Object.assign(element, { innerHTML: html });

/** An element whose text follows the page's language. */
function worded(element: HTMLElement, text: (words: typeof GALLERY.en) => string): HTMLElement {
  const write = () => (element.textContent = text(GALLERY[language()]));
  onLanguage(write);
  write();
  return element;
}

function listing(html: string): HTMLElement {
  const code = parsed(h("code"), hljs.highlight(html, { language: "html" }).value);
  return h("div", { class: "listing" }, h("pre", { tabindex: "0", translate: "no" }, code));
}

function entry([name, tag]: [Entry, string]): HTMLElement {
  const title = worded(h("h3"), ({ entries }) => entries[name].title);
  const caption = worded(h("p"), ({ entries }) => entries[name].caption);
  const live = parsed(h("div", { class: "live" }), tag.replace("traffic.csv", TRAFFIC));
  return h("article", { id: name }, h("div", {}, title, caption, listing(tag)), live);
}

const groups = Object.entries(TAGS).map(([group, tags]) => ({
  title: (element: HTMLElement) => worded(element, ({ groups }) => groups[group as Group]),
  tags: Object.entries(tags) as [Entry, string][],
}));
const linkTo = ([name]: [Entry, string]) =>
  h(
    "li",
    {},
    worded(h("a", { href: `#${name}` }), ({ entries }) => entries[name].title),
  );
const contents = groups.map(({ title, tags }) =>
  h("div", {}, title(h("b")), h("ul", {}, ...tags.map(linkTo))),
);

const start = document.querySelector(".start") as HTMLElement;
start.append(listing('<script src="mixture-density.js"></script>'));
start.after(
  h("nav", { id: "contents" }, ...contents),
  ...groups.map(({ title, tags }) => h("section", {}, title(h("h2")), ...tags.map(entry))),
);
offerScript(start);
onLanguage(addCopyButtons);
showHeader(PROSE);
addCopyButtons();
