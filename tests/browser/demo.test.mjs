// The top figure: its controls, its slices, its layouts, and what More adds.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.mjs";
import {
  afterTest,
  descriptionOf,
  drawn,
  eventually,
  keepsOneWorker,
  modelOf,
  near,
  newPage,
  numbersAfter,
  openDemo,
  openHost,
  pixelsOf,
  press,
  saved,
  server,
  statusOf,
  stepOf,
  test,
  until,
} from "../support/browser.mjs";

async function finishedDemo(options, path) {
  const page = await openDemo(options, path);
  return [page, await until(page.locator("#demo"))];
}

async function withMore() {
  const [page, demo] = await finishedDemo();
  await press(demo, "More");
  return [page, demo];
}

/** The weights that a plain Trainer has after some steps, on the figure's data and with its options. */
const retrained = (figure, steps) =>
  figure.evaluate((element, steps) => {
    const trainer = new MixtureDensity.Trainer(element.data, element.model.options);
    trainer.step(steps);
    return trainer.model().toJSON().layers;
  }, steps);

test("with no clicks it trains in a worker to the textbook picture, and asks no other host", async () => {
  const [page, requests] = [await newPage(), []];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(server.url);
  const demo = await until(page.locator("#demo"), "training");
  const steps = await demo.evaluate(
    (element) =>
      new Promise((resolve) => {
        const steps = [];
        element.addEventListener("progress", ({ detail }) => steps.push(detail.step));
        element.addEventListener("done", () => resolve(steps));
      }),
  );
  assert.ok(steps.at(-1) - steps.at(-6) > 5 * (steps[5] - steps[0]), "it is slowest at the start");
  const [left, right, peaks, loss] = await demo.evaluate(({ model }) => [
    ...[0.2, 0.8].map((x) => Math.max(...model.predict(x).weights)),
    model.predict(0.5).modes().length,
    model.nll(MixtureDensity.example("inverse-sinusoid", { points: 20_000, seed: 99 })),
  ]);
  assert.ok(left > 0.9 && right > 0.9 && peaks === 3 && loss <= -1.08, `${[left, right, peaks, loss]}`);
  assert.deepEqual((await modelOf(demo)).layers, await retrained(demo, 1e9), "the pace changes nothing");
  await keepsOneWorker(page);
  assert.deepEqual(
    requests.filter((url) => !url.replace("blob:", "").startsWith(server.url)),
    [],
  );
});

test("index.html works by double-click, and before a build says what to run", async () => {
  const page = await newPage({ reducedMotion: "reduce" });
  await page.goto(pathToFileURL(join(ROOT, "index.html")).href);
  await until(page.locator("#demo"));
  assert.equal(await page.getByText("npm start").count(), 0);
  const bare = mkdtempSync(join(tmpdir(), "unbuilt-"));
  afterTest(() => rmSync(bare, { recursive: true }));
  cpSync(join(ROOT, "index.html"), join(bare, "index.html"));
  await page.goto(pathToFileURL(join(bare, "index.html")).href);
  assert.ok(await page.getByText("npm start").isVisible());
});

test("from disk, saving the script gives the script and stays on the page", async () => {
  const [page, url] = [await newPage(), pathToFileURL(join(ROOT, "index.html")).href];
  await page.goto(url);
  const file = await saved(page, () => page.getByRole("link", { name: "the script" }).click());
  const bare = (text) => String(text).trim();
  assert.ok(bare(file) === bare(readFileSync(join(ROOT, "dist/mixture-density.js"))));
  assert.equal(page.url(), url);
});

test("reset, step, play and pause", async () => {
  const [page, demo] = await finishedDemo();
  await press(demo, "Reset");
  await eventually(async () => (await stepOf(demo)) === 0);
  await press(demo, "Step");
  await press(demo, "Step");
  await eventually(async () => (await stepOf(demo)) === 2);
  assert.deepEqual((await modelOf(demo)).layers, await retrained(demo, 2));
  await press(demo, "Play");
  await eventually(async () => (await stepOf(demo)) > 5);
  await press(demo, "Pause");
  const step = await stepOf(demo);
  await page.waitForTimeout(300);
  assert.deepEqual([await statusOf(demo), await stepOf(demo)], ["paused", step]);
  await press(demo, "Step");
  await eventually(async () => (await stepOf(demo)) === step + 1);
});

test("a new seed and the number of components each start a new run", async () => {
  const [, demo] = await finishedDemo();
  const before = await modelOf(demo);
  await press(demo, "New seed");
  assert.notDeepEqual((await modelOf(await until(demo))).layers, before.layers);
  await demo.getByLabel("Components").selectOption("5");
  assert.equal((await modelOf(await until(demo))).options.components, 5);
  // The numbers show once the reader has taken hold of a slice.
  assert.equal(await demo.getByRole("listitem").count(), 0);
  await demo.getByRole("slider", { name: "Slice 1" }).press("ArrowRight");
  await eventually(async () => (await demo.getByRole("listitem").count()) === 5);
});

test("a slice moves by mouse, keyboard and touch, and shows its α, μ and σ", async () => {
  const [page, demo] = await finishedDemo({ hasTouch: true });
  const slice = (number) => demo.getByRole("slider", { name: `Slice ${number}` });
  const center = async (number) => {
    const { x, y, width, height } = await slice(number).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const [first, second, third] = [await center(1), await center(2), await center(3)];
  await page.mouse.move(first.x, first.y + 200);
  await page.mouse.down();
  await page.mouse.move((first.x + second.x) / 2, first.y + 150, { steps: 4 });
  await page.mouse.up();
  await slice(1).press("ArrowRight");
  await drawn(demo);
  assert.equal(await slice(1).getAttribute("aria-valuenow"), "0.36");
  const shown = (await demo.getByRole("listitem").first().textContent()).match(/\d\.\d+/g).map(Number);
  const exact = await demo.evaluate(({ model }) => {
    const { weights, means, covariances } = model.predict(0.36);
    return [weights[0], means[0][0], Math.sqrt(covariances[0][0][0])];
  });
  for (const [i, value] of exact.entries()) near(shown[i], value, 0.0051);

  const touch = await page.context().newCDPSession(page);
  for (const [type, ...touchPoints] of [
    ["touchStart", third],
    ["touchMove", { ...third, x: (second.x + third.x) / 2 }],
    ["touchEnd"],
  ]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await eventually(async () => (await demo.getAttribute("slices")) === "0.36 0.5 0.65");
});

test("narrow screens use the band layout unless told otherwise, and the canvas is sharp", async () => {
  for (const [width, usual, other] of [
    [360, "band", "overlay"],
    [1000, "overlay", "band"],
  ]) {
    const page = await openHost('<mixture-density pace="instant"></mixture-density>', {
      viewport: { width, height: 900 },
      deviceScaleFactor: 2.5,
    });
    const figure = await until(page.locator("mixture-density"));
    const pictureWith = async (mixing) => {
      await figure.evaluate((element, mixing) => element.setAttribute("mixing", mixing), mixing);
      await drawn(figure);
      return pixelsOf(figure);
    };
    const plain = await pixelsOf(figure);
    assert.ok((await pictureWith(usual)) === plain && (await pictureWith(other)) !== plain);
    near(await figure.locator("canvas").evaluate((canvas) => canvas.width), 2.5 * (width - 16), 1);
  }
});

test("a diverged run says what to change, keeps its picture, and recovers", async () => {
  const [, demo] = await withMore();
  await demo.getByLabel("Learning rate").fill("12");
  await until(demo, "error");
  assert.match(await demo.locator(".notices").textContent(), /diverged.*Lower the learning rate/);
  assert.ok(await demo.evaluate(({ model, data }) => Number.isFinite(model.nll(data))));
  assert.doesNotMatch(await descriptionOf(demo), /NaN|–/);
  await demo.getByLabel("Learning rate").fill("5");
  await until(demo);
  assert.equal(await demo.locator(".notices").textContent(), "");
});

test("while a slider is dragged, converged fits follow it", async () => {
  const page = await openDemo({ reducedMotion: "no-preference" });
  const demo = await until(page.locator("#demo"), "training");
  await press(demo, "More");
  const { x, y, width, height } = await demo.getByLabel("Noise", { exact: true }).boundingBox();
  await page.mouse.move(x + width / 3, y + height / 2);
  await page.mouse.down();
  const losses = [];
  for (const share of [0.15, 0.5, 0.9]) {
    await page.mouse.move(x + share * width, y + height / 2, { steps: 3 });
    await until(demo);
    losses.push(numbersAfter(await descriptionOf(demo), "held-out loss")[0]);
  }
  await page.mouse.up();
  assert.ok(losses[0] < losses[1] - 0.3 && losses[1] < losses[2] - 0.2, `${losses}`);
  assert.deepEqual((await modelOf(demo)).layers, await retrained(demo, 1e9));
});

test("each of More's settings reaches the model, and each toggle the picture", async () => {
  const [, demo] = await withMore();
  await demo.getByText("Advanced settings").click();
  const notches = {
    Points: 4,
    Layers: 1,
    Units: 6,
    "Batch size": 2,
    Epochs: 3,
    Jitter: 10,
    "Weight decay": 5,
    "Floor of σ": 3,
  };
  for (const [name, notch] of Object.entries(notches))
    await demo.getByRole("slider", { name }).fill(`${notch}`);
  const { hiddenUnits, batchSize, epochs, jitter, weightDecay, minSigma } = (await modelOf(await until(demo)))
    .options;
  assert.deepEqual(
    [hiddenUnits, batchSize, epochs, jitter.t, weightDecay, minSigma],
    [[8, 8], 32, 30, 0.1, 0.1, 0.01],
  );
  assert.equal(await demo.evaluate(({ data }) => data.x.length), 100);
  const pictures = new Set([await pixelsOf(demo)]);
  const boxes = await demo.getByRole("checkbox").all();
  for (const box of boxes) {
    await box.click();
    await eventually(async () => !pictures.has(await pixelsOf(demo)));
    pictures.add(await pixelsOf(await until(demo)));
    await box.click();
    await until(demo);
  }
  assert.equal(boxes.length, 12);
  await demo.getByLabel("Example").selectOption("robot-arm");
  assert.deepEqual((await modelOf(await until(demo))).t.names, ["θ1", "θ2"]);
});

test("the timeline scrubs back to the very weights of that step", async () => {
  const [, demo] = await finishedDemo();
  for (const notch of ["120", "30", "160"]) {
    const before = await stepOf(demo);
    await demo.getByLabel("Timeline").fill(notch);
    await eventually(async () => (await stepOf(demo)) !== before);
    await eventually(
      async () =>
        JSON.stringify((await modelOf(demo)).layers) ===
        JSON.stringify(await retrained(demo, await stepOf(demo))),
    );
  }
  assert.equal(await statusOf(demo), "paused");
});

test("a link and the embed code give the same model in a new browser", async () => {
  const [, demo] = await withMore();
  await press(demo, "New seed");
  await until(demo);
  await demo.getByRole("slider", { name: "Slice 3" }).press("ArrowLeft");
  await demo.getByLabel("Timeline").fill("50");
  await eventually(async () => (await stepOf(demo)) === 109);
  const [model, shared] = [await modelOf(demo), {}];
  for (const name of ["Link", "Embed code"]) {
    await press(demo, name);
    shared[name] = await demo.getByRole("textbox", { name }).inputValue();
  }
  const settings = new URLSearchParams(new URL(shared.Link).hash.slice(1));
  for (const option of Object.keys(model.options))
    assert.ok(settings.has(option.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)), option);

  const linked = await openDemo({}, new URL(shared.Link).hash);
  const embedded = await openHost(
    shared["Embed code"].replace("mixture-density.js", "dist/mixture-density.js"),
    { script: "" },
  );
  for (const page of [linked, embedded]) {
    const figure = await until(page.locator("mixture-density").first(), "paused");
    await eventually(async () => (await stepOf(figure)) === 109);
    assert.deepEqual(await modelOf(figure), model);
    assert.equal(await figure.getAttribute("slices"), "0.2 0.5 0.79");
  }
});

test("a mangled or oversized link gets a message and the defaults", async () => {
  for (const [hash, cause] of [
    ["#components=5&learning-ra", /cut short/],
    ["#components=500&v=1", /components is "500"/],
    ["#components=5&colour=red&v=1", /no setting “colour”/],
    ["#components=5&src=x.csv&v=1", /no setting “src”/],
    ["#components=5&v=2", /newer release/],
    [`#components=5&slices=${"1+".repeat(2000)}&v=1`, /longer than/],
  ]) {
    const page = await openDemo({}, hash);
    assert.match(await eventually(() => page.locator("#link-problem").textContent()), cause);
    assert.equal((await modelOf(await until(page.locator("#demo")))).options.components, 3);
    await page.close();
  }
});

test("the SVG and the PNG show what the canvas shows", async () => {
  const [page, demo] = await withMore();
  const [svg, png] = [
    await saved(page, () => press(demo, "SVG")),
    await saved(page, () => press(demo, "PNG")),
  ];
  assert.match(svg.toString(), />α₂<.*>x = 0\.5</s);
  for (const [type, file] of [
    ["svg+xml", svg],
    ["png", png],
  ]) {
    const wrongShare = await demo.locator("canvas").evaluate(
      async (canvas, src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        const [shown, exported] = [canvas, image].map((source) => {
          const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
          context.fillStyle = "#fff";
          context.fillRect(0, 0, canvas.width, canvas.height);
          context.drawImage(source, 0, 0, canvas.width, canvas.height);
          return context.getImageData(0, 0, canvas.width, canvas.height).data;
        });
        return shown.filter((value, i) => Math.abs(value - exported[i]) > 50).length / shown.length;
      },
      `data:image/${type};base64,${file.toString("base64")}`,
    );
    assert.ok(wrongShare < 0.01, `${type}: ${wrongShare}`);
  }
});

test("with no script the top figure is a poster of its data, which stands where the plot will", async () => {
  for (const width of [390, 1280]) {
    const viewport = { width, height: 900 };
    const poster = (await openDemo({ javaScriptEnabled: false, viewport })).locator("#demo img");
    const [before, source] = await Promise.all([
      poster.boundingBox(),
      poster.evaluate((image) => image.currentSrc),
    ]);
    assert.equal((await (await fetch(source)).text()).match(/h0/g).length, 1000);
    const figure = await until((await openDemo({ viewport })).locator("#demo"));
    const after = await figure.locator("canvas").boundingBox();
    for (const side of ["x", "y", "width", "height"]) near(before[side], after[side], 2);
    assert.ok(await figure.locator("img").isHidden());
  }
});
