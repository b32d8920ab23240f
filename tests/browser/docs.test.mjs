// The docs' pages and their scripts, and the gallery.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.mjs";
import { checkAccessibility } from "../support/accessibility.mjs";
import { eventually, FIGURES, newPage, press, saved, server, statusOf, test } from "../support/browser.mjs";
import { examples, pagesWith, readersFolder } from "../support/docs.mjs";

/** Each figure comes to rest, and neither it nor a phrase that points at it has a complaint. */
async function checkFigures(page, place) {
  const frame = (await page.locator("iframe").count()) ? page.frameLocator("iframe") : page;
  await frame.locator("mixture-density").first().waitFor();
  for (const figure of await frame.locator("mixture-density").all()) {
    const rests = (await figure.getAttribute("paused")) === null ? /done|error/ : /paused|error/;
    await eventually(async () => {
      await figure.scrollIntoViewIfNeeded();
      return rests.test(await statusOf(figure)) || (await figure.getAttribute("figure")) === "sketch";
    }, place);
  }
  const complaints = await frame.locator("[role=alert], .warnings, .notices .notice").allTextContents();
  assert.deepEqual(complaints.filter(Boolean), [], place);
}

/** The file that a reader has trained by the time that the docs fetch it. */
async function writeTrained(folder) {
  const { fit, init, readTable } = await import("../../dist/library.mjs");
  await init();
  const table = readTable(readFileSync(join(folder, "traffic.csv"), "utf8"));
  const model = await fit(table.select({ x: ["flow"], t: ["speed", "gap"] }), { epochs: 200, seed: 1 });
  writeFileSync(join(folder, "trained.json"), JSON.stringify(model));
}

for (const name of pagesWith("html"))
  test(`${name}: each page works, with each of its scripts`, async () => {
    const folder = readersFolder(`pages/${name}`);
    await writeTrained(folder);
    const page = await newPage({ reducedMotion: "reduce" });
    await page
      .context()
      .route("https://example.org/mdn/**", (route) =>
        route.fulfill({ path: join(ROOT, new URL(route.request().url()).pathname.replace("/mdn", "")) }),
      );
    let html;
    for (const { kind, code, place } of examples("html script", name)) {
      const head = '<!doctype html><meta charset="utf-8"><script src="mixture-density.js"></script>';
      if (kind === "html") html = code.includes("mixture-density.js") ? code : head + code;
      const script = `<script type="module">${kind === "script" ? code : ""}\nwindow.hasRun = true</script>`;
      writeFileSync(join(folder, "index.html"), html + script);
      await page.goto(`${server.url}${relative(ROOT, folder)}/index.html`);
      await page.waitForFunction("window.hasRun");
      await checkFigures(page, place);
    }
  });

const GALLERY = pathToFileURL(join(ROOT, "dist/gallery.html")).href;

test("from disk, the gallery shows every figure, and each is made by the tag beside it", async () => {
  const page = await newPage({ reducedMotion: "reduce" });
  await page.goto(GALLERY);
  const entries = await page.locator("article").evaluateAll((articles) =>
    articles.map((article) => {
      const listed = document.createElement("template");
      listed.innerHTML = article.querySelector("code").textContent;
      const [tag, live] = [listed.content, article].map((root) => root.querySelector("mixture-density"));
      const differing = [...tag.attributes].filter(({ name, value }) => live.getAttribute(name) !== value);
      return {
        id: article.id,
        figure: live.figure ?? "density",
        differing: differing.map(({ name }) => name),
      };
    }),
  );
  for (const name of FIGURES) assert.equal(entries.find(({ id }) => id === name)?.figure, name);
  // Only the table's address differs, since a page on disk cannot fetch a file.
  assert.deepEqual(
    entries.flatMap(({ differing }) => differing),
    ["src"],
  );
  await checkFigures(page, "the gallery");
});

test("the gallery opens at an anchor, gives the script, and speaks Chinese on a phone", async () => {
  const page = await newPage({ reducedMotion: "reduce", viewport: { width: 360, height: 740 } });
  await page.goto(`${GALLERY}#fork`);
  await eventually(async () => (await statusOf(page.locator("#fork mixture-density"))) === "done");
  assert.ok(Math.abs((await page.locator("#fork").boundingBox()).y) < 30);
  const script = await saved(page, () => page.getByRole("link", { name: "the script" }).click());
  assert.ok(script.length > 500_000);
  await press(page, "中文");
  assert.equal(await page.locator("#fork h3").textContent(), "岔路");
  assert.equal(await page.locator("#fork .listing button").textContent(), "复制");
  await checkAccessibility(page);
});
