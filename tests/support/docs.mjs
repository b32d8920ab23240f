// The examples in the README and the docs. The words after a block's ``` say how it is run:
//
//   js              in Node, after the page's earlier blocks. An `output` block has what the one before it prints
//   html            as a page. A js block that uses `document` is a script at the end of the last such page
//   python          as a cell in JupyterLab, after the page's earlier cells
//   … formula, csv  by `simulate` and by `readTable`
//   … host          as part of a file in tests/hosts/, which its real host builds
//   markdown, rust  by the lesson's build, and as a doctest
//   sh              by a shell, in tests/hosts/

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import MarkdownIt from "markdown-it";
import { ROOT } from "../../scripts/shell.mjs";

const inDocs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", "CHANGELOG.md", ...inDocs.map((name) => `docs/${name}`)];

export const tokensOf = (page) => new MarkdownIt().parse(readFileSync(join(ROOT, page), "utf8"), {});

export const EXAMPLES = PAGES.flatMap((page) =>
  tokensOf(page)
    .filter(({ type }) => type === "fence" || type === "code_block")
    .map(({ info, content, map }) => {
      const kind = info === "js" && /\bdocument\b/.test(content) ? "script" : info.split(" ").at(-1);
      return { page, kind, code: content, place: `${page}, line ${map[0] + 1}` };
    }),
);

/** Those of these kinds, on one page or on all. */
export const examples = (kinds, page) =>
  EXAMPLES.filter((one) => kinds.split(" ").includes(one.kind) && (page ?? one.page) === one.page);

export const pagesWith = (kind) => [...new Set(examples(kind).map(({ page }) => page))];

/** A new folder with the files that the docs tell their reader to get. Inside the checkout, Node finds the package. */
export function readersFolder(name) {
  const folder = join(ROOT, "build/docs", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const file of ["examples/flats.csv", "examples/traffic.csv", "dist/mixture-density.js", "dist/mdn.py"])
    cpSync(join(ROOT, file), join(folder, basename(file)));
  return folder;
}

/** Runs a page's js blocks in Node, and gives what each one prints. Each is nested in the one before, to see its names. */
export function runInNode(page, folder) {
  const nested = examples("js", page).reduceRight((later, { code }) => {
    const importing = code.replace(/^import (\{.*\}) from (".*");$/gm, "const $1 = await import($2);");
    return `{\n${importing}\nprocess.stdout.write("\\0");\n${later}}`;
  }, "");
  writeFileSync(join(folder, "examples.mjs"), nested);
  return execFileSync(process.execPath, ["examples.mjs"], { cwd: folder, encoding: "utf8" }).split("\0");
}
