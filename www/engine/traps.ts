// Wasm stops with a bare trap when it panics or runs out of memory. This says which it was.

import { failure } from "./errors.js";
import { takePanic } from "./wasm.js";

/** An error that names the cause if `error` is a trap, and otherwise `error` itself. */
export function explained(error: unknown): unknown {
  if (!(globalThis.WebAssembly && error instanceof WebAssembly.RuntimeError)) return error;
  const panic = takePanic();
  return failure(panic === undefined ? { code: "out-of-memory" } : { code: "internal", panic });
}

/** For calls that take much memory. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw explained(error);
  }
}
