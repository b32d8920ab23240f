// Running programs, and telling the user what is going on.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const IS_WINDOWS = process.platform === "win32";

/** @param {string} message */
export function say(message) {
  console.error(`\n▸ ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n✗ ${message}`);
  process.exit(1);
}

/**
 * The full path of the first of these programs that is on PATH.
 * @param {...string} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const endings = IS_WINDOWS ? [".exe", ".cmd", ".bat"] : [""];
  const paths = names.flatMap((name) =>
    folders.flatMap((dir) => endings.map((end) => join(dir, name + end))),
  );
  return paths.find((path) => existsSync(path));
}

/** @param {string} folder */
export function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} options
 */
function spawn([program = "", ...args], options) {
  // On Windows npm is a batch file, which only a shell can start.
  return spawnSync(program, args, { cwd: ROOT, shell: IS_WINDOWS && program === "npm", ...options });
}

/**
 * Runs a command in view of the user, and says whether it succeeded.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(command, options) {
  return spawn(command, { stdio: "inherit", ...options }).status === 0;
}

/**
 * Runs a command that has to succeed.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, options) {
  if (!attempt(command, options)) fail(`This failed: ${command.join(" ")}`);
}

/**
 * What a command prints, or "" if it fails.
 * @param {string[]} command
 */
export function output(command) {
  const result = spawn(command, { stdio: ["ignore", "pipe", "ignore"] });
  return result.status === 0 ? String(result.stdout).trim() : "";
}

/**
 * The command for a program from one of the project's npm packages.
 * @param {string} path
 */
export function packaged(path) {
  return [process.execPath, join(ROOT, "node_modules", path)];
}

/**
 * The command that runs a folder's tests, or only those of the files that start with `prefix`.
 * @param {string} folder
 */
export function nodeTests(folder, prefix = "") {
  const files = readdirSync(join(ROOT, folder)).filter(
    (name) => name.startsWith(prefix) && name.endsWith(".test.mjs"),
  );
  const flags = ["--test", "--test-concurrency=1", "--test-reporter=spec"];
  return [process.execPath, ...flags, ...files.map((name) => join(folder, name))];
}
