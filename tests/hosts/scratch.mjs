// Folders outside the checkout, which are removed when the tests end.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../scripts/serve.mjs";

const ALL = mkdtempSync(join(tmpdir(), "mixture-density-"));
process.on("exit", () => rmSync(ALL, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(ALL, "case-"));

export const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

export async function served(t, folder) {
  const { url, close } = await serve(folder);
  t.after(close);
  return url;
}
