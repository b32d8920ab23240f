// The custom-elements manifest, by which editors complete the tag. Its attributes are the element's own list.

import { writeFileSync } from "node:fs";
import { ROOT } from "./shell.mjs";

/** @param {string} path */
export async function writeManifest(path) {
  const { build } = await import("esbuild");
  const entryPoints = ["www/element/attributes.ts"];
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    bundle: true,
    format: "esm",
    write: false,
  });
  /** @type {{ ATTRIBUTES: string[], CHOICES: Record<string, string[]> }} */
  const { ATTRIBUTES, CHOICES } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`
  );

  /** @param {Record<string, string>} types */
  const typed = (types) => Object.entries(types).map(([name, text]) => ({ name, type: { text } }));
  const colors = [
    "paper",
    "ink",
    "muted",
    "grid",
    "density",
    ...[1, 2, 3, 4, 5, 6].map((i) => `component-${i}`),
  ];
  const fields = { status: "Status", model: "Model | null", data: "Data | null" };
  const element = {
    kind: "class",
    name: "MixtureDensityElement",
    customElement: true,
    tagName: "mixture-density",
    description: "A mixture density network that trains in the page.",
    attributes: ATTRIBUTES.map((name) => ({
      name,
      type: { text: CHOICES[name]?.map((choice) => `"${choice}"`).join(" | ") ?? "string" },
    })),
    members: [
      ...typed(fields).map((field) => ({ kind: "field", ...field })),
      ...["play", "pause", "step", "reset"].map((name) => ({ kind: "method", name })),
    ],
    events: typed({
      progress: "CustomEvent<Progress>",
      done: "CustomEvent<Model>",
      error: "CustomEvent<Notice>",
    }),
    slots: [{ name: "", description: "Shown until the figure is ready." }],
    cssProperties: [...colors, "font"].map((name) => ({ name: `--mdn-${name}` })),
  };
  const declaration = { name: element.name };
  const exports = [
    { kind: "js", name: element.name, declaration },
    { kind: "custom-element-definition", name: element.tagName, declaration },
  ];
  const module = {
    kind: "javascript-module",
    path: "dist/mixture-density.mjs",
    declarations: [element],
    exports,
  };
  writeFileSync(path, JSON.stringify({ schemaVersion: "2.1.0", modules: [module] }, null, 2));
}
