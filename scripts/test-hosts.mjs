// The slow checks that need other people's programs: tutorial hosts, package managers and Firefox.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./compile.mjs";
import { CACHE, needChromium, needPackages, needSystemPackages, useConda } from "./setup.mjs";
import { fail, nodeTests, putOnPath, ROOT, run, say, which } from "./shell.mjs";

await compile();
needChromium();
needPackages(join(ROOT, "tests/hosts"));
if (!which("firefox", "firefox-esr")) needSystemPackages(["firefox-esr"], "brew install --cask firefox");
for (const program of ["mdbook", "geckodriver"]) {
  if (!which(program) && !useConda(program, [program]))
    fail(`${program} is missing. Run:\n\n  cargo install ${program}`);
}
if (!which("mkdocs")) {
  const folder = join(CACHE, "mkdocs-material");
  if (!existsSync(join(folder, "bin/mkdocs"))) {
    say(`Installing MkDocs Material into ${folder} (about 20 seconds)`);
    run(["python3", "-m", "venv", folder]);
    run([join(folder, "bin/pip"), "install", "-q", "mkdocs-material"]);
  }
  putOnPath(join(folder, "bin"));
}
run(nodeTests("tests/hosts", process.argv[2]));
