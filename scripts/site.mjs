// Writes site/, which any static host can serve under any path.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./compile.mjs";
import { main, ROOT } from "./shell.mjs";

main(async () => {
  await compile();
  const site = join(ROOT, "site");
  rmSync(site, { recursive: true, force: true });
  // The lesson links to the reference and to the homework.
  for (const path of [
    "index.html",
    "LICENSE",
    "dist",
    "src/model/reference.rs",
    "examples/homework.ipynb",
    "examples/homework-solutions.ipynb",
  ]) {
    cpSync(join(ROOT, path), join(site, path), {
      recursive: true,
      filter: (from) => !from.endsWith("types"),
    });
  }
  console.log("Upload the folder site/ as it is.");
});
