// The slow checks that need other people's programs: tutorial hosts, package managers and Firefox.

import { join } from "node:path";
import { compile } from "./compile.mjs";
import { cached, needChromium, needPackages, needSystemPackages, needWasmPack, useConda } from "./setup.mjs";
import { main, nodeTests, putOnPath, quietly, ROOT, run, say, which } from "./shell.mjs";

/** @param {string} folder */
async function installMkDocs(folder) {
  say("Installing MkDocs Material (about 20 seconds, once)");
  await quietly(["python3", "-m", "venv", folder]);
  await quietly([join(folder, "bin/pip"), "install", "mkdocs-material"]);
}

main(async () => {
  await compile();
  await Promise.all([needChromium(), needWasmPack(), needPackages(join(ROOT, "tests/hosts"))]);
  if (!which("firefox", "firefox-esr"))
    await needSystemPackages(["firefox-esr"], "brew install --cask firefox");
  for (const program of ["mdbook", "geckodriver"].filter((program) => !which(program)))
    await useConda(program, [program], `${program} is missing. Run:\n\n  cargo install ${program}`);
  if (!which("mkdocs")) putOnPath(join(await cached("mkdocs-material", installMkDocs), "bin"));
  run(nodeTests("tests/hosts", process.argv[2]));
});
