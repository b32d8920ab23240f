// Writes docs/training.gif, with which the README opens.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FLAGS } from "./chromium.mjs";
import { compile } from "./compile.mjs";
import { needTestBrowser } from "./setup.mjs";
import { main, ROOT } from "./shell.mjs";

main(async () => {
  await compile();
  const { chromium } = await import("@playwright/test");
  const browser = await chromium.launch({ executablePath: await needTestBrowser(), args: FLAGS });
  const page = await browser.newPage();
  await page.setContent(
    '<body style="font-family: sans-serif"><mixture-density lang="en"></mixture-density>',
  );
  await page.addScriptTag({ path: join(ROOT, "dist/mixture-density.js") });
  const gif = 'document.querySelector("mixture-density").toGIF({ width: 800 })';
  const bytes = await page.evaluate(
    `${gif}.then((blob) => blob.arrayBuffer()).then((all) => new Uint8Array(all))`,
  );
  writeFileSync(join(ROOT, "docs/training.gif"), /** @type {Uint8Array} */ (bytes));
  await browser.close();
});
