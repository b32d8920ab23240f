// What a release's tag has to agree with.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "./shell.mjs";

/**
 * The changelog's section for a tag such as v0.2.0. It refuses a tag that the packages or the changelog do not have.
 * @param {string} tag
 * @param {string} root The checkout.
 */
export function releaseNotes(tag, root) {
  const version = tag.replace(/^v/, "");
  /** @param {string} name */
  const read = (name) => readFileSync(join(root, name), "utf8");
  // The wheel takes its version from Cargo.toml.
  const versions = {
    "Cargo.toml": /^version = "(.+)"/m.exec(read("Cargo.toml"))?.[1],
    "package.json": JSON.parse(read("package.json")).version,
  };
  const steps = Object.entries(versions)
    .filter(([, own]) => own !== version)
    .map(([name, own]) => `Change the version in ${name} from ${own} to ${version}.`);
  const section = read("CHANGELOG.md")
    .split(/^## /m)
    .find((text) => text.split(/\s/)[0] === version);
  if (!section) steps.push(`Change the heading "Unreleased" in CHANGELOG.md to "${version}".`);
  if (!section || steps.length > 0) {
    const last =
      "Run `cargo check` and `npm install`, which update the lock files. Then commit, and move the tag.";
    throw new Failure([`This commit is not ready for the tag ${tag}.`, ...steps, last].join("\n  "));
  }
  return `${section.slice(section.indexOf("\n")).trim()}\n`;
}
