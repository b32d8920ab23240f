// npm run bench [-- part…]       in Chromium: peers, fit, page, scale, table
// npm run bench -- <data folder>  in Node: the scores and times of default fits on real data

import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { compile } from "./compile.mjs";
import { needPackages } from "./setup.mjs";
import { main, ROOT, run } from "./shell.mjs";

const PARTS = ["peers", "fit", "page", "scale", "table"];
const given = process.argv.slice(2);
const folder = given.find((word) => !PARTS.includes(word));

main(async () => {
  await compile();
  console.log(`\n${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
  if (folder === undefined) {
    await needPackages(join(ROOT, "bench"));
    run([process.execPath, "bench/browser.mjs", ...(given.length > 0 ? given : PARTS)]);
  } else {
    run([process.execPath, "bench/real-data.mjs", resolve(process.env.INIT_CWD ?? ".", folder)]);
  }
});
