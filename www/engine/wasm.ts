// The one place that names the generated bindings.

export {
  ask,
  checkSize,
  checkTableSize,
  exampleSize,
  Figure,
  freshSeed,
  Network,
  newMixture,
  Points,
  Run,
  Sheet,
  sample,
  trueDensity,
} from "../../build/pkg/mixture_density.js";

import instantiate from "../../build/pkg/mixture_density.js";

export async function startEngine(bytes: ArrayBuffer): Promise<void> {
  await instantiate({ module_or_path: bytes });
}

/** Uses an object that lives in wasm's memory, and frees it whatever happens. */
export function using<T extends { free(): void }, R>(object: T, use: (object: T) => R): R {
  try {
    return use(object);
  } finally {
    object.free();
  }
}
