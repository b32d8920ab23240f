// One language's Markdown, as a tree of sections, boxes, figures and text. docs/lesson.md describes the syntax.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { container } from "@mdit/plugin-container";
import { tex } from "@mdit/plugin-tex";
import hljs from "highlight.js";
import MarkdownIt from "markdown-it";

import { Failure } from "../shell.mjs";
import { displayMath, inlineMath, LABEL } from "./math.mjs";

/**
 * @typedef {import("markdown-it/lib/token.mjs").default} Token
 * @typedef {{ kind: "text", html: string, shared: string[] }} Text `shared` is what every language must have alike.
 * @typedef {{ kind: "live", html: string }} Live A figure, or an included file. It is the same in every language.
 * @typedef {{ kind: "section" | "box", name: string, level: number, title: string, step?: string, children: Part[] }} Group
 * @typedef {Text | Live | Group} Part
 */

const BOXES = "figure aside details card columns contents footer predict exercise problem".split(" ");
const ID = /\s*\{#([\w-]+)\}$/;
const STEP = /^(\d+)\. /;
const INCLUDE = /^<!-- ([\w-]+\.html) -->\s*$/;
/** An address such as #demo?slices=0.35 points at a figure, and sets its attributes. */
const TO_FIGURE = /^#([\w-]+)\?(.*)$/;

const { escapeHtml } = new MarkdownIt().utils;

/**
 * @param {string} address
 * @returns {[string, string][]}
 */
function linkAttributes(address) {
  const [, id, query] = TO_FIGURE.exec(address) ?? [];
  if (!id) throw new Error(`${address} is not the address of a figure, as #demo?highlight=1 is`);
  return [["for", id], ...new URLSearchParams(query)];
}

/** @type {(address: string, html: string) => string} */
function linkedTerm(address, html) {
  const attributes = linkAttributes(address).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
  return `<mixture-density-link${attributes.join("")}>${html}</mixture-density-link>`;
}

/** @param {Token[]} tokens The tokens of one line of text. */
function adaptLinks(tokens) {
  for (const [i, token] of tokens.entries()) {
    const address = token.attrGet("href") ?? "";
    const close = tokens.find((other, j) => j > i && other.type === "link_close");
    if (TO_FIGURE.test(address) && close) {
      token.tag = close.tag = "mixture-density-link";
      token.attrs = linkAttributes(address);
    } else if (/^dist\/\w+\.html$/.test(address)) token.attrSet("data-page", "");
    else if (/\.(ipynb|js)$/.test(address)) token.attrSet("download", "");
  }
}

/**
 * Markdown prints what it does not understand, where the reader would be the first to see it.
 * @param {Token} token
 */
function checkSyntax({ type, content }) {
  if (type !== "inline") return;
  if (/^:::/m.test(content)) throw new Error(`The name of a box must be one of ${BOXES.join(", ")}`);
  if (content.replace(/\\.|`.*?`|[^$]/gs, "").length % 2)
    throw new Error("A $ has no partner. Write \\$ for a dollar");
}

/** @type {(html: string) => Live} */
function figure(html) {
  if (!/<\/mixture-density>\s*$/.test(html))
    throw new Error("A figure needs its closing tag, and then an empty line");
  return { kind: "live", html };
}

/** @param {string[]} labels The numbered equations, in order. */
function parser(labels) {
  /** @param {string} label */
  const number = (label) => {
    if (!labels.includes(label)) throw new Error(`No equation has \\label{${label}}`);
    return `(${labels.indexOf(label) + 1})`;
  };
  /** @type {(source: string, isDisplayed: boolean) => string} */
  const render = (source, isDisplayed) => {
    const [, cited] = /^\\eqref\{(.*)\}$/.exec(source) ?? [];
    if (cited) return `<a href="#eq-${cited}">${number(cited)}</a>`;
    if (!isDisplayed) return inlineMath(source);
    const [, label] = LABEL.exec(source) ?? [];
    const [id, tag] = label
      ? [` id="eq-${label}"`, `<span class="number">${number(label)}</span>`]
      : ["", ""];
    return `<div class="equation"${id}><div>${displayMath(source.replace(LABEL, ""), linkedTerm)}</div>${tag}</div>\n`;
  };
  const markdown = new MarkdownIt({ html: true, typographer: true }).use(tex, { render });
  for (const name of BOXES) markdown.use(container, { name });
  markdown.renderer.rules.code_inline = (tokens, i) =>
    `<code translate="no">${escapeHtml(tokens[i]?.content ?? "")}</code>`;
  markdown.renderer.rules.fence = (tokens, i) => {
    const { info, content } = /** @type {Token} */ (tokens[i]);
    const [, id] = ID.exec(info) ?? [];
    const { value } = hljs.highlight(content.trimEnd(), { language: info.replace(ID, "") || "text" });
    // It scrolls, so the keyboard has to reach it.
    return `<div class="listing"><pre tabindex="0" translate="no"><code${id ? ` id="${id}"` : ""}>${value}</code></pre></div>\n`;
  };
  return markdown;
}

/**
 * The displayed equations without their words, the code, and the links to figures.
 * @param {Token[]} tokens
 * @returns {string[]}
 */
const sharedIn = (tokens) =>
  tokens.flatMap(({ type, tag, content, attrs, children }) => {
    if (type === "math_block") return content.replace(/\\text\{[^}]*\}|\s/g, "");
    if (type === "fence") return content.replace(/\s*#.*/g, "");
    return tag === "mixture-density-link" && attrs ? attrs.flat().join(" ") : sharedIn(children ?? []);
  });

/** A line must not start with the comma that follows a symbol. @param {string} html */
const withPunctuation = (html) =>
  html.replace(/<math(?:(?!<\/math>).)*<\/math>[,.:;?)，。：；、？）]+/g, '<span class="unbroken">$&</span>');

/**
 * Throws an error that names the file and the line of any mistake.
 * @param {string} path
 * @returns {Group} The whole lesson, under its title.
 */
export function readLesson(path) {
  const source = readFileSync(path, "utf8");
  const markdown = parser([...source.matchAll(new RegExp(LABEL, "g"))].map(([, label]) => label ?? ""));
  /** @type {Group} */
  const root = { kind: "section", name: "", level: 1, title: "", children: [] };
  const open = [root];
  const add = (/** @type {Part} */ part) => open.at(-1)?.children.push(part);
  const begin = (/** @type {Omit<Group, "children">} */ head) => {
    const group = { ...head, title: markdown.renderInline(head.title), children: [] };
    add(group);
    open.push(group);
  };

  /** @param {Token[]} block */
  const take = (block) => {
    const [{ type, tag, info, content }, inline] = /** @type {[Token, Token?]} */ (block);
    block.forEach(checkSyntax);
    for (const { children } of block) adaptLinks(children ?? []);
    const [, box, edge] = /^container_(\w+)_(\w+)$/.exec(type) ?? [];
    const [, included] = INCLUDE.exec(content) ?? [];
    const line = inline?.content ?? "";
    if (edge === "close") open.pop();
    else if (box) begin({ kind: "box", name: box, level: 9, title: info.trim().slice(box.length).trim() });
    else if (tag === "h1") root.title = markdown.renderInline(line);
    else if (type === "heading_open" && ID.test(line)) {
      if (open.at(-1)?.kind === "box")
        throw new Error("The box above this heading needs ::: on a line of its own");
      const level = Number(tag.slice(1));
      while (Number(open.at(-1)?.level) >= level) open.pop();
      const title = line.replace(ID, "").replace(STEP, "");
      begin({ kind: "section", name: ID.exec(line)?.[1] ?? "", level, title, step: STEP.exec(line)?.[1] });
    } else if (tag === "h2") throw new Error("A step's heading must end in its anchor, such as {#throw}");
    else if (included) add({ kind: "live", html: readFileSync(join(dirname(path), included), "utf8") });
    else if (/^<mixture-density[\s>]/.test(line || content)) add(figure(line || content));
    else {
      const html = markdown.renderer.render(block, markdown.options, {});
      add({ kind: "text", html: withPunctuation(html), shared: sharedIn(block) });
    }
  };

  /** @type {Token[]} */
  let block = [];
  let depth = 0;
  for (const token of markdown.parse(source, {})) {
    block.push(token);
    // A box inside a list is part of that list's text.
    if (block.length > 1 || !token.type.startsWith("container_")) depth += token.nesting;
    if (depth > 0) continue;
    try {
      take(block);
    } catch (error) {
      const line = (block[0]?.map?.[0] ?? 0) + 1;
      throw new Failure(`${path}, line ${line}: ${/** @type {Error} */ (error).message}`);
    }
    block = [];
  }
  return root;
}
