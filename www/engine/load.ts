// Unpacks and starts the WebAssembly that is inside this script.

import { XzReadableStream } from "xz-decompress";
import { failure } from "./errors.js";
import compressed from "./generated/wasm.xz";
import { nextTask } from "./turns.js";
import { startEngine } from "./wasm.js";

/** The smallest module there is. If even this is refused, a policy is the cause. */
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** How long unpacking goes on at a stretch, in milliseconds. */
const STRETCH = 10;

let loading: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;

/** Call and await this once, before anything else. It makes no request. */
export function init(): Promise<void> {
  loading ??= load();
  return loading;
}

/** Unpacking would be one long task. With this, it pauses after each stretch. */
function inShortTasks(): TransformStream<Uint8Array, Uint8Array> {
  let start = performance.now();
  return new TransformStream({
    async transform(chunk, output) {
      output.enqueue(chunk);
      if (performance.now() < start + STRETCH) return;
      await nextTask();
      start = performance.now();
    },
  });
}

async function load(): Promise<void> {
  try {
    const packed = new Response(compressed).body as ReadableStream<Uint8Array>;
    // As a stream, it is compiled on another core while the rest of it is being unpacked.
    const wasm = new Response(new XzReadableStream(packed).pipeThrough(inShortTasks()), {
      headers: { "content-type": "application/wasm" },
    });
    const module = await WebAssembly.compileStreaming(wasm);
    await startEngine(module);
    compiled = module;
  } catch (cause) {
    // WebKit compiles under any policy, and only refuses to instantiate.
    await globalThis.WebAssembly?.instantiate(EMPTY_MODULE).catch(() => {
      throw Object.assign(failure({ code: "wasm-forbidden" }), { cause });
    });
    throw Object.assign(failure({ code: "wasm-unsupported" }), { cause });
  }
}

/** Throws unless `init` has finished. Gives the compiled wasm, which the workers share. */
export function ready(): WebAssembly.Module {
  if (!compiled) throw failure({ code: "not-initialised" });
  return compiled;
}

export const isReady = (): boolean => compiled !== undefined;
