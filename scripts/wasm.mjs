// From src/ to www/engine/generated/: the compressed wasm, its JavaScript glue, its TypeScript types and its constants.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeConstants } from "./constants.mjs";
import { needBindgen, needPackages, needWasmTarget, TARGET, wasmEnvironment } from "./setup.mjs";
import { output, packaged, quietly, ROOT, say } from "./shell.mjs";

export const GENERATED = join(ROOT, "www/engine/generated");
const WASM_OPT = packaged("binaryen/bin/wasm-opt");
const OPTIMISATIONS = [
  // A function is compiled when it is first called, so the first picture should not wait for large ones.
  ...["-O3", "--one-caller-inline-max-function-size=200"],
  // Rust never touches the lowest addresses, which are the far end of its stack.
  ...["--low-memory-unused", "--zero-filled-memory"],
  // Neighbours by name are alike, and so compress better.
  ...["--reorder-functions-by-name", "--strip-debug"],
];

/** @param {string} profile */
async function compileCrate(profile) {
  say("Compiling Rust to WebAssembly (about a minute the first time)");
  // The flags name the folders that the sources are unpacked in, so those have to be there first.
  await quietly(["cargo", "fetch", "--locked", "--target", TARGET]);
  const flags = ["--target", TARGET, "--profile", profile, "--features", "web", "--locked"];
  await quietly(["cargo", "rustc", "--lib", "--crate-type", "cdylib", ...flags], { env: wasmEnvironment() });
  const { target_directory } = JSON.parse(output(["cargo", "metadata", "--no-deps", "--format-version=1"]));
  return join(target_directory, TARGET, profile === "dev" ? "debug" : profile, "mixture_density.wasm");
}

/**
 * A development build checks for overflow, keeps the names in stack traces, and skips wasm-opt.
 * @param {boolean} isDevelopment
 */
export async function compileWasm(isDevelopment) {
  await needWasmTarget();
  const [bindgen, compiled] = await Promise.all([
    needBindgen(),
    compileCrate(isDevelopment ? "dev" : "wasm"),
    needPackages(),
  ]);

  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .update(readFileSync(new URL("constants.mjs", import.meta.url)))
    .update(bindgen)
    .digest("hex");
  const stamp = join(GENERATED, "made-from");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(GENERATED, { recursive: true, force: true });
  await quietly([bindgen, "glue", compiled, GENERATED]);
  const wasm = join(GENERATED, "bindings_bg.wasm");
  await writeConstants(GENERATED);
  if (!isDevelopment) {
    say("Optimising it (about twenty seconds)");
    await quietly([...WASM_OPT, wasm, ...OPTIMISATIONS, "-o", wasm]);
  }
  // Base64 compresses badly, so the wasm is compressed before it is put in the script.
  await quietly([bindgen, "xz", wasm, join(GENERATED, "wasm.xz")]);
  writeFileSync(stamp, hash);
}
