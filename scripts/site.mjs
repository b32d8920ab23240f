import { join } from "node:path";
import { compile } from "./compile.mjs";
import { writeSite } from "./publish.mjs";
import { main, ROOT } from "./shell.mjs";

main(async () => {
  await compile();
  writeSite(join(ROOT, "site"));
  console.log("Upload the folder site/ as it is.");
});
