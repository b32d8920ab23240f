// Taking a figure away as a file, and the slips that authors make in embedding one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  descriptionOf,
  eventually,
  modelOf,
  newPage,
  openFigure,
  openHost,
  press,
  saved,
  server,
  test,
  until,
} from "../support/browser.mjs";
import { step } from "../support/lesson.mjs";

test("a GIF has the run from its first step to its last, is the same each time, and can be refused", async () => {
  const [figure] = await openFigure('<mixture-density epochs="40" points="300" panels="none">');
  const found = await figure.evaluate(async (element) => {
    const shares = [];
    const bytes = async (options) =>
      new Uint8Array(await (await element.toGIF({ width: 300, ...options })).arrayBuffer());
    const [one, other] = [await bytes({ onProgress: (share) => shares.push(share) }), await bytes()];
    const decoder = new ImageDecoder({ data: one, type: "image/gif" });
    const pixels = (image) => {
      const context = new OffscreenCanvas(300, 400).getContext("2d");
      context.fillStyle = "#fff";
      context.fillRect(0, 0, 300, 400);
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, 300, 400).data;
    };
    element.style.width = "300px";
    const canvas = element.shadowRoot.querySelector("canvas");
    while (canvas.width !== 300) await new Promise(requestAnimationFrame);
    const shown = pixels(canvas);
    const gap = async (frameIndex) =>
      pixels((await decoder.decode({ frameIndex })).image).reduce(
        (sum, value, n) => sum + Math.abs(value - shown[n]),
        0,
      ) / shown.length;
    const refusal = await element.toGIF({ width: 5000 }).catch(({ message }) => message);
    return {
      isSame: one.join() === other.join(),
      first: await gap(0),
      last: await gap(59),
      done: shares.at(-1),
      refusal,
    };
  });
  assert.ok(
    found.isSame && found.done === 1 && found.last < 1.5 && found.first > 4 * found.last,
    JSON.stringify(found),
  );
  assert.match(found.refusal, /width is 5000.*240 to 1280/);
});

test("any figure of the lesson gives one HTML file that trains alike with no network, and the script", async () => {
  const [figure, page] = await step("error-bars");
  await press(figure, "Save");
  const script = await saved(page, () => press(figure, "Script"));
  const [html, other] = [
    await saved(page, () => press(figure, "HTML file")),
    await newPage({ reducedMotion: "reduce", offline: true }),
  ];
  await other.setContent(String(html));
  assert.deepEqual(await modelOf(await until(other.locator("mixture-density"))), await modelOf(figure));
  assert.ok(
    Math.abs(script.length - readFileSync(new URL("../../dist/mixture-density.js", import.meta.url)).length) <
      10,
  );
});

test("embed code is ASCII and has the notes, and a follower's slices stand where its leader's do", async () => {
  const [figure, page] =
    await openFigure(`<mixture-density id="a" x-range="0.3 0.7" x-names="π😀" optimizer="Adam" epochs="5">
    <b slot="note" data-x="0.5" data-t="0.5">σ &lt; 1</b></mixture-density><mixture-density follows="a"></mixture-density>`);
  for (const each of await page.locator("mixture-density").all())
    assert.deepEqual(await (await until(each)).evaluate(({ settings }) => settings.slices), [0.3, 0.5, 0.7]);
  await press(figure, "Save");
  await press(figure, "Embed code");
  const code = await figure.locator("textarea").inputValue();
  assert.match(
    code,
    /^\p{ASCII}*x-names="&#960;&#128512;".*<b slot="note" data-x="0.5" data-t="0.5">&#963; &lt; 1<\/b>\p{ASCII}*$/su,
  );
  await figure.getByText("needs the file mixture-density.js").waitFor();
});

test("slips that had no effect, or a wrong one, are named", async () => {
  const page = await openHost(`<mixture-density id="a" y-range="0 1" y-names="v" paused></mixture-density>
    <mixture-density paused><b slot="note" data-x="0" data-y="0">a</b></mixture-density>
    <mixture-density paused><b slot="notes" data-x="0" data-t="0">a</b></mixture-density>
    <mixture-density follows="a" slices="0.1"></mixture-density><mixture-density slices="0,2 0,5"></mixture-density>`);
  const said = [
    /“t-range”.*“t-names”/,
    /data-t/,
    /slot="note"/,
    /slices has no effect.*follows/,
    /decimal points/,
  ];
  for (const [i, figure] of (await page.locator("mixture-density").all()).entries())
    await eventually(
      async () => said[i].test(await figure.locator(".warnings, .error").allTextContents()),
      `${said[i]}`,
    );

  await page.goto(
    `${server.url}dist/embed.html#${encodeURIComponent("components=2&slices=0.3+0.4&pace=instant")}`,
  );
  assert.match(await descriptionOf(await until(page.locator("mixture-density"))), /stand at 0.3, 0.4/);
});

test("the example article's sentence follows the reader while it is paused", async () => {
  const page = await newPage();
  await page.goto(`${server.url}examples/article.html`);
  const figure = await until(page.locator("#throws"), "training");
  await figure.evaluate((element) => element.pause());
  await press(page, "short throw");
  await page.getByText("lands at 6 m").waitFor();
});

test("unbuilt, the lesson says what to do, and the styles need no :has()", async () => {
  const page = await newPage();
  await page.route("**/dist/**", (route) => route.abort());
  await page.goto(server.url);
  assert.deepEqual(await page.locator("#unbuilt").boundingBox(), { x: 0, y: 0, width: 1280, height: 800 });
  assert.match(await page.locator("#unbuilt").textContent(), /site\.zip.*Rust.*npm start/s);
  for (const name of ["mixture-density.js", "page.css", "lab.css"])
    assert.ok(!readFileSync(new URL(`../../dist/${name}`, import.meta.url), "utf8").includes(":has("), name);
});
