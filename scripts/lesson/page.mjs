// From the lesson's Markdown to index.html, which is in English, and to the text that each other language puts in it.
//
// A change of language has to leave the figures running. So every stretch of text between two figures is one element,
// under a key that is the same in every language.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../shell.mjs";
import { readLesson } from "./markdown.mjs";

/**
 * @typedef {import("./markdown.mjs").Group} Group
 * @typedef {import("./markdown.mjs").Part} Part
 * @typedef {(tag: string, html: string, attributes?: string) => string} Keyed Makes an element of text, with its key.
 */

/** The section at which the main path has ended. */
const FURTHER = "further";

/**
 * @param {Part} part
 * @returns {part is Group}
 */
const isSection = (part) => part.kind === "section";

/** @type {(part: Part) => boolean} */
const staysInPlace = (part) =>
  part.kind === "live" ||
  part.kind === "section" ||
  (part.kind === "box" && part.children.some(staysInPlace));

/** @type {Keyed} */
const plain = (tag, html, attributes = "") =>
  tag === "div" ? html : `<${tag}${attributes}>${html}</${tag}>\n`;

/** @param {Group} lesson */
function contents({ children }) {
  const sections = children.filter(isSection);
  const turn = sections.findIndex(({ name }) => name === FURTHER);
  const list = (/** @type {Group[]} */ some) =>
    `<ol>${some.map(({ name, step = "", title }) => `<li data-step="${step}"><a href="#${name}">${title}</a></li>`).join("\n")}</ol>`;
  const further = `<p><a href="#${FURTHER}">${sections[turn]?.title}</a></p>${list(sections.slice(turn + 1))}`;
  return { main: list(sections.slice(0, turn)), further };
}

/**
 * @param {Part[]} parts
 * @param {Keyed} keyed
 * @param {string} tag What holds the text after the last figure.
 */
function sequence(parts, keyed, tag = "div") {
  let [html, text] = ["", ""];
  for (const part of parts) {
    if (!staysInPlace(part)) text += render(part, plain);
    else [html, text] = [html + (text && keyed("div", text)) + render(part, keyed), ""];
  }
  return html + (text && keyed(tag, text));
}

/** @type {(part: Part, keyed: Keyed) => string} */
function render(part, keyed) {
  if (part.kind === "text" || part.kind === "live") return part.html;
  const { kind, name, level, title, step, children } = part;
  if (kind === "section") {
    const heading = keyed(`h${level}`, title, step ? ` data-step="${step}"` : "");
    return `<section id="${name}">\n${heading}${sequence(children, keyed)}</section>\n`;
  }
  if (name === "figure") return `<figure>\n${sequence(children, keyed, "figcaption")}</figure>\n`;
  if (name === "details")
    return `<details>${keyed("summary", title)}${sequence(children, keyed)}</details>\n`;
  if (name === "predict") {
    const [before = "", after = ""] = title.split(/ ?\bthen /);
    return `<div class="predict" data-before="${before}" data-after="${after}" hidden>\n${sequence(children, keyed)}</div>\n`;
  }
  if (name === "exercise" || name === "problem")
    return `<div class="${name === "problem" ? "worked-problem" : name}">${keyed("h3", title)}${sequence(children, keyed)}</div>\n`;
  return `<div class="${name}">\n${sequence(children, keyed)}</div>\n`;
}

/**
 * What a translation has to share with the English, in any order: the boxes, figures, equations, code and links.
 * @type {(part: Part) => string[]}
 */
function skeleton(part) {
  if (part.kind === "text") return part.shared;
  if (part.kind === "live") return [part.html.trim()];
  const setting = part.name === "predict" ? part.title : part.step;
  return [`${part.name} ${setting ?? ""}`.trim(), ...part.children.flatMap(skeleton)];
}

/** A question for the class is about the figure that follows it. @type {(path: string, group: Group) => void} */
function checkPredictions(path, group) {
  const names = group.children.map((part) => (part.kind === "box" ? part.name : ""));
  if (names.lastIndexOf("predict") > names.lastIndexOf("figure"))
    throw new Failure(`${path}: a box "::: predict" under "${group.title}" has no figure after it.`);
  for (const part of group.children) if ("children" in part) checkPredictions(path, part);
}

/** @param {string} path */
function build(path) {
  const lesson = readLesson(path);
  checkPredictions(path, lesson);
  /** @type {Map<string, { texts: Record<string, string>, skeleton: string[], frame: string }>} A frame is the HTML without its words. */
  const units = new Map();
  /** @type {(name: string, parts: Part[], write: (keyed: Keyed) => string) => string} */
  const unit = (name, parts, write) => {
    /** @type {Record<string, string>} */
    const texts = {};
    const html = write((tag, html, attributes = "") => {
      const key = `${name}-${Object.keys(texts).length}`;
      texts[key] = html;
      return `<${tag} data-text="${key}"${attributes}>${html}</${tag}>\n`;
    });
    units.set(name, { texts, skeleton: parts.flatMap(skeleton), frame: write((tag) => `<${tag}>`) });
    return html;
  };
  const takeBox = (/** @type {Part[]} */ parts, /** @type {string} */ name) => {
    const at = parts.findIndex((part) => part.kind === "box" && part.name === name);
    if (at < 0) throw new Failure(`${path} needs a box "::: ${name}".`);
    return /** @type {Group} */ (parts.splice(at, 1)[0]);
  };

  const sections = lesson.children.filter(isSection);
  const [subtitle, ...top] = lesson.children.filter((part) => !isSection(part));
  const box = takeBox(top, "contents");
  const footer = takeBox(sections.at(-1)?.children ?? [], "footer");
  const { main, further } = contents(lesson);
  const lists = `<div>${sequence(box.children, plain)}${main}</div><div>${further}</div>`;
  const slots = {
    header: unit(
      "header",
      [],
      (keyed) => keyed("h1", lesson.title) + sequence(subtitle ? [subtitle] : [], keyed),
    ),
    top: unit("top", top, (keyed) => sequence(top, keyed)),
    contents: unit("contents", [], (keyed) => keyed("summary", box.title) + keyed("div", lists)),
    steps: sections.map((one) => unit(one.name, [one], (keyed) => render(one, keyed))).join(""),
    footer: unit("footer", [], (keyed) => sequence(footer.children, keyed)),
  };
  return { slots, units };
}

/**
 * @param {string} html The page.
 * @param {object} translations They link to the same page.
 */
function checkAnchors(html, translations) {
  const ids = [...html.matchAll(/ id="([^"]*)"/g)].map(([, id]) => id);
  const twice = ids.find((id, n) => ids.indexOf(id) < n);
  if (twice) throw new Failure(`Two headings, figures or equations of the lesson have the id "${twice}".`);
  const texts = [html, ...Object.values(translations).flatMap(Object.values)].join("");
  const lost = [...texts.matchAll(/ (?:href="#|for=")([^"]*)"/g)].find(([, id]) => !ids.includes(id));
  if (lost) throw new Failure(`The lesson links to "${lost[1]}", but no heading or figure has that id.`);
}

/**
 * A section whose translation has drifted from the English is left in English, and `drifts` says where.
 * @param {string} folder It holds page.html, and a Markdown file for each language.
 */
export function buildLesson(folder) {
  const languages = readdirSync(folder).flatMap((file) => /^(?!en\.)(\w+)\.md$/.exec(file)?.[1] ?? []);
  const english = build(join(folder, "en.md"));
  const template = readFileSync(join(folder, "page.html"), "utf8");
  const html = template.replace(/<!-- \{(\w+)\} -->/g, (_, name) => Reflect.get(english.slots, name));
  /** @type {string[]} */
  const drifts = [];
  const translate = (/** @type {string} */ language) => {
    const { units } = build(join(folder, `${language}.md`));
    const names = new Set([...english.units.keys(), ...units.keys()]);
    const alike = [...names].filter((name) => {
      const [ours, theirs] = [english.units.get(name), units.get(name)];
      const [a = [], b = []] = [ours?.skeleton, theirs?.skeleton];
      const odd = [...a, ...b].find((item) => !(a.includes(item) && b.includes(item)));
      if (odd) drifts.push(`In #${name}, only ${a.includes(odd) ? "en" : language}.md has: ${odd}`);
      else if (ours?.frame !== theirs?.frame)
        drifts.push(`In #${name}, en.md and ${language}.md have their text and figures in different orders.`);
      else return true;
      return false;
    });
    return [language, Object.assign({}, ...alike.map((name) => units.get(name)?.texts))];
  };
  /** @type {Record<string, Record<string, string>>} */
  const translations = Object.fromEntries(languages.map(translate));
  checkAnchors(html, translations);
  return { html, translations, drifts };
}
