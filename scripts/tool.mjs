// Runs any command with the project's Rust, wasm-pack and wasm-bindgen on PATH.

import { needWasmTools } from "./setup.mjs";
import { run } from "./shell.mjs";

needWasmTools();
run(process.argv.slice(2));
