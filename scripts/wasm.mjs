// From src/ to www/engine/generated/: the compressed wasm, its JavaScript glue and its TypeScript types.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needBindgen, needWasmTarget, TARGET, wasmEnvironment } from "./setup.mjs";
import { output, packaged, quietly, ROOT, say } from "./shell.mjs";

export const GENERATED = join(ROOT, "www/engine/generated");
const WASM_OPT = packaged("binaryen/bin/wasm-opt");

/**
 * Functions with like names have like code, which compresses better side by side.
 * Laying out each function's branches afresh, which needs it flat first, lets -Oz find more.
 * The two passes that are held back make the file shorter, but less regular, and so longer once compressed.
 */
const PASSES = [
  "--reorder-functions-by-name",
  "-Oz",
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
  "--low-memory-unused",
  "--one-caller-inline-max-function-size=20",
  "--skip-pass=merge-similar-functions",
  "--strip-producers",
  "--strip-target-features",
];

/**
 * Code compresses better when it repeats itself. So a function with a large frame stays out of its one
 * caller, and branches keep the plain form that they share with others.
 */
const LLVM_SWITCHES = ["-inline-max-stacksize=16", "-enable-pre=false"];

/** @param {string} profile */
async function compileCrate(profile) {
  say("Compiling Rust to WebAssembly (about a minute the first time)");
  // The flags name the folders that the sources are unpacked in, so those have to be there first.
  await quietly(["cargo", "fetch", "--locked", "--target", TARGET]);
  const flags = ["--target", TARGET, "--profile", profile, "--features", "web", "--locked"];
  const switches = profile === "dev" ? [] : LLVM_SWITCHES.map((name) => `-Cllvm-args=${name}`);
  await quietly(["cargo", "rustc", "--lib", "--crate-type", "cdylib", ...flags, "--", ...switches], {
    env: wasmEnvironment(),
  });
  const { target_directory } = JSON.parse(output(["cargo", "metadata", "--no-deps", "--format-version=1"]));
  return join(target_directory, TARGET, profile === "dev" ? "debug" : profile, "mixture_density.wasm");
}

/**
 * wasm-bindgen's names hold hashes, and stand in both the wasm and its glue. wasm-opt shortens them in the
 * one, and says how, so that the other can follow.
 * @param {string} wasm
 * @param {string} glue
 */
async function shortenNames(wasm, glue) {
  /** @type {{ imports: string[][], exports: string[][] }} */
  const { imports, exports } = JSON.parse(
    output([...WASM_OPT, wasm, "-g", "--minify-imports-and-exports-and-modules", "-o", wasm]),
  );
  // Every import then comes from a module called "a".
  const rows = [[imports[0]?.[0], "a"], ...imports, ...exports];
  const short = Object.fromEntries(rows.map((row) => row.slice(-2)));
  // Only where the glue meets the wasm: a class's method may have the name of an export.
  const atBoundary = /(?<=\bwasm\.)\w+|\b__wb\w+(?=: function)|(?<=")\.\/bindings_bg\.js/g;
  writeFileSync(
    glue,
    readFileSync(glue, "utf8").replace(atBoundary, (name) => short[name] ?? name),
  );
}

/**
 * A development build checks for overflow, keeps the names in stack traces, and is not shrunk.
 * @param {boolean} isDevelopment
 */
export async function compileWasm(isDevelopment) {
  await needWasmTarget();
  const [bindgen, compiled] = await Promise.all([
    needBindgen(),
    compileCrate(isDevelopment ? "dev" : "wasm"),
  ]);

  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .update(bindgen)
    .digest("hex");
  const stamp = join(GENERATED, "made-from");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(GENERATED, { recursive: true, force: true });
  await quietly([bindgen, "glue", compiled, GENERATED]);
  const wasm = join(GENERATED, "bindings_bg.wasm");
  if (!isDevelopment) {
    say("Shrinking it (about half a minute)");
    await shortenNames(wasm, join(GENERATED, "bindings.js"));
    await quietly([...WASM_OPT, wasm, ...PASSES, "-o", wasm]);
  }
  // Base64 compresses badly, so the wasm is compressed before it is put in the script.
  await quietly([bindgen, "xz", wasm, join(GENERATED, "wasm.xz")]);
  writeFileSync(stamp, hash);
}
