// The tests that need a page. `npm test` runs the project "browser", and `npm run test:hosts` the other.

import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { FLAGS } from "./scripts/chromium.mjs";
import { needTestBrowser } from "./scripts/setup.mjs";

/** In milliseconds. Only a test that fails waits this long, so it leaves room for a slow and busy machine. */
const PATIENCE = 90_000;

export default defineConfig({
  projects: [
    { name: "browser", testDir: "tests/browser", fullyParallel: true, timeout: 4 * PATIENCE },
    // These build whole sites and packages.
    { name: "hosts", testDir: "tests/hosts", workers: 1, timeout: 20 * PATIENCE },
  ],
  testMatch: "*.test.mjs",
  outputDir: "build/test-results",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  workers: availableParallelism(),
  expect: { timeout: PATIENCE },
  use: {
    launchOptions: { executablePath: await needTestBrowser(), args: FLAGS },
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    actionTimeout: PATIENCE,
  },
});
