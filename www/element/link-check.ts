// What can be known to be wrong with a link before anyone presses it.

import { asError, asNotice, plainOptions } from "../engine/errors.js";
import * as phrase from "../engine/phrase.js";
import { checkFitOptions, type Options } from "../engine/wasm.js";
import { FIGURES } from "./figures/index.js";
import { type Attributes, attributesOf } from "./settings/attributes.js";
import { nearMisses } from "./settings/near-miss.js";
import { badAttribute, inAttributeTerms, readSettings } from "./settings/settings.js";

/** Throws an error that names the link's first bad attribute. `sets` are those that a press sets. */
export function checkLink(link: Element, sets: Attributes, figure: Element): void {
  const [slip] = nearMisses(link.getAttributeNames().filter((name) => name !== "for"));
  if (slip) throw asError(slip);
  const own = { ...sets, highlight: link.getAttribute("highlight") ?? undefined };
  try {
    checkFitOptions(plainOptions(readSettings(own, FIGURES).options as Options));
  } catch (error) {
    throw asError(inAttributeTerms(asNotice(error), own));
  }
  const count = componentsOf({ ...attributesOf(figure), ...sets });
  if (Number(own.highlight) > count)
    throw badAttribute("highlight", own.highlight, phrase.whole_number_between(1, count));
}

/** The number of components that these attributes give, or NaN if only the fit will tell. */
function componentsOf(attributes: Attributes): number {
  if ("src" in attributes || "follows" in attributes) return Number.NaN;
  try {
    const { mixture, components } = readSettings(attributes, FIGURES);
    return mixture ? mixture.length / 3 : Number(components);
  } catch {
    // The figure has a fault of its own, and shows it.
    return Number.NaN;
  }
}
