// What an author has written that has no effect, and was probably meant to. Anything else is the host's business.

import type { Problem } from "../../engine/errors.js";
import type { Notice } from "../../engine/types.js";
import { editDistance } from "../../engine/wasm.js";
import { ATTRIBUTES } from "./attributes.js";

/** What other libraries call them, and the labels under More. */
const OTHER_NAMES = new Map([
  ["y", "t"],
  ["dataset", "example"],
  ["data", "src"],
  ["csv", "src"],
  ["units", "hidden-units"],
  ["layers", "hidden-units"],
]);
/** The attributes of HTML itself, and the directives of frameworks. */
const isHosts = (name: string) =>
  name in HTMLElement.prototype || /^(data-|aria-|\W|\w+-(show|src)$)/.test(name);
const letters = (name: string) => name.replace(/[-_]/g, "");

function meant(name: string): string | undefined {
  if (ATTRIBUTES.includes(name)) return undefined;
  // A longer name can take more slips and still be no other word. One letter can take none.
  const allowed = (known: string) => (isHosts(name) || known.length < 3 ? 0 : known.length < 8 ? 1 : 2);
  const distance = (known: string) => editDistance(letters(name).slice(0, 40), letters(known));
  const near = ATTRIBUTES.filter((known) => distance(known) <= allowed(known));
  return OTHER_NAMES.get(name) ?? near.sort((a, b) => distance(a) - distance(b))[0];
}

/** Every frame asks about the same few names. */
const meanings = new Map<string, string | undefined>();

function nearMisses(names: string[]): Notice[] {
  return names.flatMap((field) => {
    if (!meanings.has(field)) meanings.set(field, meant(field));
    const nearest = meanings.get(field);
    if (nearest === undefined) return [];
    const message = `There is no attribute “${field}”, so it has no effect. Did you mean “${nearest}”?`;
    return [{ ...({ code: "unknown-attribute", field, nearest } satisfies Problem), message }];
  });
}

const warning = (problem: Problem, message: string): Notice => ({ ...problem, message });

export function slips(host: Element, hasOwnData: boolean): Notice[] {
  const hasFormula = !hasOwnData && host.hasAttribute("formula");
  const hasColumns = hasOwnData || hasFormula;
  const unused = ["x", "t"].filter((name) => !hasColumns && host.hasAttribute(name)).slice(0, 1);
  // A script with no type has run as a program, and one with a table in it has failed to.
  const scripts = [...host.querySelectorAll(":scope > script:not([data-predictions], [src])")].filter(
    () => !hasColumns,
  );
  return [
    ...nearMisses(host.getAttributeNames()),
    ...scripts.slice(0, 1).map((script) => {
      const type = (script.getAttribute("type") ?? "").slice(0, 40);
      return warning(
        { code: "unread-script", type },
        `The script inside has the type “${type}”, so it is not read, and this is an example. A table needs type="text/csv".`,
      );
    }),
    ...(hasFormula && host.hasAttribute("noise")
      ? [
          warning(
            { code: "unused-noise" },
            "The attribute noise has no effect on a formula. Write the noise into it, as in + normal(0, 0.1).",
          ),
        ]
      : []),
    ...unused.map((field) =>
      warning(
        { code: "unused-attribute", field },
        `The attribute ${field} names a column, but there is no table, so this is an example. Give one in src or in a <script type="text/csv"> child. To name an example's axis, use ${field}-names.`,
      ),
    ),
  ];
}
