// The files of the published site.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.mjs";

/** The lesson links to the reference and to the homework, whose solutions students should not find beside it. */
const LINKED = ["src/model/reference.rs", "examples/homework.ipynb"];
/** The tables that the docs' examples read. */
const SAMPLES = ["examples/flats.csv", "examples/traffic.csv"];
const PARTS = ["index.html", "LICENSE", "dist", ...LINKED, ...SAMPLES];

/**
 * Writes the built site into a folder, which any static host can serve under any path.
 * @param {string} folder
 */
export function writeSite(folder) {
  rmSync(folder, { recursive: true, force: true });
  for (const path of PARTS)
    cpSync(join(ROOT, path), join(folder, path), {
      recursive: true,
      filter: (from) => !from.endsWith("types"),
    });
}
