// What can be known to be wrong with a link before anyone presses it.

import { asError, asNotice, plainOptions } from "../engine/errors.js";
import { checkFitOptions, type Options } from "../engine/wasm.js";
import { FIGURES } from "./figures/index.js";
import type { Attributes } from "./settings/attributes.js";
import { unknownAttributes } from "./settings/near-miss.js";
import { inAttributeTerms, readSettings } from "./settings/settings.js";

/** Throws an error that names the link's first bad attribute. `sets` are those that a press sets. */
export function checkLink(link: Element, sets: Attributes): void {
  const slip = unknownAttributes(link).find(
    ({ code, field }) => code === "unknown-attribute" && field !== "for",
  );
  if (slip) throw asError(slip);
  const own = { ...sets, highlight: link.getAttribute("highlight") ?? undefined };
  try {
    checkFitOptions(plainOptions(readSettings(own, FIGURES).options as Options));
  } catch (error) {
    throw asError(inAttributeTerms(asNotice(error), own));
  }
}
