// What the build ships.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scriptSize } from "../../scripts/compile.mjs";
import { packaged, ROOT } from "../../scripts/shell.mjs";
import { releaseNotes } from "../../scripts/version.mjs";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

let wasm;
const { compileStreaming } = WebAssembly;
WebAssembly.compileStreaming = async (response) => {
  wasm = Buffer.from(await response.clone().arrayBuffer());
  return compileStreaming(response);
};
const library = await import("../../dist/mixture-density.mjs");

test("before init, a call says what to do", () => {
  assert.throws(() => library.example("inverse-sinusoid"), { code: "not-initialised", message: /init/ });
});

test("the wasm in the script multiplies with SIMD", async () => {
  await library.init();
  const F32X4_MUL = "\xfd\xe6\x01";
  assert.ok(wasm.toString("latin1").split(F32X4_MUL).length > 100);
});

test("the script has not grown by accident: it is under 730 kB gzipped", () => {
  assert.ok(scriptSize() < 730_000, `${scriptSize()} bytes`);
});

test("the script does not hold the builder's home folder", () => {
  assert.doesNotMatch(wasm.toString("latin1"), /\.cargo[/\\]registry/);
});

test("the script can stand inside a script element, as it does in a notebook, and needs no charset", () => {
  assert.doesNotMatch(read("dist/mixture-density.js"), /<\/script|<!--|[^\0-~]/i);
});

test("the public names are the documented ones", () => {
  const names =
    "Mixture MixtureDensityElement MixtureDensityLinkElement Model Prediction Predictor Table Trainer example fit fitTable init readTable simulate trueDensity";
  assert.deepEqual(Object.keys(library).sort(), names.split(" "));
});

test("the entry mixture-density/library has the functions and classes alone", async () => {
  const names = Object.keys(await import("mixture-density/library"));
  assert.deepEqual(
    names,
    Object.keys(library).filter((name) => !name.endsWith("Element")),
  );
  assert.doesNotMatch(read("dist/library.mjs"), /customElements|--mdn-|New seed/);
});

test("the tools are pinned to the crate's own wasm-bindgen", () => {
  const version = (path) => /name = "wasm-bindgen-shared"\s+version = "(.+)"/.exec(read(path))[1];
  for (const tool of ["bindgen", "testing"])
    assert.equal(version(`scripts/tools/${tool}/Cargo.lock`), version("Cargo.lock"));
});

test("the type declarations need nothing from outside dist", () => {
  const [node, tsc] = packaged("typescript/bin/tsc");
  const files = execFileSync(node, [tsc, "--ignoreConfig", "--listFiles", "dist/types/index.d.ts"], {
    cwd: ROOT,
  });
  assert.match(String(files), /dist\/types\/library\/model/);
  assert.doesNotMatch(String(files), /(build\/types|www)\//);
});

test("every option is an attribute, and every attribute is a property, and is in the manifest and the docs", () => {
  const attributes = JSON.parse(read("dist/custom-elements.json")).modules[0].declarations[0].attributes.map(
    ({ name }) => name,
  );
  assert.deepEqual(attributes, library.MixtureDensityElement.observedAttributes);
  for (const option of Object.keys(new library.Trainer({ x: [1, 2], t: [1, 2] }).model().options)) {
    assert.ok(attributes.includes(option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)), option);
    assert.ok(read("docs/library.md").includes(`| \`${option}\``), option);
  }
  for (const name of attributes) {
    assert.ok(read("docs/element.md").includes(`\`${name}\``), name);
    const property = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    assert.ok(name === "lang" || property in library.MixtureDensityElement.prototype, property);
  }
});

test("the docs name every error that the element raises", () => {
  const sources = readdirSync(join(ROOT, "www/element"), { recursive: true }).filter((name) =>
    name.endsWith(".ts"),
  );
  const codes = sources.flatMap(
    (name) => read(`www/element/${name}`).match(/(?<=failure\({ code: ")[\w-]+/g) ?? [],
  );
  assert.ok(codes.includes("no-picture"));
  for (const code of codes)
    assert.ok((read("docs/library.md") + read("docs/element.md")).includes(`\`${code}\``), code);
});

test("the licences have the notices that a package gives only in its source", () => {
  assert.match(read("dist/LICENSES.txt"), /Steve Sanderson.*Lasse Collin.*Igalia/s);
});

test("a release's tag has to be the packages' version, and its notes are that version's alone", () => {
  const root = join(ROOT, "build/tagged");
  mkdirSync(root, { recursive: true });
  const write = (version, heading) => {
    writeFileSync(join(root, "Cargo.toml"), `[package]\nversion = "${version}"\n`);
    writeFileSync(join(root, "package.json"), JSON.stringify({ version }));
    writeFileSync(
      join(root, "CHANGELOG.md"),
      `# Changelog\n\n## ${heading}\n\n### Added\n\nNew.\n\n## 0.1.0\n\nOld.\n`,
    );
  };
  write("0.1.0", "Unreleased");
  assert.throws(
    () => releaseNotes("v0.2.0", root),
    /Cargo.toml from 0.1.0 to 0.2.0.*package.json.*CHANGELOG/s,
  );
  write("0.2.0", "0.2.0 (March)");
  assert.equal(releaseNotes("v0.2.0", root), "### Added\n\nNew.\n");
  assert.match(
    read(".github/workflows/release.yml"),
    /release -- "\$GITHUB_REF_NAME".*build\/release-notes.md/s,
  );
});
