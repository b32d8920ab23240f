// Writes site/, which any static host can serve under any path.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./compile.mjs";
import { ROOT } from "./shell.mjs";

await compile();
const site = join(ROOT, "site");
rmSync(site, { recursive: true, force: true });
for (const path of ["index.html", "LICENSE", "dist"]) {
  cpSync(join(ROOT, path), join(site, path), { recursive: true, filter: (from) => !from.endsWith("types") });
}
console.log("Upload the folder site/ as it is.");
