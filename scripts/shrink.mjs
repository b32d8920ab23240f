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
 * Blanks the places in the source that those messages would have named. Each is a record of four
 * words: where a file's name is, its length, a line and a column.
 * @param {Buffer} wasm
 */
function withoutPanicPlaces(wasm) {
  const module = binaryen.readBinary(wasm);
  // @ts-expect-error binaryen's declarations have an older name for this.
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const result = Buffer.from(wasm);
  const original = Buffer.from(data);
  const constants = result.subarray(result.indexOf(original)).subarray(0, original.length);
  for (let at = 0; at + 16 <= original.length; at += 4) {
    const [start, length] = [original.readUInt32LE(at) - offset, original.readUInt32LE(at + 4)];
    if (
      start >= 0 &&
      length < 300 &&
      /^[\w/\\.-]+\.rs\0$/.test(original.toString("latin1", start, start + length + 1))
    ) {
      constants.fill(0, at, at + 16);
    }
  }
  return result;
}

/**
 * Gives the wasm in gzip. Base64 compresses badly, so it is compressed before it is put in the script.
 * @param {Buffer} wasm
 */
export async function shrink(wasm) {
  const path = join(ROOT, "build/engine.wasm");
  writeFileSync(path, withoutPanicMessages(withoutPanicPlaces(wasm)));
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
