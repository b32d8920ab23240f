// The docs' examples that need no browser, and the docs' links.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { init, readTable, simulate } from "../../dist/library.mjs";
import { readLesson } from "../../scripts/lesson/markdown.mjs";
import { ROOT } from "../../scripts/shell.mjs";
import { importSource } from "../../scripts/source.mjs";
import {
  EXAMPLES,
  examples,
  PAGES,
  pagesWith,
  readersFolder,
  runInNode,
  tokensOf,
} from "../support/docs.mjs";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
await init();

test("every example is of a kind that some test runs", () => {
  const kinds = "js output html script python formula csv host markdown rust sh".split(" ");
  for (const { kind, place } of EXAMPLES) assert.ok(kinds.includes(kind), place);
  for (const page of pagesWith("rust"))
    assert.ok(read("src/lib.rs").includes(`include_str!("../${page}")`), page);
  const hosts = ["release", "pytorch"].map((name) => read(`tests/hosts/${name}.test.mjs`)).join();
  for (const page of pagesWith("sh")) assert.ok(hosts.includes(`examples("sh", "${page}")`), page);
});

for (const page of pagesWith("js"))
  test(`${page}: the JavaScript runs, and prints what the page says`, () => {
    const printed = runInNode(page, readersFolder(`node/${page}`));
    let last = -1;
    for (const { kind, code, place } of examples("js output", page)) {
      if (kind === "js") last++;
      else assert.equal(printed[last], code, place);
    }
    assert.equal(printed.length, last + 2);
  });

test("each formula gives points, and each table is read", () => {
  for (const { code, place } of examples("formula"))
    assert.ok(simulate(code, { seed: 1 }).x.length >= 100, place);
  for (const { code, place } of examples("csv")) assert.ok(readTable(code).rowCount > 1, place);
});

test("each recipe for a host is part of a file that the hosts' tests build", () => {
  const squeezed = (text) => text.replace(/[\s;]/g, "");
  const entries = (folder, recursive) => readdirSync(folder, { withFileTypes: true, recursive });
  const texts = entries(join(ROOT, "tests/hosts"))
    .filter((entry) => entry.isDirectory() && entry.name !== "node_modules")
    .flatMap(({ parentPath, name }) => entries(join(parentPath, name), true))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => squeezed(readFileSync(join(parentPath, name), "utf8")));
  for (const { code, place } of examples("host"))
    assert.ok(
      texts.some((text) => text.includes(squeezed(code))),
      place,
    );
});

test("each piece of the lesson's Markdown is understood", () => {
  const file = join(readersFolder("markdown"), "lesson.md");
  for (const { code, place } of examples("markdown")) {
    writeFileSync(file, code);
    assert.match(JSON.stringify(readLesson(file)), /"kind":"box"/, place);
  }
});

test("each link leads to a file, and to a heading in it", async () => {
  const { TAGS } = await importSource("gallery/tags.js");
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchorsOf = (path) =>
    path === "dist/gallery.html"
      ? Object.values(TAGS).flatMap(Object.keys)
      : [...read(path).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => slug(heading));
  for (const page of PAGES)
    for (const token of tokensOf(page).flatMap(({ children }) => children ?? [])) {
      const address = token.attrGet("href") ?? token.attrGet("src");
      if (!address || /^https?:/.test(address)) continue;
      const [file, anchor] = address.split("#");
      const path = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(ROOT, path)), `${page}: ${address}`);
      assert.ok(!anchor || anchorsOf(path).includes(anchor), `${page}: ${address}`);
    }
});
