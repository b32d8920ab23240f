// The wasm as the build packed it. It is decoded when this module is first imported, which no worker does.

export { default as compressed } from "./generated/wasm.xz";
