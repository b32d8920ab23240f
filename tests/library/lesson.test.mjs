// From the lesson's Markdown to its page.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { buildLesson } from "../../scripts/lesson/page.mjs";
import { ROOT } from "../../scripts/shell.mjs";

const LESSON = join(ROOT, "www/lesson");

/** The lesson after a teacher's change to one file. */
function changed(file, before, after) {
  const folder = mkdtempSync(join(tmpdir(), "lesson-"));
  try {
    cpSync(LESSON, folder, { recursive: true });
    const text = readFileSync(join(folder, file), "utf8");
    assert.ok(text.includes(before), before);
    writeFileSync(
      join(folder, file),
      text.replace(before, () => after),
    );
    return buildLesson(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("the Chinese has the figures, equations, links and numbers of the English", () => {
  const { html, translations, drifts } = buildLesson(LESSON);
  assert.deepEqual(drifts, []);
  assert.deepEqual(
    Object.keys(translations.zh).sort(),
    [...html.matchAll(/data-text="(.*?)"/g)].map(([, key]) => key).sort(),
  );
  // Only the English is checked against the figures. Small whole numbers may be words in one language.
  const numbers = (file) => new Set(readFileSync(join(LESSON, file), "utf8").match(/−?\d+\.\d+|\d\d+/g));
  assert.deepEqual(numbers("zh.md"), numbers("en.md"));
});

test("the main path takes about twenty minutes: its text at 200 words a minute, and half a minute for each figure", () => {
  const text = readFileSync(join(LESSON, "en.md"), "utf8").split("## Recap")[0];
  const unfolded = text.replace(/^(:{3,}) (details|predict|exercise).*?^\1$/gms, "");
  const words = unfolded.replace(/\$\$.*?\$\$|\$.*?\$|<.*?>/gs, "x").split(/\s+/).length;
  const minutes = words / 200 + unfolded.match(/^::: figure/gm).length / 2;
  assert.ok(minutes > 15 && minutes < 25, `${minutes}`);
});

test("a mistake stops the build, and is named with its file and line", () => {
  for (const [file, before, after, message] of [
    ["en.md", "\\frac{1}{N}", "\\farc{1}{N}", /en\.md, line \d+: .*\\farc/],
    ["zh.md", "\\frac{1}{N}", "\\frac{1}{N", /zh\.md, line \d+/],
    ["en.md", "a question $x$", "a question $x", /en\.md, line \d+/],
    ["en.md", "\\eqref{loss}", "\\eqref{los}", /line \d+: No equation has \\label\{los\}/],
    ["en.md", "the SD.\n:::", "the SD.\n\n## Next {#next}\n:::", /line \d+: The box above this heading/],
    ["en.md", "#zip?sigma=45", "#zap?sigma=45", /"zap"/],
    ["zh.md", "(#faults)", "(#fautls)", /"fautls"/],
    ["en.md", "::: aside", "::: note", /line \d+: The name of a box/],
    ["en.md", " {#how-many}", "", /line \d+: A step's heading/],
    [
      "en.md",
      'controls="none"></mixture-density>\n\n',
      'controls="none"></mixture-density>\n',
      /line \d+: .*empty line/,
    ],
    [
      "en.md",
      "Too few components cost a lot, and a few too many cost little. When",
      "::: predict\nWhy?\n:::\n",
      /no figure after it/,
    ],
    ["en.md", "\\label{floor}", "\\label{one}", /the id "eq-one"/],
  ])
    assert.throws(() => changed(file, before, after), message);
});

test("a new sentence needs no translation, but a changed equation or figure leaves its section in English", () => {
  const sentence = changed("en.md", "A bigger network", "A much bigger network");
  assert.ok(sentence.drifts.length === 0 && sentence.html.includes("A much bigger network"));
  for (const [before, after] of [
    ["\\operatorname{SD}(t \\mid x)", "\\operatorname{SD}(t)"],
    ['figure="unzip" ', 'figure="unzip" seed="2" '],
    ["predict sigma=45", "predict sigma=40"],
    ["#zip?sigma=45", "#zip?sigma=44"],
  ]) {
    const { drifts, translations } = changed("en.md", before, after);
    assert.match(drifts.join("\n"), /^In #unzip, only en\.md has: .*$/);
    assert.ok(!translations.zh["unzip-0"] && translations.zh["throw-0"]);
  }
});

test("a translation whose caption stands above its figure is noticed", () => {
  const tag = '<mixture-density id="zip" figure="unzip" data-handout="sigma=20"></mixture-density>';
  assert.match(changed("zh.md", tag, `图\n\n${tag}`).drifts.join(), /^In #unzip, .*different orders/);
});

test("a dollar can be written, and a label may have LaTeX's usual colon", () => {
  assert.match(changed("en.md", "A bigger network", "\\$5 for a bigger network").html, /\$5 for/);
  assert.match(changed("en.md", "\\label{floor}", "\\label{eq:floor}").html, /id="eq-eq:floor".*?\(12\)/s);
});
