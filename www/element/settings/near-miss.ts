// Names on a tag that are none of the element's attributes, and what their author probably meant.

import { noticeOf } from "../../engine/errors.js";
import type { Notice } from "../../engine/types.js";
import { editDistance } from "../../engine/wasm.js";
import { ATTRIBUTES } from "./attributes.js";

/** What other libraries call them, and the labels under More. Each is without its dashes. */
export const OTHER_NAMES: Record<string, string[]> = {
  example: ["dataset"],
  src: ["data", "csv"],
  components: ["k", "m", "gaussians", "mixtures"],
  "hidden-units": ["units", "layers", "hiddenlayers", "hiddensize"],
  "learning-rate": ["lr"],
  epochs: ["steps", "iterations"],
  "x-names": ["xlabel"],
  "t-names": ["tlabel", "ylabel"],
  "x-range": ["xlim"],
  "t-range": ["tlim", "ylim"],
};
/** The attributes of HTML itself, and the directives of frameworks. */
const isHosts = (name: string) =>
  Object.keys(HTMLElement.prototype).some((own) => own.toLowerCase() === name) ||
  /^(data-|aria-|\W|\w+-(show|src)$|(on|ng|js|item|xmlns)|(id|class|slot|part|exportparts|role|name|is|ref|key|markdown)$)/.test(
    name,
  );
const letters = (name: string) => name.replace(/[-_]/g, "");

function meant(name: string): string | undefined {
  // What others call y is t here.
  const withT = name.replace(/\by\b/, "t");
  if (ATTRIBUTES.includes(withT)) return withT;
  // A longer name can take more slips and still be no other word. One letter can take none.
  const belongsToHost = isHosts(name);
  const allowed = (known: string) => (belongsToHost || known.length < 3 ? 0 : known.length < 8 ? 1 : 2);
  const distance = (known: string) => editDistance(letters(name).slice(0, 40), letters(known));
  const near = ATTRIBUTES.filter((known) => distance(known) <= allowed(known));
  // A count is often called n_components or num-epochs.
  const counted = /^(?:n|num|max)[-_](.+)/.exec(name)?.[1];
  const ofCount = counted && meant(counted);
  const ours = ATTRIBUTES.find(
    (known) => !name.startsWith("data-") && OTHER_NAMES[known]?.includes(letters(name)),
  );
  return ours ?? ofCount ?? near.sort((a, b) => distance(a) - distance(b))[0];
}

/** Frameworks and trackers leave bare names, and names with a prefix, on any tag. Nobody else writes a plain word with a value. */
function noticeOn(field: string, hasValue: boolean): Notice | undefined {
  if (ATTRIBUTES.includes(field)) return undefined;
  if (field === "model") return noticeOf({ code: "model-attribute" });
  const nearest = meant(field);
  if (nearest) return noticeOf({ code: "unknown-attribute", field, nearest });
  if (!hasValue || !/^[a-z]+$/.test(field) || isHosts(field)) return undefined;
  return noticeOf({
    code: field === "width" || field === "height" ? "size-attribute" : "foreign-attribute",
    field,
  });
}

/** Every frame asks about the same few names. */
const notices = new Map<string, Notice | undefined>();

export function unknownAttributes(element: Element): Notice[] {
  return [...element.attributes].flatMap(({ name, value }) => {
    const key = value ? `${name}=` : name;
    if (!notices.has(key)) notices.set(key, noticeOn(name, value !== ""));
    return notices.get(key) ?? [];
  });
}
