// Lets a build script run the product's own TypeScript.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./shell.mjs";

/**
 * Everything that these modules export.
 * @param {...string} paths Within www/.
 */
export async function importSource(...paths) {
  const { build } = await import("esbuild");
  const contents = paths.map((path) => `export * from "./${path}";`).join("");
  const outfile = join(ROOT, "build/source.mjs");
  await build({
    stdin: { contents, resolveDir: join(ROOT, "www") },
    bundle: true,
    format: "esm",
    loader: { ".xz": "binary" },
    target: "es2022",
    outfile,
  });
  // Node keeps what it has imported, so each import needs a new address.
  return import(`${pathToFileURL(outfile)}?${performance.now()}`);
}
