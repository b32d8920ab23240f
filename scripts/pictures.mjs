// Writes the pictures in docs/ from the gallery: the README's GIF, the pen, and a sheet of all the figures.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { FLAGS } from "./chromium.mjs";
import { compile } from "./compile.mjs";
import { needTestBrowser } from "./setup.mjs";
import { main, ROOT } from "./shell.mjs";
import { importSource } from "./source.mjs";

/** The figures go on for a moment after their last step, with a simulated truth or a flow's samples. */
const SETTLING = 2500;
const SHEET = `<style>
  body { display: grid; grid-template-columns: repeat(4, 1fr); gap: 18px 22px; margin: 14px; font: bold 15px monospace }
  img { display: block; width: 100%; height: 170px; margin-top: 4px; object-fit: contain; object-position: left top }
</style>`;

main(async () => {
  await compile();
  const { FIGURES } = await importSource("element/figures/index.js");
  const { chromium } = await import("@playwright/test");
  const browser = await chromium.launch({ executablePath: await needTestBrowser(), args: FLAGS });
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce" });
  await page.goto(`${pathToFileURL(join(ROOT, "dist/gallery.html"))}?lang=en`);

  const cells = [];
  // The sketch is empty until a reader draws on it.
  for (const name of Object.keys(FIGURES).filter((name) => name !== "sketch")) {
    const figure = `#${name} mixture-density`;
    const canvas = page.locator(`${figure} canvas`);
    await page.locator(figure).scrollIntoViewIfNeeded();
    await page.waitForFunction(`document.querySelector("${figure}").status === "done"`);
    await page.waitForTimeout(SETTLING);
    const picture = await canvas.screenshot();
    if (name === "pen") writeFileSync(join(ROOT, "docs/pen.png"), picture);
    cells.push(`<div>${name}<img src="data:image/png;base64,${picture.toString("base64")}"></div>`);
  }

  const gif = 'document.querySelector("#density mixture-density").toGIF({ width: 800 })';
  const bytes = await page.evaluate(
    `${gif}.then((blob) => blob.arrayBuffer()).then((all) => new Uint8Array(all))`,
  );
  writeFileSync(join(ROOT, "docs/training.gif"), /** @type {Uint8Array} */ (bytes));

  const sheet = await browser.newPage({ viewport: { width: 1200, height: 600 } });
  await sheet.setContent(SHEET + cells.join(""));
  await sheet.screenshot({ path: join(ROOT, "docs/gallery.png"), fullPage: true });
  await browser.close();
});
