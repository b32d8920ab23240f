// The imports run the way that docs/architecture.md says.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { test } from "node:test";
import { ROOT } from "../../scripts/shell.mjs";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** The folders of the table whose header names `root`, from the top down. */
function foldersOf(root) {
  const table = read("docs/architecture.md")
    .split("\n\n")
    .find((part) => RegExp(`^\\|.*\`${root}\` +\\| Job`).test(part));
  return table
    .split("\n")
    .slice(2)
    .map((row) => root + /`(.*?)`/.exec(row)[1].replace("*.ts", ""));
}

const filesOf = (root, ending) =>
  readdirSync(join(ROOT, root), { recursive: true })
    .map((name) => root + name.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(ending) && !path.includes("generated/"));

/** Each file imports only from its own folder of the table, and from those above that. */
function checkOrder(root, imports) {
  const folders = foldersOf(root);
  for (const folder of folders) assert.ok(existsSync(join(ROOT, folder)), folder);
  const rank = (path) =>
    folders.indexOf(
      folders
        .filter((folder) => path.startsWith(folder))
        .sort()
        .at(-1),
    );
  const pairs = [...imports].flatMap(([file, used]) => used.map((other) => [file, other]));
  assert.ok(pairs.length > 500);
  assert.deepEqual(
    pairs.filter(([file, other]) => rank(file) >= 0 && rank(other) > rank(file)),
    [],
  );
}

/** No chain of imports leads back to its start. */
function checkNoCircle(imports) {
  const sound = new Set();
  const visit = (file, chain) => {
    assert.ok(!chain.includes(file), [...chain.slice(chain.indexOf(file)), file].join(" → "));
    if (!sound.has(file)) for (const other of imports.get(file) ?? []) visit(other, [...chain, file]);
    sound.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
}

test("the TypeScript's imports run one way", () => {
  const importsOf = (file) =>
    [...read(file).matchAll(/(?:from |import\()"(\..*?)\.js"/g)].map(([, path]) =>
      join(dirname(file), `${path}.ts`),
    );
  const files = filesOf("www/", ".ts").filter((file) => !file.endsWith(".d.ts"));
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  checkOrder("www/", imports);
  checkNoCircle(imports);
});

test("the Rust's imports run one way", () => {
  const files = filesOf("src/", ".rs").filter((file) => !file.endsWith("tests.rs"));
  const moduleOf = (file) => file.replace(/(\/mod|\/lib)?\.rs$/, "");
  const byModule = new Map(files.map((file) => [moduleOf(file), file]));
  const fileOf = (path) => byModule.get(path) ?? fileOf(dirname(path));
  const importsOf = (file) => {
    const code = read(file)
      .split("#[cfg(test)]\nmod tests {")[0]
      .replace(/\/\/.*/g, "");
    return [...code.matchAll(/\b(crate|super)((?:::\w+)+)/g)].map(([, start, rest]) =>
      fileOf(
        join(
          start === "crate" ? "src" : dirname(moduleOf(file)),
          rest.replaceAll("::super", "/..").replaceAll("::", "/"),
        ),
      ),
    );
  };
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  checkOrder("src/", imports);
  // A module's files add methods to its types, so they may use the module that declares them.
  const isApart = (file, other) => !`${moduleOf(file)}/`.startsWith(`${moduleOf(other)}/`);
  checkNoCircle(
    new Map([...imports].map(([file, used]) => [file, used.filter((other) => isApart(file, other))])),
  );
});
