// The one place that names the generated bindings.

import instantiate, { reportPanics } from "./generated/bindings.js";

export * from "./generated/bindings.js";

export async function startEngine(module: WebAssembly.Module): Promise<void> {
  await instantiate({ module_or_path: module });
  reportPanics();
}

/** Uses an object that lives in wasm's memory, and frees it whatever happens. */
export function using<T extends { free(): void }, R>(object: T, use: (object: T) => R): R {
  let hasTrapped = false;
  try {
    return use(object);
  } catch (error) {
    // A trap leaves the object borrowed. Freeing it would throw, and hide the trap.
    hasTrapped = error instanceof WebAssembly.RuntimeError;
    throw error;
  } finally {
    if (!hasTrapped) object.free();
  }
}
