// What the host tests share: folders outside the checkout, and servers. All go when the tests end.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../scripts/serve.mjs";

import { afterTest, eventually, until } from "../support/browser.mjs";

const ALL = mkdtempSync(join(tmpdir(), "mixture-density-"));
process.on("exit", () => rmSync(ALL, { recursive: true, force: true }));

// Playwright sets this, and it would colour what the programs print.
delete process.env.FORCE_COLOR;

export const scratch = () => mkdtempSync(join(ALL, "case-"));

export const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

export async function served(folder) {
  const { url, close } = await serve(folder);
  afterTest(close);
  return url;
}

/** Starts a program that listens on the port that `command` is given, and waits until it answers. */
export async function started(command, options = {}) {
  const probe = createServer().listen(0, "127.0.0.1");
  await new Promise((resolve) => probe.once("listening", resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  const [program, ...args] = command(port);
  const child = spawn(program, args, { stdio: "ignore", detached: true, ...options });
  afterTest(() => process.kill(-child.pid));
  const url = `http://127.0.0.1:${port}/`;
  await eventually(() => fetch(url).catch(() => false), `${program} answers`);
  return url;
}

/** The page's first figure is seen to train, and to find the sinusoid's three answers. */
export async function seeItTrain(page) {
  const figure = page.locator("mixture-density").first();
  await figure.scrollIntoViewIfNeeded();
  await until(await until(figure, "training"));
  assert.equal(await figure.evaluate(({ model }) => model.predict(0.5).modes().length), 3);
  return figure;
}
