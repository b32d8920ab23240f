// Writes release/: every form of the product that needs no toolchain. Given a tag, it checks that first, and writes its notes.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { compile } from "./compile.mjs";
import { writeSite } from "./publish.mjs";
import { usePython } from "./setup.mjs";
import { main, quietly, ROOT, say } from "./shell.mjs";
import { releaseNotes } from "./version.mjs";

const RELEASE = join(ROOT, "release");

async function zipSite() {
  const { zipSync } = await import("fflate");
  const site = join(ROOT, "build/site");
  writeSite(site);
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(site, path)).isFile(),
  );
  const files = paths
    .sort()
    .map((path) => [`mixture-density/${path.replaceAll(sep, "/")}`, readFileSync(join(site, path))]);
  writeFileSync(join(RELEASE, "mixture-density-site.zip"), zipSync(Object.fromEntries(files)));
}

main(async () => {
  const [tag] = process.argv.slice(2);
  const notes = tag && releaseNotes(tag, ROOT);
  await compile();
  if (notes) writeFileSync(join(ROOT, "build/release-notes.md"), notes);
  await usePython("scripts/tools/python.txt");
  rmSync(RELEASE, { recursive: true, force: true });
  mkdirSync(RELEASE);
  await zipSite();
  for (const name of ["mixture-density.js", "mdn.py", "LICENSES.txt"])
    cpSync(join(ROOT, "dist", name), join(RELEASE, name));
  await quietly(["npm", "pack", "--ignore-scripts", "--pack-destination", RELEASE]);
  await quietly(["hatchling", "build", "--target", "wheel", "--directory", RELEASE]);
  const names = readdirSync(RELEASE).sort();
  /** @param {string} name */
  const line = (name) =>
    `${createHash("sha256")
      .update(readFileSync(join(RELEASE, name)))
      .digest("hex")}  ${name}\n`;
  writeFileSync(join(RELEASE, "SHA256SUMS"), names.map(line).join(""));
  say(`Wrote release/: ${names.join(", ")} and SHA256SUMS`);
});
