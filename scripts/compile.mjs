// From src/ and www/ to dist/. The wasm and the worker go inside the script, which so loads anywhere.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { licences } from "./licences.mjs";
import { writeManifest } from "./manifest.mjs";
import { needPackages } from "./setup.mjs";
import { output, packaged, quietly, ROOT, say } from "./shell.mjs";
import { importSource } from "./source.mjs";
import { compileWasm, GENERATED } from "./wasm.mjs";

/** What the Python package ships. */
const NOTEBOOK = "www/notebook/mixture_density/static";
/** The PyTorch module, of which every other copy is made. */
const MDN = "www/notebook/mixture_density/mdn.py";
const LICENCE = "/*! mixture-density | MIT licence | Those of its parts are in LICENSES.txt */";

/** @param {string} path */
const at = (path) => join(ROOT, path);

/**
 * @param {boolean} isDevelopment
 * @param {{ translations: object, fonts: string[] }} lesson
 */
async function bundle(isDevelopment, { translations, fonts }) {
  const { build } = await import("esbuild");
  /** @type {import("esbuild").BuildOptions} */
  const common = {
    absWorkingDir: ROOT,
    bundle: true,
    metafile: true,
    mainFields: ["module", "main"],
    minify: !isDevelopment,
    target: ["es2022", "safari16.4"],
    loader: { ".xz": "binary", ".csv": "text", ".py": "text" },
  };
  /** @param {import("esbuild").BuildOptions} input */
  const asText = async (input) =>
    JSON.stringify((await build({ ...common, ...input, write: false })).outputFiles[0]?.text);
  const define = {
    ELEMENT_STYLES: await asText({ entryPoints: ["www/element/view/styles.css"] }),
    LINK_STYLES: await asText({ entryPoints: ["www/element/link.css"] }),
  };
  const worker = await asText({ entryPoints: ["www/training/worker.ts"] });
  const banner = { js: `${LICENCE}const workerSource=()=>${worker};` };
  // The classic script is one function, so that a lesson which is opened from disk can offer its text to save.
  const classic = { banner: { js: `(function wholeScript(){${banner.js}` }, footer: { js: "})();" } };
  /** @type {(entry: string, outfile: string) => Promise<import("esbuild").BuildResult>} */
  const module = (entry, outfile) =>
    build({ ...common, define, banner, entryPoints: [entry], outfile, format: "esm" });
  const results = await Promise.all([
    build({
      ...common,
      ...classic,
      define,
      entryPoints: ["www/global.ts"],
      outfile: "dist/mixture-density.js",
    }),
    module("www/index.ts", "dist/mixture-density.mjs"),
    module("www/library/index.ts", "dist/library.mjs"),
    build({
      ...common,
      entryPoints: ["www/notebook/widget.ts"],
      outfile: `${NOTEBOOK}/widget.js`,
      format: "esm",
    }),
    build({
      ...common,
      entryPoints: ["www/page/page.ts", "www/page/embed.ts", "www/lab/lab.ts", "www/gallery/gallery.ts"],
      define: { LESSON_TRANSLATIONS: JSON.stringify(translations) },
      loader: { ...common.loader, ".woff2": "file" },
      external: ["fonts/*"],
      entryNames: "[name]",
      assetNames: "fonts/[name]",
      outdir: "dist",
    }),
  ]);
  writeFileSync(
    at("dist/LICENSES.txt"),
    licences([...results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {})), ...fonts]),
  );
}

/** Checks the types, writes their declarations, and keeps those that the package's entry leads to. */
async function declare() {
  const tsc = packaged("typescript/bin/tsc");
  await quietly([
    ...tsc,
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--outDir",
    "build/types",
  ]);
  // No user meets these classes, and `Symbol.dispose` would ask a newer TypeScript of them.
  const bindings = readFileSync(join(GENERATED, "bindings.d.ts"), "utf8").replace(
    /.*Symbol\.dispose.*\n/g,
    "",
  );
  mkdirSync(at("build/types/engine/generated"), { recursive: true });
  writeFileSync(at("build/types/engine/generated/bindings.d.ts"), bindings);
  const reached = output([...tsc, "--ignoreConfig", "--listFilesOnly", "build/types/index.d.ts"]);
  for (const file of reached.split(/\r?\n/).map((path) => relative(at("build/types"), path))) {
    if (!file.startsWith("..")) cpSync(at(`build/types/${file}`), at(`dist/types/${file}`));
  }
}

/** Writes index.html and its fonts. */
async function writeLesson() {
  const [{ buildLesson }, { FONTS, writeFonts }] = await Promise.all([
    import("./lesson/page.mjs"),
    import("./lesson/fonts.mjs"),
  ]);
  const { html, translations, drifts } = buildLesson(at("www/lesson"));
  for (const drift of drifts) say(`${drift}\n  That section stays in English until the two agree.`);
  writeFileSync(at("index.html"), html);
  await writeFonts(at("dist/fonts"), html + JSON.stringify(translations));
  return { html, translations, fonts: Object.values(FONTS) };
}

/**
 * One for the lesson's full width and one for a phone, and the thumbnails of the playground's examples.
 * @param {string} html The lesson, whose first figure the posters stand in for.
 */
async function writePosters(html) {
  /** @type {{ poster(attributes: object, width: number): Promise<string>, thumbnails(): Promise<[string, string][]> }} */
  const { poster, thumbnails } = await importSource("page/poster.js");
  const tag = /<mixture-density .*?>/.exec(html)?.[0] ?? "";
  const attributes = Object.fromEntries([...tag.matchAll(/([\w-]+)="(.*?)"/g)].map(([, ...pair]) => pair));
  writeFileSync(at("dist/poster.svg"), await poster(attributes, 1120));
  writeFileSync(at("dist/poster-narrow.svg"), await poster(attributes, 366));
  for (const [name, picture] of await thumbnails()) writeFileSync(at(`dist/thumbnail-${name}.svg`), picture);
}

/** The size of the one script that an author embeds, gzipped, in bytes. */
export function scriptSize() {
  return gzipSync(readFileSync(at("dist/mixture-density.js")), { level: 9 }).length;
}

export async function compile({ isDevelopment = false } = {}) {
  await needPackages();
  await compileWasm(isDevelopment);
  rmSync(at("dist"), { recursive: true, force: true });
  mkdirSync(at("dist"));
  const lesson = await writeLesson();
  await bundle(isDevelopment, lesson);
  for (const file of ["www/page/embed.html", "www/lab/lab.html", "www/gallery/gallery.html", MDN])
    cpSync(at(file), at(`dist/${basename(file)}`));
  await Promise.all([declare(), writePosters(lesson.html)]);
  await writeManifest(at("dist/custom-elements.json"));
  for (const name of ["mixture-density.js", "custom-elements.json", "LICENSES.txt"])
    cpSync(at(`dist/${name}`), at(`${NOTEBOOK}/${name}`));
  say(`Built dist/. The script is ${(scriptSize() / 1000).toFixed(1)} kB gzipped.`);
}
