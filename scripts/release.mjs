// Writes release/: every form of the product that needs no toolchain.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { compile } from "./compile.mjs";
import { writeSite } from "./publish.mjs";
import { usePython } from "./setup.mjs";
import { main, quietly, ROOT, say } from "./shell.mjs";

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
  await compile();
  await usePython("scripts/tools/python.txt");
  rmSync(RELEASE, { recursive: true, force: true });
  mkdirSync(RELEASE);
  await zipSite();
  for (const name of ["mixture-density.js", "LICENSES.txt"])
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
