// Every check, the quickest first.

import { compile } from "./compile.mjs";
import { needChromium, needLinters, TARGET, wasmEnvironment } from "./setup.mjs";
import { nodeTests, packaged, run, say } from "./shell.mjs";

await compile();
needLinters();
needChromium();

const clippy = ["cargo", "clippy", "--locked", "--all-targets"];
const wasmPack = ["wasm-pack", "test", "--mode", "no-install"];
/** @type {[string, string[]][]} */
const CHECKS = [
  ["rustfmt", ["cargo", "fmt", "--check"]],
  ["Biome", [...packaged("@biomejs/biome/bin/biome"), "ci", "--error-on-warnings"]],
  ["Types of the scripts", [...packaged("typescript/bin/tsc"), "-p", "scripts"]],
  ["Types of the source", packaged("typescript/bin/tsc")],
  ["clippy", [...clippy, "--", "-D", "warnings"]],
  ["clippy for wasm", [...clippy, "--target", TARGET, "--features", "web", "--", "-D", "warnings"]],
  ["Rust tests", ["cargo", "test", "--locked"]],
  ["Rust tests as wasm, in Node", [...wasmPack, "--node"]],
  ["Rust tests as wasm, in Chromium", [...wasmPack, "--headless", "--chrome"]],
  ["The JavaScript library", nodeTests("tests/library")],
  ["The element and the page", nodeTests("tests/browser")],
];
for (const [name, command] of CHECKS) {
  say(name);
  run(command, { env: command[0] === "wasm-pack" ? wasmEnvironment() : process.env });
}
say("All checks passed.");
