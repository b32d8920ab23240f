// Gets whatever this machine lacks. It runs before npm's packages are there, so it uses none.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, homedir } from "node:os";
import { join } from "node:path";
import { Failure, output, putOnPath, quietly, ROOT, say, which } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
/** The Rust to fetch when the installed one cannot get the wasm target. */
const CONDA_RUST = "1.96.0";
const ONLINE = "Check the connection to the package registry, and any proxy settings.";

/** Tools are shared by all clones, in a folder for each version. */
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "mixture-density");

/** @param {string} name */
const isCached = (name) => existsSync(join(CACHE, name, ".complete"));

/**
 * A folder of the cache, which `make` fills unless an earlier call has finished doing so.
 * @param {string} name
 * @param {(folder: string) => Promise<void>} make
 */
export async function cached(name, make) {
  const folder = join(CACHE, name);
  if (!isCached(name)) {
    rmSync(folder, { recursive: true, force: true });
    await make(folder);
    writeFileSync(join(folder, ".complete"), "");
  }
  return folder;
}

/** @param {string} [folder] */
export async function needPackages(folder = ROOT) {
  const wanted = readFileSync(join(folder, "package-lock.json"), "utf8");
  const stamp = join(folder, "node_modules", ".installed-from");
  // Under `prepare`, npm has just installed them itself.
  const isPreparing =
    process.env.npm_lifecycle_event === "prepare" && existsSync(join(folder, "node_modules/esbuild"));
  if (isPreparing || (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted)) return;
  say("Installing npm packages (a few seconds)");
  // With scripts on, npm would call `prepare`, and so this file again.
  const command = ["npm", "ci", "--ignore-scripts", "--include=dev", "--dry-run=false"];
  await quietly(command, { cwd: folder, advice: ONLINE });
  writeFileSync(stamp, wanted);
}

/**
 * Puts a conda-forge environment on PATH, making it first if need be.
 * @param {string} name
 * @param {string[]} packages
 * @param {string} advice What to do where that is not possible.
 */
export async function useConda(name, packages, advice) {
  const folder = await cached(name, (folder) => {
    const conda = which("micromamba", "mamba", "conda");
    if (!conda) throw new Failure(advice);
    say(`Installing ${packages.join(" ")} from conda-forge (about a minute, once)`);
    const command = [conda, "create", "-y", "-p", folder, "--override-channels", "-c", "conda-forge"];
    return quietly([...command, ...packages], { advice });
  });
  putOnPath(join(folder, "bin"));
  return folder;
}

export async function needWasmTarget() {
  if (existsSync(output(["rustc", "--print", "target-libdir", "--target", TARGET]))) return;
  const name = `rust-${CONDA_RUST}`;
  let advice = `Rust with the target ${TARGET} is missing. Install Rust from https://rustup.rs, and try again.`;
  if (which("rustup") && !isCached(name)) {
    say("Adding Rust's wasm target (a few seconds, once)");
    try {
      return await quietly(["rustup", "target", "add", TARGET], { timeout: 300_000 });
    } catch (error) {
      advice = `${/** @type {Error} */ (error).message}\n\nCheck that rustup can reach its server. Or install micromamba, through which set-up can get Rust from conda-forge.`;
    }
  }
  await useConda(name, [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`], advice);
}

/**
 * Builds programs from a package in scripts/tools, whose lock file pins all that goes into them.
 * @param {string} tool
 * @param {string[]} crates
 * @param {string} label
 * @returns {Promise<string>} The folder that holds them.
 */
async function needCargoPrograms(tool, crates, label) {
  const source = join(ROOT, "scripts/tools", tool);
  const hash = createHash("sha256");
  for (const file of readdirSync(source)
    .filter((name) => /\.(lock|rs)$/.test(name))
    .sort())
    hash.update(readFileSync(join(source, file)));
  const folder = await cached(`${tool}-${hash.digest("hex").slice(0, 12)}`, async (folder) => {
    say(label);
    // A debug build is ready in half the time, and is fast enough.
    const command = ["cargo", "build", "--locked", "--target-dir", folder];
    const advice = `${ONLINE} Building also needs a C linker, as in build-essential or Xcode's command line tools.`;
    // The crate's own build ends on one core, for most of a minute. So it goes first, and this fills the other cores.
    const priority = constants.priority.PRIORITY_LOW;
    await quietly([...command, ...crates.flatMap((name) => ["--package", name])], {
      cwd: source,
      advice,
      priority,
    });
    // Hundreds of megabytes that the programs no longer need.
    for (const leftover of ["build", "deps", "incremental"])
      rmSync(join(folder, "debug", leftover), { recursive: true, force: true });
  });
  return join(folder, "debug");
}

/** Gives the program that writes the wasm's JavaScript glue and its types. */
export async function needBindgen() {
  const label = "Building wasm-bindgen's generator (half a minute, once)";
  return join(await needCargoPrograms("bindgen", ["bindgen"], label), "bindgen");
}

/** Puts wasm-pack and wasm-bindgen's test runner on PATH. */
export async function needWasmPack() {
  const label = "Building wasm-pack and its test runner (two minutes, once)";
  putOnPath(await needCargoPrograms("testing", ["wasm-pack", "wasm-bindgen-cli"], label));
}

/** The environment for compiling to wasm. Its flags take the place of those in .cargo/config.toml. */
export function wasmEnvironment() {
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  // Panic messages name source files. These keep the builder's folders out of the published script.
  const sources = existsSync(registry) ? readdirSync(registry).map((name) => join(registry, name)) : [];
  const own = ["-Ctarget-feature=+simd128", ...sources.map((path) => `--remap-path-prefix=${path}=`)];
  const given = process.env.RUSTFLAGS?.split(" ").filter(Boolean) ?? [];
  return { ...process.env, CARGO_ENCODED_RUSTFLAGS: [...given, ...own].join("\x1f") };
}

export async function needLinters() {
  if (output(["cargo", "fmt", "--version"]) && output(["cargo", "clippy", "--version"])) return;
  say("Adding rustfmt and clippy");
  const advice = "Without rustup, install rustfmt and clippy from wherever your Rust came from.";
  await quietly(["rustup", "component", "add", "rustfmt", "clippy"], { advice });
}

/**
 * Puts a Python environment on PATH.
 * @param {string} requirements The file that lists its packages.
 */
export async function usePython(requirements) {
  const pins = join(ROOT, requirements);
  const hash = createHash("sha256").update(readFileSync(pins)).digest("hex").slice(0, 12);
  const programs = process.platform === "win32" ? "Scripts" : "bin";
  const folder = await cached(`python-${hash}`, async (folder) => {
    if (!output(["python3", "-c", "import ensurepip; print(1)"]))
      await needSystemPackages(["python3", "python3-venv"], "(your package manager) install python3");
    say(`Installing the Python packages of ${requirements} (about a minute, once)`);
    await quietly(["python3", "-m", "venv", folder]);
    await quietly([join(folder, programs, "pip"), "install", "--requirement", pins], { advice: ONLINE });
  });
  putOnPath(join(folder, programs));
}

/**
 * As root, installs Debian packages. Otherwise it stops with the line to run.
 * @param {string[]} packages
 * @param {string} elsewhere The line for a machine without apt.
 */
export async function needSystemPackages(packages, elsewhere) {
  const hasApt = which("apt-get");
  if (!hasApt || process.getuid?.() !== 0) {
    const line = hasApt ? `sudo apt-get install ${packages.join(" ")}` : elsewhere;
    throw new Failure(`This needs ${packages.join(", ")}. Run:\n\n  ${line}`);
  }
  say(`Installing ${packages.join(", ")} (about a minute)`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  // One dead source makes this fail, and the others may still have the packages.
  await quietly(["apt-get", "update"]).catch(() => {});
  const advice = "Check apt's sources, or install the same programs in another way and put them on PATH.";
  await quietly(["apt-get", "install", "-y", "--no-install-recommends", ...packages], { env, advice });
}

/**
 * The browser for the page tests. Chromium's headless shell builds no window around each page, and so takes under
 * half the time. Where the system has no package of it, the whole browser does as well.
 */
export async function needTestBrowser() {
  const SHELL = "chromium-headless-shell";
  await needChromium();
  if (!which(SHELL)) await needSystemPackages([SHELL], "").catch(() => {});
  return which(SHELL) ?? process.env.CHROMIUM;
}

/** Chromium and its driver. Sets CHROMIUM, by which the tests and the benchmark find it. */
export async function needChromium() {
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
    await needSystemPackages(["chromium", "chromium-driver", "fonts-dejavu-core"], elsewhere);
  }
  process.env.CHROMIUM = find();
}
