// Starts Chromium for the tests and the benchmarks, with nothing of its own on the network.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { needChromium } from "./setup.mjs";
import { ROOT } from "./shell.mjs";

export async function launch() {
  await needChromium();
  const { chromium } = await import("playwright-core");
  // wasm-pack reads its flags from this file, so it is the one list of them.
  const { args } = JSON.parse(readFileSync(join(ROOT, "webdriver.json"), "utf8"))["goog:chromeOptions"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}
