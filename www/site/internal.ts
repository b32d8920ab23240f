// A page shares the engine of the embedded script, which is a separate bundle.

export const internal: typeof import("../internal.js") = Reflect.get(
  globalThis,
  Symbol.for("mixture-density"),
);
