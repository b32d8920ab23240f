// Gets whatever this machine lacks. It runs before npm's packages are there, so it uses none.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { attempt, fail, output, putOnPath, ROOT, run, say, which } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
const WASM_PACK = "0.14.0";
/** The Rust to fetch when the installed one cannot get the wasm target. */
const CONDA_RUST = "1.96.0";

/** Tools are shared by all clones, in a folder for each version. */
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "mixture-density");

/** @param {string} [folder] */
export function needPackages(folder = ROOT) {
  const wanted = readFileSync(join(folder, "package-lock.json"), "utf8");
  const stamp = join(folder, "node_modules", ".installed-from");
  // Under `prepare`, npm has just installed them itself.
  const isPreparing =
    process.env.npm_lifecycle_event === "prepare" && existsSync(join(folder, "node_modules/esbuild"));
  if (isPreparing || (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted)) return;
  say("Installing npm packages (a few seconds)");
  // With scripts on, npm would call `prepare`, and so this file again.
  run(["npm", "ci", "--ignore-scripts", "--include=dev", "--dry-run=false"], { cwd: folder });
  writeFileSync(stamp, wanted);
}

/**
 * Puts a conda-forge environment on PATH, making it first if need be. Says whether that worked.
 * @param {string} name
 * @param {string[]} packages
 */
export function useConda(name, packages) {
  const folder = join(CACHE, name);
  const stamp = join(folder, ".complete");
  if (!existsSync(stamp)) {
    const conda = which("micromamba", "mamba", "conda");
    if (!conda) return false;
    say(`Installing ${packages.join(" ")} from conda-forge into ${folder} (about a minute)`);
    rmSync(folder, { recursive: true, force: true });
    const command = [conda, "create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge"];
    if (!attempt([...command, ...packages])) return false;
    writeFileSync(stamp, "");
  }
  putOnPath(join(folder, "bin"));
  return true;
}

function needWasmTarget() {
  const hasTarget = () => existsSync(output(["rustc", "--print", "target-libdir", "--target", TARGET]));
  if (hasTarget()) return;
  const name = `rust-${CONDA_RUST}`;
  if (which("rustup") && !existsSync(join(CACHE, name, ".complete"))) {
    say("Adding Rust's wasm target (about 20 seconds)");
    if (attempt(["rustup", "target", "add", TARGET], { timeout: 300_000 }) && hasTarget()) return;
  }
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, `wasm-pack=${WASM_PACK}`];
  if (!useConda(name, packages)) {
    fail(`Rust's wasm target is missing. With rustup installed, run:\n\n  rustup target add ${TARGET}`);
  }
}

/**
 * Builds a crate's programs by way of an empty package that depends on it, because cargo then picks
 * dependencies that suit the installed Rust. `cargo install` takes the newest, which may need a later Rust,
 * and with `--locked` it fails on a mirror that lacks one of the locked versions.
 * @param {string} program
 * @param {string} crate
 * @param {string} version
 */
function needCargoProgram(program, crate, version) {
  const isThere = () => output([program, "--version"]).endsWith(` ${version}`);
  if (isThere()) return;
  const folder = join(CACHE, `${program}-${version}`);
  // A debug build is ready in half the time, and is fast enough.
  const programs = join(folder, "debug");
  putOnPath(programs);
  if (isThere()) return;
  say(`Building ${program} ${version} into ${folder} (about a minute, once)`);
  const manifest = `package = { name = "tool", edition = "2024" }
lib.path = "empty.rs"
dependencies.${crate} = "=${version}"
profile.dev.debug = false
[workspace]`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "Cargo.toml"), manifest);
  if (!attempt(["cargo", "build", "--package", crate, "--target-dir", folder], { cwd: folder })) {
    fail(`${program} is missing. Run:\n\n  cargo install ${crate} --version ${version} --locked`);
  }
  // Hundreds of megabytes that the programs no longer need.
  for (const leftover of ["build", "deps"])
    rmSync(join(programs, leftover), { recursive: true, force: true });
}

/** Rust with the wasm target, wasm-pack and wasm-bindgen. */
export function needWasmTools() {
  needWasmTarget();
  if (!which("wasm-pack")) needCargoProgram("wasm-pack", "wasm-pack", WASM_PACK);
  // The program has to match the crate exactly.
  const lock = readFileSync(join(ROOT, "Cargo.lock"), "utf8");
  needCargoProgram(
    "wasm-bindgen",
    "wasm-bindgen-cli",
    /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1] ?? "",
  );
}

/** The environment for compiling to wasm. Its flags take the place of those in .cargo/config.toml. */
export function wasmEnvironment() {
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  // The second keeps the builder's home folder out of the published script.
  const own = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${registry}=`];
  const given = process.env.RUSTFLAGS?.split(" ").filter(Boolean) ?? [];
  return { ...process.env, CARGO_ENCODED_RUSTFLAGS: [...given, ...own].join("\x1f") };
}

export function needLinters() {
  if (output(["cargo", "fmt", "--version"]) && output(["cargo", "clippy", "--version"])) return;
  say("Adding rustfmt and clippy");
  if (!attempt(["rustup", "component", "add", "rustfmt", "clippy"])) {
    fail("Rust's linters are missing. Run:\n\n  rustup component add rustfmt clippy");
  }
}

/**
 * Installs Debian packages, where that needs no password. Otherwise it stops with the line to run.
 * @param {string[]} packages
 * @param {string} elsewhere The line for a machine without apt.
 */
export function needSystemPackages(packages, elsewhere) {
  if (!which("apt-get")) fail(`${packages.join(" and ")} must be installed. Run:\n\n  ${elsewhere}`);
  const apt = [...(process.getuid?.() === 0 ? [] : ["sudo", "-n"]), "apt-get", "-qq"];
  say(`Installing ${packages.join(", ")} (about a minute)`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt([...apt, "update"]);
  if (!attempt([...apt, "install", "-y", "--no-install-recommends", ...packages], { env })) {
    fail(`They could not be installed. Run:\n\n  sudo apt-get install ${packages.join(" ")}`);
  }
}

/** Chromium and its driver. Sets CHROMIUM, by which the tests and the benchmark find it. */
export function needChromium() {
  const MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  const find = () =>
    process.env.CHROMIUM ??
    which("chromium", "chromium-browser", "google-chrome", "chrome") ??
    [MAC].find(existsSync);
  if (!find() || !which("chromedriver")) {
    const elsewhere =
      process.platform === "darwin"
        ? "brew install --cask google-chrome chromedriver"
        : "(your package manager) install chromium chromedriver, or set CHROMIUM to a Chrome's path";
    needSystemPackages(["chromium", "chromium-driver", "fonts-dejavu-core"], elsewhere);
  }
  process.env.CHROMIUM = find();
}
