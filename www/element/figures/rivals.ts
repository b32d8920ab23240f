// What the figures share that set the mixture beside its rivals.

import * as phrase from "../../engine/phrase.js";
import type { Lineup, Method, Standing } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import { METHODS, type Rival } from "../settings/attributes.js";
import { badAttribute, type Settings } from "../settings/settings.js";
import type { Figure, Scores } from "./figure.js";

/** The methods that the attribute names, of those that a figure `takes`. */
export function rivalsOf({ rivals = [] }: Settings, takes: Rival[] = []): Method[] {
  return [...new Set(rivals)].filter((rival) => takes.includes(rival)).map((rival) => METHODS[rival]);
}

export function lineupOf(settings: Settings, takes: Rival[], names: Record<Method, string>): Lineup {
  if (settings.rivals?.some((rival) => !takes.includes(rival)))
    throw badAttribute("rivals", settings.text.rivals, phrase.some_of(takes.join(", ")));
  const methods: Method[] = ["mixture", ...rivalsOf(settings, takes)];
  return { methods: methods.map((method) => [method, names[method]]), flowSteps: settings.flowSteps };
}

export const scoresOf = (standings: Standing[], measure: "loss" | "miss" | "hits"): Scores =>
  Object.fromEntries(standings.map(({ method, value, passes }) => [method, { [measure]: value, passes }]));

/** Such as "mixture 1.38, bins 1.55". */
export const listed = (
  standings: Standing[],
  { methods }: Locale,
  write: (value: number) => string,
): string[] => standings.map(({ method, value }) => `${methods[method]} ${write(value)}`);

export const flowSlider: NonNullable<Figure["slider"]> = ({ figures }, { rivals }) =>
  rivals?.includes("flow")
    ? { attribute: "flowSteps", label: figures.race.flowSteps, values: [1, 2, 3, 4, 6, 8, 12, 16, 24, 32] }
    : undefined;
