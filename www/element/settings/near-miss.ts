// What an author has written that has no effect, and was probably meant to. Anything else is the host's business.

import { noticeOf } from "../../engine/errors.js";
import type { Notice } from "../../engine/types.js";
import { editDistance } from "../../engine/wasm.js";
import { ATTRIBUTES, SHARED } from "./attributes.js";

/** What other libraries call them, and the labels under More. */
const OTHER_NAMES = new Map([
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
  // What others call y is t here.
  const withT = name.replace(/\by\b/, "t");
  if (ATTRIBUTES.includes(withT)) return withT;
  // A longer name can take more slips and still be no other word. One letter can take none.
  const allowed = (known: string) => (isHosts(name) || known.length < 3 ? 0 : known.length < 8 ? 1 : 2);
  const distance = (known: string) => editDistance(letters(name).slice(0, 40), letters(known));
  const near = ATTRIBUTES.filter((known) => distance(known) <= allowed(known));
  return OTHER_NAMES.get(name) ?? near.sort((a, b) => distance(a) - distance(b))[0];
}

/** Every frame asks about the same few names. */
const meanings = new Map<string, string | undefined>();

export function nearMisses(names: string[]): Notice[] {
  return names.flatMap((field) => {
    if (!meanings.has(field)) meanings.set(field, meant(field));
    const nearest = meanings.get(field);
    return nearest === undefined ? [] : [noticeOf({ code: "unknown-attribute", field, nearest })];
  });
}

export function slips(host: Element, hasOwnData: boolean): Notice[] {
  const hasFormula = !hasOwnData && host.hasAttribute("formula");
  const hasColumns = hasOwnData || hasFormula;
  const unused = ["x", "t"]
    .filter((name) => !hasColumns && !host.hasAttribute("follows") && host.hasAttribute(name))
    .slice(0, 1);
  // A script with no type has run as a program, and one with a table in it has failed to.
  const scripts = [...host.querySelectorAll(":scope > script:not([data-predictions], [src])")].filter(
    () => !hasColumns,
  );
  const types = scripts.map((script) => (script.getAttribute("type") ?? "").slice(0, 40));
  const followed = host.hasAttribute("follows") ? SHARED.filter((name) => host.hasAttribute(name)) : [];
  const isPinned = (note: HTMLElement) =>
    note.slot === "note" &&
    [note.dataset.x, note.dataset.t].every((value) => Number.isFinite(Number(value || Number.NaN)));
  const notes = [...host.querySelectorAll<HTMLElement>(":scope > [slot]:not([slot=''])")];
  return [
    ...followed.map((field) => noticeOf({ code: "followed-attribute", field })),
    ...(notes.every(isPinned) ? [] : [noticeOf({ code: "unpinned-note" })]),
    ...nearMisses(host.getAttributeNames()),
    ...types.slice(0, 1).map((kind) => noticeOf({ code: "unread-script", kind })),
    ...(hasFormula && host.hasAttribute("noise") ? [noticeOf({ code: "unused-noise" })] : []),
    ...unused.map((field) => noticeOf({ code: "unused-attribute", field })),
  ];
}
