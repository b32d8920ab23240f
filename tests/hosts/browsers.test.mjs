// The page in Firefox and WebKit, which are driven through plain WebDriver.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/shell.mjs";
import { modelOf, openHost, openLesson, test, until } from "../support/browser.mjs";
import { run, scratch, served, started } from "./scratch.mjs";

const BROWSERS = {
  Firefox: [(port) => ["geckodriver", "--port", port], { "moz:firefoxOptions": { args: ["-headless"] } }],
  // WebKitGTK 2.50's background compiler corrupts a few loads in a hundred, as the README says, so it is off here.
  WebKit: [
    (port) => [
      "env",
      "JSC_useConcurrentJIT=0",
      "xvfb-run",
      "-a",
      "-s",
      "-screen 0 1280x900x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    {},
  ],
};

/** Calls `use` with a function that opens an address, runs a script there and gives its result. */
async function inBrowser(name, use) {
  const [command, capabilities] = BROWSERS[name];
  const driver = await started(command);
  const ask = async (method, path, body) => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${driver}session${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  const alwaysMatch = { ...capabilities, timeouts: { script: 90_000 } };
  const session = `/${(await ask("POST", "", { capabilities: { alwaysMatch } })).sessionId}`;
  try {
    await use(async (url, script, picture) => {
      await ask("POST", `${session}/url`, { url });
      const result = await ask("POST", `${session}/execute/sync`, { script, args: [] });
      if (picture) writeFileSync(picture, await ask("GET", `${session}/screenshot`), "base64");
      return result;
    });
  } finally {
    await ask("DELETE", session);
  }
}

/** A script that waits for the first figure's status, and gives an expression of `figure`. */
const once = (status, expression) => `const figure = document.querySelector("mixture-density");
  return new Promise((resolve) => setInterval(() =>
    figure.status === "${status}" && setTimeout(() => resolve(${expression}), 300), 100))`;

for (const name of Object.keys(BROWSERS)) {
  test(`in ${name} the page trains to Chromium's weights, and a strict policy is named as the cause`, async () => {
    const expected = await modelOf(await until((await openLesson()).locator("#demo")));
    const soap = scratch();
    cpSync(join(ROOT, "dist/mixture-density.js"), join(soap, "md.js"));
    const tag = `<mixture-density example="two-moons" optimizer="soap" epochs="30" pace="instant"></mixture-density>`;
    writeFileSync(join(soap, "index.html"), `<script src="md.js"></script>${tag}`);
    const withSoap = await modelOf(await until((await openHost(tag)).locator("mixture-density")));
    const strict = scratch();
    cpSync(join(ROOT, "dist/mixture-density.js"), join(strict, "md.js"));
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`;
    writeFileSync(join(strict, "index.html"), `${policy}<script src="md.js"></script><mixture-density>`);
    await inBrowser(name, async (visit) => {
      const picture = join(ROOT, `build/${name}.png`);
      const model = await visit(await served(ROOT), once("done", "JSON.stringify(figure.model)"), picture);
      assert.deepEqual(JSON.parse(model), expected);
      assert.deepEqual(
        JSON.parse(await visit(await served(soap), once("done", "JSON.stringify(figure.model)"))),
        withSoap,
      );
      const message = once("error", 'figure.shadowRoot.querySelector(".error").textContent');
      assert.match(await visit(await served(strict), message), /'wasm-unsafe-eval'/);
    });
  });
}

test("wasm-pack test passes in Firefox", () => {
  assert.match(
    run(ROOT, "wasm-pack", "test", "--mode", "no-install", "--headless", "--firefox"),
    /test result: ok/,
  );
});
