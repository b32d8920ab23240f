// The real tables that docs/performance.md lists, split into rows to fit and rows to test.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The texts of one split. It tests on the rows that line `split` of the file's .splits lists, or else on
 * every fifth. There are none if the file is not there.
 * @param {string} folder
 * @param {string} file
 * @param {number} split
 */
export function splitTexts(folder, file, split) {
  const path = join(folder, file);
  if (!existsSync(path)) return undefined;
  const lines = readFileSync(path, "utf8")
    .split(/\r?\n/)
    .filter((line) => line.trim());
  const header = file.endsWith(".csv") ? lines.splice(0, 1) : [];
  const list = path.replace(/\.\w+$/, ".splits");
  const listed =
    existsSync(list) && new Set(readFileSync(list, "utf8").split("\n")[split]?.match(/\d+/g)?.map(Number));
  /** @param {boolean} isTest */
  const text = (isTest) =>
    [...header, ...lines.filter((_, n) => (listed ? listed.has(n) : n % 5 === split) === isTest)].join("\n");
  return { train: text(false), test: text(true) };
}
