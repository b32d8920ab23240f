// The crate's limits, as numbers that are there before the wasm has started.

export * from "./generated/limits.js";
