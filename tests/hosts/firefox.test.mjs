// The page and the wasm tests in Firefox, which is driven through geckodriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { ROOT } from "../../scripts/shell.mjs";
import { run, served } from "./scratch.mjs";

test("the page trains in Firefox", async (t) => {
  const driver = spawn("geckodriver", ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => driver.kill());
  const port = await new Promise((resolve) =>
    createInterface(driver.stdout).once("line", (line) => resolve(/\d+$/.exec(line)[0])),
  );
  const ask = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  const alwaysMatch = { "moz:firefoxOptions": { args: ["-headless"] }, timeouts: { script: 90_000 } };
  const session = `/${(await ask("POST", "", { capabilities: { alwaysMatch } })).sessionId}`;
  try {
    await ask("POST", `${session}/url`, { url: await served(t, ROOT) });
    const script = `return new Promise((resolve) => document.getElementById("demo").addEventListener("done", ({ detail }) =>
      setTimeout(resolve, 200, detail.nll(MixtureDensity.example("inverse-sinusoid", { points: 20000, seed: 99 })))))`;
    assert.ok((await ask("POST", `${session}/execute/sync`, { script, args: [] })) <= -1.08);
    writeFileSync(join(ROOT, "build/firefox.png"), await ask("GET", `${session}/screenshot`), "base64");
  } finally {
    await ask("DELETE", session);
  }
});

test("wasm-pack test passes in Firefox", () => {
  assert.match(
    run(ROOT, "wasm-pack", "test", "--mode", "no-install", "--headless", "--firefox"),
    /test result: ok/,
  );
});
