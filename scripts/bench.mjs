// npm run bench [-- part… data-folder]
// $BASELINE may name another built checkout to compare with.

import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { compile } from "./compile.mjs";
import { needPackages } from "./setup.mjs";
import { main, ROOT, run } from "./shell.mjs";

const IN_BROWSER = ["peers", "fit", "page", "scale", "table", "workers", "lab", "search"];
const PARTS = [...IN_BROWSER, "lesson", "phone", "race", "baseline", "inverse", "sbibm", "features", "data"];
const given = process.argv.slice(2);
const folder = given.find((word) => !PARTS.includes(word));
const parts = given.some((word) => PARTS.includes(word)) ? given.filter((word) => word !== folder) : PARTS;

main(async () => {
  await compile();
  console.log(`\n${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
  if (folder !== undefined) process.env.DATA = resolve(process.env.INIT_CWD ?? ".", folder);
  await needPackages(join(ROOT, "bench"));
  if (parts.some((part) => IN_BROWSER.includes(part))) run([process.execPath, "bench/browser.mjs", ...parts]);
  for (const part of ["lesson", "phone", "race", "inverse", "sbibm"].filter((part) => parts.includes(part)))
    run([process.execPath, `bench/${part}.mjs`]);
  if (parts.includes("features")) run([process.execPath, "bench/features/index.mjs"]);
  if (parts.includes("baseline") && process.env.BASELINE)
    run([process.execPath, "bench/baseline.mjs", process.env.BASELINE]);
  if (!parts.includes("data")) return;
  if (process.env.DATA) run([process.execPath, "bench/real-data.mjs", process.env.DATA]);
  else
    console.log(
      "\nFor the fits of real tables beside boosted trees, name their folder. See docs/performance.md.",
    );
});
