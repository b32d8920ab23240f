// Every check. Those that take seconds come first, and then two lanes run side by side.

import { readdirSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { compile } from "./compile.mjs";
import { needChromium, needLinters, needWasmPack, TARGET, usePython, wasmEnvironment } from "./setup.mjs";
import { Failure, main, packaged, pageTests, quietly, ROOT, report, say } from "./shell.mjs";

/** @typedef {[name: string, command: string[]]} Stage */

/** @type {(folder: string, ending: string) => string[]} */
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);
/** cargo finds neither the modules that a macro declares nor the tools. */
const unlisted = [...filesIn("src/figures", ".rs"), "scripts/tools/bindgen/main.rs"];
/** @param {string[]} flags */
const clippy = (...flags) => ["cargo", "clippy", "--locked", ...flags, "--", "-D", "warnings"];
const wasmPack = ["wasm-pack", "test", "--mode", "no-install"];

/** @type {Stage[]} */
const LINTS = [
  ["rustfmt", ["cargo", "fmt", "--check", "--", ...unlisted]],
  ["Biome", [...packaged("@biomejs/biome/bin/biome"), "ci", "--error-on-warnings"]],
  ["ruff", ["ruff", "check", "--quiet"]],
  ["ruff's format", ["ruff", "format", "--check", "--quiet"]],
  ["Types of the Python", ["mypy"]],
  ["Types of the scripts", [...packaged("typescript/bin/tsc"), "-p", "scripts"]],
  ["Types of the source", packaged("typescript/bin/tsc")],
];

/**
 * These only compute. They give way to the page tests, and so use the time in which those wait for frames.
 * @type {Stage[]}
 */
const COMPUTING = [
  ["clippy", clippy("--all-targets")],
  ["clippy without the web", clippy("--lib")],
  ["clippy for wasm", clippy("--all-targets", "--target", TARGET)],
  ["clippy for the tools", clippy("--manifest-path=scripts/tools/bindgen/Cargo.toml", "--target-dir=target")],
  ["The Python package", ["pytest", "--quiet"]],
  [
    "The JavaScript library",
    [process.execPath, "--test", "--test-reporter=spec", ...filesIn("tests/library", ".test.mjs")],
  ],
  ["Rust tests as wasm, in Node", [...wasmPack, "--node"]],
  ["Rust tests as wasm, in Chromium", [...wasmPack, "--headless", "--chrome", "--test", "canvas"]],
  ["Rust tests", ["cargo", "test", "--locked"]],
];

/** @type {Stage[]} */
const PAGES = [["The element and the pages", pageTests("browser")]];

/**
 * Does some work, and says how long it took.
 * @param {string} name
 * @param {() => Promise<void>} work
 */
async function timed(name, work) {
  const start = performance.now();
  await work();
  say(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}

/**
 * Runs stages in turn. One that fails shows its output at once, and the others still run.
 * @param {Stage[]} stages
 * @param {number} [priority]
 * @returns {Promise<string[]>} The names of those that failed.
 */
async function lane(stages, priority) {
  const failed = [];
  for (const [name, command] of stages) {
    const env = command[0] === "wasm-pack" ? wasmEnvironment() : process.env;
    try {
      await timed(name, () => quietly(command, { env, priority }));
    } catch (error) {
      report(error);
      failed.push(name);
    }
  }
  return failed;
}

/** @param {string[]} failed */
function refuse(failed) {
  if (failed.length > 0) throw new Failure(`These failed: ${failed.join("; ")}.`);
}

main(() =>
  timed("All checks passed", async () => {
    await timed("The build and the tools", async () => {
      await compile();
      await needLinters();
      await usePython("scripts/tools/python.txt");
      await Promise.all([needChromium(), needWasmPack()]);
    });
    refuse(await lane(LINTS));
    say("Running the tests (some minutes)");
    refuse((await Promise.all([lane(PAGES), lane(COMPUTING, constants.priority.PRIORITY_LOW)])).flat());
  }),
);
