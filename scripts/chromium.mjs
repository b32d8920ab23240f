// Starts Chromium for the tests and the benchmarks, with nothing of its own on the network.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { needChromium } from "./setup.mjs";
import { ROOT } from "./shell.mjs";

/** wasm-pack reads its flags from this file, so it is the one list of them. */
export const FLAGS = JSON.parse(readFileSync(join(ROOT, "webdriver.json"), "utf8"))["goog:chromeOptions"]
  .args;

export async function launch() {
  await needChromium();
  const { chromium } = await import("@playwright/test");
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
}
