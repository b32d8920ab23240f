// What is on the screen, for the property `settings`.

import type { Options, View } from "../../engine/wasm.js";
import { NAMES, optionAttributes } from "./attributes.js";
import { type Properties, readValue } from "./properties.js";
import type { Settings } from "./settings.js";
import { kebabCase } from "./values.js";

/** Every setting, with whatever was left out filled in. One that does not apply is null. */
export type Resolved = Properties & { lang: string };

interface OnScreen {
  settings: Settings;
  options?: Options;
  source?: { xNames: string[]; tNames: string[]; size?: object };
  view?: View;
  look?: { theme: string; lang: string };
}

export function resolved({ settings, options = {}, source, view, look }: OnScreen): Resolved {
  const text = { ...settings.text, ...optionAttributes({ ...source?.size, ...options }) };
  if (!settings.origin.recipe.includes("example")) text.example = undefined;
  const { panels, temperature, flowSteps, turn, atStep } = settings;
  return structuredClone({
    ...Object.fromEntries(NAMES.map((name) => [name, readValue(name, text[kebabCase(name)] ?? null)])),
    panels,
    temperature,
    flowSteps,
    turn,
    atStep,
    ...look,
    ...(source && { xNames: source.xNames, tNames: source.tNames }),
    ...(view && {
      slices: view.slices,
      activeSlice: view.active + 1,
      show: view.show,
      held: view.held,
      plotX: source?.xNames[view.plotX],
      plotT: source?.tNames[view.plotT],
      mixing: view.band ? "band" : "overlay",
    }),
  }) as Resolved;
}
