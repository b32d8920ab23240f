// The custom-elements manifest, by which editors complete the tag. Its attributes are the element's own list.

import { writeFileSync } from "node:fs";
import { importSource } from "./source.mjs";

/** @param {string} path */
export async function writeManifest(path) {
  /** @type {{ ATTRIBUTES: string[], PROPERTIES: string[], kebabCase(name: string): string, CHOICES: Record<string, string[]>, OPTION_CHOICES: Record<string, string[]>, FIGURES: object, ROLES: string[], COMPONENTS: number[] }} */
  const { ATTRIBUTES, PROPERTIES, kebabCase, CHOICES, OPTION_CHOICES, FIGURES, ROLES, COMPONENTS } =
    await importSource(
      "element/settings/attributes.js",
      "element/settings/properties.js",
      "element/settings/values.js",
      "element/figures/index.js",
      "common/palette.js",
    );

  /** @param {Record<string, string>} types */
  const typed = (types) => Object.entries(types).map(([name, text]) => ({ name, type: { text } }));
  const colors = [...ROLES, ...COMPONENTS.map((i) => `component-${i}`)];
  /** @type {Record<string, string[]>} */
  const choices = { ...CHOICES, ...OPTION_CHOICES, figure: Object.keys(FIGURES) };
  const fields = {
    status: "Status",
    model: "Model | null",
    data: "Data | null",
    predict: "Predict | null",
    settings: "Resolved",
  };
  const element = {
    kind: "class",
    name: "MixtureDensityElement",
    customElement: true,
    tagName: "mixture-density",
    description: "A mixture density network that trains in the page.",
    attributes: ATTRIBUTES.map((name) => ({
      name,
      fieldName: PROPERTIES.find((property) => kebabCase(property) === name) ?? name,
      type: { text: choices[name]?.map((choice) => `"${choice}"`).join(" | ") ?? "string" },
    })),
    members: [
      ...PROPERTIES.map((name) => ({ kind: "field", name, attribute: kebabCase(name) })),
      ...typed(fields).map((field) => ({ kind: "field", ...field })),
      ...["play", "pause", "step", "reset", "toSVG"].map((name) => ({ kind: "method", name })),
    ],
    events: typed({
      progress: "CustomEvent<Progress>",
      change: "CustomEvent<{ name: string; value: unknown }>",
      done: "CustomEvent<Model>",
      error: "CustomEvent<Notice>",
    }),
    slots: [
      { name: "", description: "Shown until the figure is ready." },
      { name: "note", description: "Pinned to the plot at its data-x and data-t." },
    ],
    cssProperties: [...colors, "font", "font-size"].map((name) => ({ name: `--mdn-${name}` })),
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
