// Makes the wasm as small as it can be once it is compressed, which is what a reader downloads.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import zopfli from "@gfx/zopfli";
import binaryen from "binaryen";
import { packaged, ROOT, run } from "./shell.mjs";

/** Rust's functions that write a panic's message and then stop. */
const PANICS =
  /::panicking::panic(_fmt|_bounds_check|_const.*)?$|_fail(ed)?$|::(capacity_overflow|handle_error)$|array_out_of_bounds/;

/** The two passes that are held back make the file shorter, but less regular, and so longer in gzip. */
const PASSES = [
  "-Oz",
  "--gufa",
  "--low-memory-unused",
  "-Oz",
  "--one-caller-inline-max-function-size=20",
  "--skip-pass=merge-similar-functions",
];

/**
 * Nobody can see a panic's message in a release build, so each panic becomes a bare trap.
 * The checks that lead to it all stay.
 * @param {Uint8Array} wasm
 */
function withoutPanicMessages(wasm) {
  const module = binaryen.readBinary(wasm);
  for (let i = 0; i < module.getNumFunctions(); i++) {
    const reference = module.getFunctionByIndex(i);
    if (PANICS.test(binaryen.getFunctionInfo(reference).name)) {
      // @ts-expect-error binaryen's declarations leave out this accessor.
      binaryen.Function.setBody(reference, module.unreachable());
    }
  }
  return module.emitBinary();
}

/**
 * Gives the wasm in gzip. Base64 compresses badly, so it is compressed before it is put in the script.
 * @param {Uint8Array} wasm
 */
export async function shrink(wasm) {
  const path = join(ROOT, "build/engine.wasm");
  writeFileSync(path, withoutPanicMessages(wasm));
  run([
    ...packaged("binaryen/bin/wasm-opt"),
    path,
    ...PASSES,
    "--strip-producers",
    "--strip-target-features",
    "-o",
    path,
  ]);
  return zopfli.gzipAsync(readFileSync(path), { numiterations: 5 });
}
