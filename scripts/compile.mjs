// From src/ and www/ to dist/. The wasm and the worker go inside the script, which so loads anywhere.

import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { writeManifest } from "./manifest.mjs";
import { needPackages, needWasmTools, wasmEnvironment } from "./setup.mjs";
import { output, packaged, ROOT, run, say } from "./shell.mjs";

/** @param {string} path */
const at = (path) => join(ROOT, path);

async function compileWasm() {
  say("Compiling Rust to WebAssembly (about a minute the first time)");
  const flags = [
    "--target",
    "web",
    "--release",
    "--mode",
    "no-install",
    "--no-pack",
    "--out-dir",
    "build/pkg",
  ];
  const env = wasmEnvironment();
  run(["wasm-pack", "--log-level", "warn", "build", ...flags, "--", "--features", "web", "--locked"], {
    env,
  });

  const raw = readFileSync(at("build/pkg/mixture_density_bg.wasm"));
  const hash = createHash("sha256")
    .update(raw)
    .update(readFileSync(at("scripts/shrink.mjs")))
    .digest("hex");
  const stamp = at("build/engine.from");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  say("Shrinking it (about 20 seconds)");
  const { shrink } = await import("./shrink.mjs");
  writeFileSync(at("build/engine.wasm.gz"), await shrink(raw));
  writeFileSync(stamp, hash);
}

async function bundle() {
  const { build } = await import("esbuild");
  /** @type {import("esbuild").BuildOptions} */
  const common = {
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    target: ["es2022", "safari16.4"],
    loader: { ".gz": "binary", ".csv": "text" },
    // Only the glue's fetching loader reads this, and that is never called.
    define: { "import.meta.url": '""' },
  };
  /** @param {string} entry */
  const asText = async (entry) =>
    (await build({ ...common, entryPoints: [entry], write: false })).outputFiles[0]?.text;
  const define = {
    ...common.define,
    WORKER_SOURCE: JSON.stringify(await asText("www/training/worker.ts")),
    ELEMENT_STYLES: JSON.stringify(await asText("www/element/styles.css")),
  };
  const banner = { js: "/*! mixture-density | MIT licence */" };
  const library = { ...common, define, banner };
  await Promise.all([
    build({ ...library, entryPoints: ["www/global.ts"], outfile: "dist/mixture-density.js" }),
    build({ ...library, entryPoints: ["www/index.ts"], outfile: "dist/mixture-density.mjs", format: "esm" }),
    build({ ...common, entryPoints: ["www/page/page.ts", "www/page/embed.ts"], outdir: "dist" }),
  ]);
}

/** Writes the type declarations, and keeps those that the package's entry leads to. */
function declare() {
  const tsc = packaged("typescript/bin/tsc");
  run([...tsc, "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", "build/types"]);
  const reached = output([...tsc, "--ignoreConfig", "--listFilesOnly", "build/types/index.d.ts"]);
  for (const file of reached.split(/\r?\n/).map((path) => relative(at("build/types"), path))) {
    if (!file.startsWith("..")) cpSync(at(`build/types/${file}`), at(`dist/types/${file}`));
  }
}

/** The size of the one script that an author embeds, gzipped, in bytes. */
export function scriptSize() {
  return gzipSync(readFileSync(at("dist/mixture-density.js")), { level: 9 }).length;
}

export async function compile() {
  needPackages();
  needWasmTools();
  await compileWasm();
  rmSync(at("dist"), { recursive: true, force: true });
  mkdirSync(at("dist"));
  await bundle();
  cpSync(at("www/page/embed.html"), at("dist/embed.html"));
  declare();
  await writeManifest(at("dist/custom-elements.json"));
  console.log(`dist/mixture-density.js is ${(scriptSize() / 1000).toFixed(1)} kB gzipped.`);
}
