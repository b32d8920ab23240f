// Where the training runs: in shared workers or, if they are refused, on the main thread.

import assert from "node:assert/strict";
import {
  eventually,
  keepsOneWorker,
  modelOf,
  newPage,
  openHost,
  server,
  statusOf,
  stepOf,
  test,
  until,
} from "../support/browser.mjs";

const QUICK = '<mixture-density pace="instant"></mixture-density>';
const first = (page) => page.locator("mixture-density").first();
const policy = (rules) => ({ headers: { "content-security-policy": rules } });

test("under a strict policy it trains on the main thread, to the same weights, and is styled", async () => {
  const strict = await openHost(QUICK, policy("default-src 'self' 'wasm-unsafe-eval'"));
  await until(first(strict));
  assert.equal(strict.workers().length, 0);
  assert.equal(
    await strict.locator("canvas").evaluate((canvas) => getComputedStyle(canvas).position),
    "absolute",
  );
  assert.deepEqual(await modelOf(first(strict)), await modelOf(await until(first(await openHost(QUICK)))));
});

test("thirty figures share one worker, and only those in view train", async () => {
  const page = await openHost(QUICK.repeat(30));
  await until(first(page));
  const last = await until(page.locator("mixture-density").last(), "paused");
  assert.equal(await stepOf(last), 0);
  await last.scrollIntoViewIfNeeded();
  await until(last);
  await keepsOneWorker(page);
});

/** Makes wasm's memory the global `memory`, in the page and in its workers. */
async function watchMemory(page) {
  const watch = `{
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...args) => instantiate(...args).then((result) => (self.memory = result.exports?.memory, result));
  }`;
  await page.addInitScript(watch);
  // The worker's source comes from a Blob, and gets the same watch.
  await page.addInitScript(
    `Blob = class extends Blob { constructor([source], options) { super([${JSON.stringify(watch)}, source], options); } }`,
  );
}

test("after the worker runs out of memory, the error says so and every job goes on in a fresh one", async () => {
  const page = await openHost('<mixture-density paused at-step="5"></mixture-density>', {
    before: watchMemory,
  });
  const figure = await until(first(page), "paused");
  const [spent] = page.workers();
  await spent.evaluate(() => memory.grow(65_536 - memory.buffer.byteLength / 65_536));
  const outcomes = await page.evaluate(async () => {
    const data = MixtureDensity.example("inverse-sinusoid", { points: 500_000 });
    const attempt = () =>
      MixtureDensity.fit(data, { epochs: 1 }).then(
        () => "fitted",
        ({ code }) => code,
      );
    return [await attempt(), await attempt()];
  });
  assert.deepEqual(outcomes, ["out-of-memory", "fitted"]);
  await figure.evaluate((element) => element.step());
  await eventually(async () => (await stepOf(figure)) === 6);
  await eventually(() => page.workers().length === 1 && page.workers()[0] !== spent);
});

test("adding and removing a figure 200 times leaves both wasm memories flat", async () => {
  const page = await openHost("", { before: watchMemory });
  const churn = async (count) => {
    await page.evaluate(async (count) => {
      for (let i = 0; i < count; i++) {
        const figure = document.body.appendChild(document.createElement("mixture-density"));
        // Some go at once, some while they start, and the others while they train.
        if (i % 4 === 1) await new Promise((resolve) => setTimeout(resolve));
        if (i % 4 > 1)
          await new Promise((resolve) =>
            figure.addEventListener("progress", () => requestAnimationFrame(resolve)),
          );
        figure.remove();
      }
    }, count);
    return Promise.all([page, page.workers()[0]].map((scope) => scope.evaluate("memory.buffer.byteLength")));
  };
  const [warm, after] = [await churn(24), await churn(200)];
  // The allocator may round up by a page or two. One leaked figure takes more than that.
  for (const i of [0, 1]) assert.ok(after[i] - warm[i] <= 2 * 65_536, `${warm} grew to ${after}`);
});

test("fit runs in the worker, and can be aborted", async () => {
  const page = await newPage();
  await page.goto(`${server.url}dist/embed.html?paused`);
  await until(first(page), "paused");
  const outcome = await page.evaluate(async () => {
    await MixtureDensity.init();
    const controller = new AbortController();
    const options = {
      epochs: 1e7,
      signal: controller.signal,
      onProgress: ({ step }) => step > 0 && controller.abort(),
    };
    return MixtureDensity.fit(MixtureDensity.example("robot-arm"), options).catch((error) => error.name);
  });
  assert.deepEqual(
    [outcome, page.workers().length, await statusOf(first(page))],
    ["AbortError", 1, "paused"],
  );
});

test("fit and fitTable give the same with one worker, three or none, and leave only the shared one running", async () => {
  const [files, models] = [[], []];
  for (const [cores, rules, expected] of [
    [1, {}, 2],
    [3, {}, 4],
    [3, policy("default-src 'self' 'wasm-unsafe-eval'"), 0],
  ]) {
    const before = (page) =>
      page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`);
    const page = await openHost("", { before, ...rules });
    let started = 0;
    page.on("worker", () => started++);
    const file = await page.evaluate(async () => {
      const rows = Array.from({ length: 200 }, (_, n) => ({
        kind: "abc"[n % 3],
        t: (n % 3) + Math.sin(n * n),
      }));
      return JSON.stringify(await MixtureDensity.fitTable(rows, { t: "t", seed: 1 }));
    });
    files.push(file);
    assert.equal(started, expected);
    models.push(
      await page.evaluate(async () => {
        const data = MixtureDensity.example("ring", { points: 300, seed: 1 });
        return JSON.stringify(await MixtureDensity.fit(data, { seed: 1 }));
      }),
    );
    await eventually(() => page.workers().length === Math.min(expected, 1));
  }
  assert.deepEqual([new Set(files).size, new Set(models).size], [1, 1]);
});

test("on the main thread each figure gets its own model, in whatever order the timers fire", async () => {
  const tags = ["ring", "three-clusters", "robot-arm"].map(
    (name) => `<mixture-density example="${name}" epochs="100" pace="instant"></mixture-density>`,
  );
  const modelsOf = async (options) => {
    const page = await openHost(tags.join(""), { viewport: { width: 700, height: 2400 }, ...options });
    const figures = await page.locator("mixture-density").all();
    return Promise.all(figures.map(async (figure) => modelOf(await until(figure))));
  };
  const before = (page) =>
    page.addInitScript(() => {
      let [wait, count] = [setTimeout, 0];
      window.setTimeout = (task, delay, ...rest) => wait(task, delay ?? (count++ % 2 ? 0 : 30), ...rest);
    });
  assert.deepEqual(await modelsOf({ before, ...policy("worker-src 'none'") }), await modelsOf({}));
});

test("a long table is read in a worker, and gives the data, the notices and the errors that the page's thread gives", async () => {
  const rows = Array.from(
    { length: 9000 },
    (_, n) => `${n % 97},25;${n === 40 ? "oops" : `${(n * n) % 89},5`}`,
  );
  const tag = `<mixture-density components="1" epochs="1" pace="instant" t="b" t-names="out"><script type="text/csv">a;b\n${rows.join("\n")}\n${"\n".repeat(20_000)}</script></mixture-density>`;
  const spy = () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (call, ...rest) {
      window.isReadInWorker ||= call.name === "readSheet";
      postMessage.call(this, call, ...rest);
    };
  };
  const seen = async (options) => {
    const page = await openHost(tag, { before: (page) => page.addInitScript(spy), ...options });
    const figure = await until(first(page));
    const [data, notices] = [
      await figure.evaluate(({ data }) => data),
      await figure.locator(".notices").textContent(),
    ];
    await figure.evaluate((element) => element.setAttribute("decimal", "x"));
    const error = await (await until(figure, "error")).locator(".error").textContent();
    return [await page.evaluate("window.isReadInWorker"), { data, notices, error }];
  };
  const [[isInWorker, ours], [isInPage, theirs]] = [
    await seen(),
    await seen(policy("default-src 'self' 'wasm-unsafe-eval'")),
  ];
  assert.deepEqual([isInWorker, isInPage].map(Boolean), [true, false]);
  assert.deepEqual(ours, theirs);
  assert.deepEqual(
    [ours.data.t.length, ours.data.x[3], ours.data.t[3], ours.data.tNames],
    [8999, 3.25, 9.5, ["out"]],
  );
  assert.match(ours.notices, /out.*oops/);
});
