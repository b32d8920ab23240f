// Starts Chromium for the tests and the benchmarks, with nothing of its own on the network.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { needChromium } from "./setup.mjs";
import { ROOT } from "./shell.mjs";

export async function launchOptions() {
  await needChromium();
  // wasm-pack reads its flags from this file, so it is the one list of them.
  const { args } = JSON.parse(readFileSync(join(ROOT, "webdriver.json"), "utf8"))["goog:chromeOptions"];
  return { executablePath: process.env.CHROMIUM, args };
}

export async function launch() {
  const { chromium } = await import("@playwright/test");
  return chromium.launch(await launchOptions());
}
