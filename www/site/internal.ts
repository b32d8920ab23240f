// A page shares the engine of the embedded script, which is a separate bundle.

export type Internal = typeof import("../internal.js");

const lent = (): Internal => Reflect.get(globalThis, Symbol.for("mixture-density"));

/** For a page whose own script runs after the embedded one, as the lab's does. */
export const internal = lent();

/** For one whose own script runs first, as the lesson's does. It waits until the wasm has started. */
export async function engine(): Promise<Internal> {
  await customElements.whenDefined("mixture-density");
  await lent().init();
  return lent();
}
