// What the lesson's own script needs from the engine beyond the public library. It may change at any time.

export { checkTableSize, heldOutShare, trials } from "./engine/wasm.js";
