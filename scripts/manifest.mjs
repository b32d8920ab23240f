// The custom-elements manifest, by which editors complete the tag. Its attributes are the element's own list.

import { writeFileSync } from "node:fs";
import { importSource } from "./source.mjs";

/** @param {string} path */
export async function writeManifest(path) {
  /** @type {{ ROWS: Record<string, { kind: { type: string }, group: string }>, OTHER_NAMES: Record<string, string[]>, kebabCase(name: string): string, FIGURES: object, ROLES: string[], COMPONENTS: number[] }} */
  const { ROWS, OTHER_NAMES, kebabCase, FIGURES, ROLES, COMPONENTS } = await importSource(
    "element/settings/attributes.js",
    "element/settings/near-miss.js",
    "element/settings/values.js",
    "element/figures/index.js",
    "common/palette.js",
  );

  /** @param {Record<string, string>} types */
  const typed = (types) => Object.entries(types).map(([name, text]) => ({ name, type: { text } }));
  const colors = [...ROLES, ...COMPONENTS.map((i) => `component-${i}`)];
  const types = {
    ...Object.fromEntries(Object.entries(ROWS).map(([name, { kind }]) => [name, kind.type])),
    figure: Object.keys(FIGURES)
      .map((name) => `"${name}"`)
      .join(" | "),
    lang: "string",
  };
  const fields = {
    status: "Status",
    model: "Model | null",
    data: "Data | null",
    predict: "Predict | null",
    settings: "Resolved",
    scores: "Scores | null",
  };
  const element = {
    kind: "class",
    name: "MixtureDensityElement",
    customElement: true,
    tagName: "mixture-density",
    description: "A mixture density network that trains in the page.",
    // The last two fields are for the Python package.
    attributes: typed(types).map(({ name, type }) => ({
      name: kebabCase(name),
      fieldName: name,
      type,
      group: ROWS[name]?.group,
      otherNames: OTHER_NAMES[kebabCase(name)],
    })),
    members: [
      ...Object.keys(ROWS).map((name) => ({ kind: "field", name, attribute: kebabCase(name) })),
      ...typed(fields).map((field) => ({ kind: "field", ...field })),
      ...["play", "pause", "step", "reset", "toSVG", "toGIF", "toPyTorch"].map((name) => ({
        kind: "method",
        name,
      })),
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
    cssProperties: [...colors, "font", "math-font", "font-size"].map((name) => ({ name: `--mdn-${name}` })),
    cssParts: [{ name: "readout", description: "The numbers under the plot." }],
  };
  const link = {
    kind: "class",
    name: "MixtureDensityLinkElement",
    customElement: true,
    tagName: "mixture-density-link",
    description:
      "A phrase that highlights a part of a figure, or sets the figure's attributes when it is pressed.",
    attributes: typed({ for: "string", ...types }).map(({ name, type }) => ({ name: kebabCase(name), type })),
    cssParts: [{ name: "phrase", description: "The text that can be pressed." }],
  };
  const declarations = [element, link];
  const exports = declarations.flatMap(({ name, tagName }) => [
    { kind: "js", name, declaration: { name } },
    { kind: "custom-element-definition", name: tagName, declaration: { name } },
  ]);
  const module = {
    kind: "javascript-module",
    path: "dist/mixture-density.mjs",
    declarations,
    exports,
  };
  writeFileSync(path, JSON.stringify({ schemaVersion: "2.1.0", modules: [module] }, null, 2));
}
