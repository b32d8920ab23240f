// What an author has written that has no effect, and was probably meant to. Anything else is the host's business.

import { noticeOf } from "../../engine/errors.js";
import type { Notice } from "../../engine/types.js";
import { otherFigures, SHARED } from "./attributes.js";
import { unknownAttributes } from "./near-miss.js";
import type { Settings } from "./settings.js";

interface SlipContext {
  settings: Settings;
  hasOwnData: boolean;
  /** The attributes that the reader has set, which are no slips of the author's. */
  readers: Set<string>;
  /** How many slices the picture has, if there is one and it can have several. */
  slices?: number;
}

/** The attributes that only other figures take, and a slice that is not there. */
function ineffective(host: Element, { settings, readers, slices }: SlipContext): Notice[] {
  const { text, origin, figure, activeSlice = 0 } = settings;
  // Embed code may have spelt out a default of the data's.
  const isChosen = (name: string) => !readers.has(name) && text[name] !== origin.preset[name];
  // The author's attributes may suit the figure as it was before the reader changed it.
  if (readers.has("figure") || readers.has("example")) return [];
  // After an error the settings are those of earlier attributes.
  if ((host.getAttribute("figure") ?? "density").trim().toLowerCase() !== figure) return [];
  return host
    .getAttributeNames()
    .filter(isChosen)
    .flatMap((field) => {
      if (field === "active-slice" && slices && activeSlice > slices && !readers.has("slices"))
        return noticeOf({ code: "missing-slice", value: `${activeSlice}`, count: `${slices}` });
      const figures = otherFigures(field, text)?.join(", ");
      return figures ? noticeOf({ code: "misplaced-attribute", field, figure, figures }) : [];
    });
}

export function slips(host: Element, context: SlipContext): Notice[] {
  const { hasOwnData } = context;
  const hasFormula = !hasOwnData && host.hasAttribute("formula");
  const hasColumns = hasOwnData || hasFormula;
  const unused = ["x", "t"]
    .filter((name) => !hasColumns && !host.hasAttribute("follows") && host.hasAttribute(name))
    .slice(0, 1);
  // A script with no type has run as a program, and one with a table in it has failed to.
  const scripts = [
    ...host.querySelectorAll(":scope > script:not([data-predictions], [data-model], [src])"),
  ].filter(() => !hasColumns);
  const types = scripts.map((script) => (script.getAttribute("type") ?? "").slice(0, 40));
  const followed = host.hasAttribute("follows") ? SHARED.filter((name) => host.hasAttribute(name)) : [];
  const isPinned = (note: HTMLElement) =>
    note.slot === "note" &&
    [note.dataset.x, note.dataset.t].every((value) => Number.isFinite(Number(value || Number.NaN)));
  const notes = [...host.querySelectorAll<HTMLElement>(":scope > [slot]:not([slot=''])")];
  return [
    ...followed.map((field) => noticeOf({ code: "followed-attribute", field })),
    ...(notes.every(isPinned) ? [] : [noticeOf({ code: "unpinned-note" })]),
    ...unknownAttributes(host),
    ...ineffective(host, context),
    ...types.slice(0, 1).map((kind) => noticeOf({ code: "unread-script", kind })),
    ...(hasFormula && host.hasAttribute("noise") ? [noticeOf({ code: "unused-noise" })] : []),
    ...unused.map((field) => noticeOf({ code: "unused-attribute", field })),
  ];
}
