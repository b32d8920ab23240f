// Attributes that were probably meant for the figure. Any other is the host's business.

import type { Problem } from "../../engine/errors.js";
import type { Notice } from "../../engine/types.js";
import { editDistance } from "../../engine/wasm.js";
import { ATTRIBUTES } from "./attributes.js";

/** What other libraries call them. */
const OTHER_NAMES = new Map([
  ["y", "t"],
  ["dataset", "example"],
]);
/** The attributes of HTML itself, and the directives of frameworks. */
const isHosts = (name: string) =>
  name in HTMLElement.prototype || /^(data-|aria-|\W|\w+-(show|src)$)/.test(name);
const letters = (name: string) => name.replace(/[-_]/g, "");

function meant(name: string): string | undefined {
  if (ATTRIBUTES.includes(name)) return undefined;
  // A longer name can take more slips and still be no other word. One letter can take none.
  const slips = (known: string) => (isHosts(name) || known.length < 3 ? 0 : known.length < 8 ? 1 : 2);
  const distance = (known: string) => editDistance(letters(name).slice(0, 40), letters(known));
  const near = ATTRIBUTES.filter((known) => distance(known) <= slips(known));
  return OTHER_NAMES.get(name) ?? near.sort((a, b) => distance(a) - distance(b))[0];
}

/** Every frame asks about the same few names. */
const meanings = new Map<string, string | undefined>();

export function nearMisses(names: string[]): Notice[] {
  return names.flatMap((field) => {
    if (!meanings.has(field)) meanings.set(field, meant(field));
    const nearest = meanings.get(field);
    if (nearest === undefined) return [];
    const message = `There is no attribute “${field}”, so it has no effect. Did you mean “${nearest}”?`;
    return [{ ...({ code: "unknown-attribute", field, nearest } satisfies Problem), message }];
  });
}
