// npm start    builds and serves the page
// npm run dev  serves a development build, and rebuilds it on each change

import { readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { compile } from "./compile.mjs";
import { serve } from "./serve.mjs";
import { main, ROOT, report } from "./shell.mjs";

/** An editor's save comes as several events, within this many milliseconds. */
const SETTLING = 100;

/** Builds now and after each change, one build at a time. A failure is shown, and the next change tries again. */
function buildOnChange() {
  const build = () => compile({ isDevelopment: true }).catch(report);
  let builds = build();
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  const changed = () => {
    clearTimeout(timer);
    timer = setTimeout(() => (builds = builds.then(build)), SETTLING);
  };
  // Each folder is watched by itself: on Linux a recursive watch loses a file that an editor replaces.
  for (const folder of ["src", "www"].flatMap((name) => foldersIn(join(ROOT, name))))
    watch(folder, (_, file) => file !== "generated" && changed());
  return builds;
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function foldersIn(folder) {
  const inner = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== "generated",
  );
  return [folder, ...inner.flatMap(({ name }) => foldersIn(join(folder, name)))];
}

main(async () => {
  await (process.argv.includes("--watch") ? buildOnChange() : compile());
  // If the usual port is taken, any other will do.
  const { url } = await serve(ROOT, Number(process.env.PORT ?? 8000)).catch(() => serve(ROOT));
  console.log(
    `\nOpen ${url}  (Ctrl+C stops the server)\nThe gallery is at ${url}dist/gallery.html, and the lab at ${url}dist/lab.html`,
  );
});
