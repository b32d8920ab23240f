// Iframe code is offered only where it will work. Each site here is a mock, which serves the checkout's files.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.mjs";
import { isDark, modelOf, newPage, openFigure, openHost, press, test, until } from "../support/browser.mjs";

const TAG = `<mixture-density components="2" epochs="5"><b slot="note" data-x="0.5" data-t="0.5">A</b></mixture-density>`;
const headers = { "access-control-allow-origin": "*" };

/** `iframePage` is how the site answers for embed.html, if not with that file. */
const mock = (site, iframePage) => (page) =>
  page.route(`${site}/**`, (route) => {
    const name = new URL(route.request().url()).pathname.split("/").at(-1);
    return route.fulfill({
      headers,
      ...((name === "embed.html" && iframePage) || { path: join(ROOT, "dist", name) }),
    });
  });

async function savePanel(site, iframePage) {
  const script = `<script src="${site}/dist/mixture-density.js"></script>`;
  const [figure, page] = await openFigure(TAG, "done", { script, before: mock(site, iframePage) });
  await press(figure, "Save");
  return [figure, page];
}

const offers = (figure) => figure.getByRole("button", { name: "Iframe code" }).count();

test("from a published site it gives the same fit, and a light figure stays light on a dark system", async () => {
  const site = "https://mdn.example";
  const [figure] = await savePanel(site);
  await press(figure, "Iframe code");
  await figure.getByText("leaves out the notes").waitFor();
  const code = await figure.locator("textarea").inputValue();
  const typed = (query) => `<iframe src="${site}/dist/embed.html?epochs=1${query}"></iframe>`;
  const host = await openHost(code + typed("") + typed("&theme=auto") + typed("&theme=dark"), {
    script: "",
    before: mock(site),
    colorScheme: "dark",
    reducedMotion: "reduce",
  });
  const inFrame = (i) =>
    until(host.locator("iframe").nth(i).contentFrame().locator("mixture-density"), "(done|paused)");
  assert.deepEqual(await modelOf(await until(await inFrame(0))), await modelOf(figure));
  for (const [i, wanted] of [false, false, true, true].entries())
    assert.equal(await isDark(await inFrame(i)), wanted);
});

test("it is not offered by a site without a usable iframe page", async () => {
  for (const answer of [
    { status: 404, contentType: "text/html", body: "Not found" },
    { contentType: "text/html", body: "<div id=app></div>" },
    { contentType: "text/plain", path: join(ROOT, "dist/embed.html") },
  ]) {
    const site = "https://blog.example";
    const script = `<script src="${site}/mixture-density.js"></script>`;
    const [figure, page] = await openFigure(TAG, "done", { script, before: mock(site, answer) });
    const [response] = await Promise.all([page.waitForResponse("**/embed.html"), press(figure, "Save")]);
    await response.finished();
    await press(figure, "Embed code");
    assert.match(await figure.locator("textarea").inputValue(), /src="https:..blog.example/);
    assert.equal(await offers(figure), 0);
  }
});

test("it is not offered from a local server or from disk, where the embed code says which file it needs", async () => {
  const fromDisk = await newPage({ reducedMotion: "reduce" });
  await fromDisk.goto(pathToFileURL(join(ROOT, "dist/embed.html")).href);
  const figures = [await until(fromDisk.locator("mixture-density"))];
  await press(figures[0], "Save");
  for (const site of ["http://localhost:1234", "http://192.0.2.7:8000", "http://laptop.local"])
    figures.push((await savePanel(site))[0]);
  for (const figure of figures) {
    await press(figure, "Embed code");
    await figure.getByText("needs the file mixture-density.js").waitFor();
    assert.match(await figure.locator("textarea").inputValue(), /^<script src="mixture-density.js">/);
    assert.equal(await offers(figure), 0);
  }
});
