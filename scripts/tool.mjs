// Runs any command with the project's Rust, wasm-pack and wasm-bindgen on PATH.

import { needWasmPack, needWasmTarget } from "./setup.mjs";
import { main, run } from "./shell.mjs";

main(async () => {
  await needWasmTarget();
  await needWasmPack();
  run(process.argv.slice(2));
});
