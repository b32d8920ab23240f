// The licence texts of everything that the bundles hold.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TARGET } from "./setup.mjs";
import { output, ROOT } from "./shell.mjs";

/** @typedef {{ name: string, version: string, license: string, folder: string, authors?: unknown, notices?: string[] }} Package */

const OTHERS = `The pen's first line is set in one of the Hershey Fonts, which were created by Dr A. V. Hershey at the US
National Bureau of Standards. Their usual format is by James Hurt of Cognition, Inc.

The Palmer penguins are by Gorman, Williams and Fraser, and by Horst, Hill and Gorman (CC0).

Rust's standard library is copyright the Rust Project Developers, under the MIT or the Apache 2.0 licence.`;

/** @returns {Package[]} The crates that are linked into the wasm. */
function crates() {
  const flags = ["--locked", "--features", "web"];
  const tree = [
    "cargo",
    "tree",
    ...flags,
    "--target",
    TARGET,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  ];
  const linked = new Set(output(tree).match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(
    output(["cargo", "metadata", ...flags, "--format-version=1", "--filter-platform", TARGET]),
  );
  return /** @type {(Package & { manifest_path: string })[]} */ (packages)
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/**
 * A package may credit the work inside it only in a comment that starts with an exclamation mark.
 * @param {string} source
 */
const legalComments = (source) =>
  [...source.matchAll(/^\/\*!(.*?)\*\//gms)].map(([, text = ""]) => text.replace(/^ \* ?/gm, "").trim());

/**
 * @param {string[]} inputs The files that went into the bundles.
 * @returns {Package[]}
 */
function modules(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...folders].sort().map((path) => {
    const folder = join(ROOT, path);
    const sources = new Set(
      inputs.filter((input) => input.startsWith(`${path}/`) && /\.[cm]?js$/.test(input)),
    );
    const notices = [...sources].flatMap((source) => legalComments(readFileSync(join(ROOT, source), "utf8")));
    const about = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { ...about, folder, authors: undefined, notices };
  });
}

/**
 * Each different text once, under the packages that have it.
 * @param {string[]} inputs
 */
export function licences(inputs) {
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const { name, version, license, folder, authors, notices = [] } of [...crates(), ...modules(inputs)]) {
    const files = readdirSync(folder).filter((file) =>
      /^(licen[cs]e|unlicense|copying|copyright|notice)/i.test(file),
    );
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
    if (texts.length === 0)
      texts.push(`It ships no text, and states the licence ${license}. ${authors ?? ""}`);
    for (const text of new Set([...texts, ...notices]))
      holders.set(text, [...(holders.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...holders].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
  return `${[OTHERS, ...sections].join(`\n\n${"=".repeat(79)}\n\n`)}\n`;
}
