// Running programs, and telling the user what is going on.

import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setPriority } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const IS_WINDOWS = process.platform === "win32";

/** @param {string} message */
export function say(message) {
  console.error(`▸ ${message}`);
}

/** A failure that has been put into words, and needs no stack trace. */
export class Failure extends Error {}

/**
 * Runs a script's work, and ends the process with the reason if it fails.
 * @param {() => Promise<void>} work
 */
export function main(work) {
  work().catch((error) => {
    report(error);
    process.exit(1);
  });
}

/** @param {unknown} error */
export function report(error) {
  console.error(error instanceof Failure ? `\n✗ ${error.message}` : error);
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
 * On Windows npm is a batch file, which only a shell can start.
 * @param {string} program
 */
const launching = (program) => ({ cwd: ROOT, shell: IS_WINDOWS && program === "npm" });

/**
 * Runs a command in view of the user. It has to succeed.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run([program = "", ...args], options) {
  const { status } = spawnSync(program, args, { ...launching(program), stdio: "inherit", ...options });
  if (status !== 0) throw new Failure(`This failed: ${[program, ...args].join(" ")}`);
}

/**
 * Runs a command that has to succeed, and shows what it printed only if it does not.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnOptions & { advice?: string, priority?: number }} [options]
 * @returns {Promise<void>}
 */
export function quietly([program = "", ...args], { advice = "", priority, ...options } = {}) {
  return new Promise((resolve, reject) => {
    let log = "";
    const child = spawn(program, args, {
      ...launching(program),
      stdio: ["ignore", "pipe", "pipe"],
      ...options,
    });
    if (child.pid && priority !== undefined) setPriority(child.pid, priority);
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text) => (log += text));
    child.on("error", (error) => (log += error.message));
    child.on("close", (status) => {
      if (status === 0) resolve();
      else reject(new Failure(`This failed: ${[program, ...args].join(" ")}\n\n${log}\n${advice}`.trim()));
    });
  });
}

/**
 * What a command prints, or "" if it fails.
 * @param {string[]} command
 */
export function output([program = "", ...args]) {
  const result = spawnSync(program, args, { ...launching(program), stdio: ["ignore", "pipe", "ignore"] });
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
 * The command that runs a project of playwright.config.mjs.
 * @param {string} project
 * @param {...string} flags
 */
export function pageTests(project, ...flags) {
  return [...packaged("@playwright/test/cli.js"), "test", `--project=${project}`, ...flags];
}
