// Settings in a URL: read by the lesson's top figure and by the iframe page.

import { ATTRIBUTES, type Attributes, forOwnFigure } from "../element/settings/attributes.js";
import { LINK_VERSION, LONGEST_LINK } from "../element/settings/share.js";

export type LinkFault = "tooLong" | "cutShort" | "newer" | "unknown";

/** How every link that the element writes begins, and how few typed ones do. */
const AS_WRITTEN = /^figure=[^&]*&(fault|strokes|obstacle|example|formula)=/;

export interface Link {
  attributes: Attributes;
  /** The names in it that are no attribute, or none that a link may set. */
  strangers: string[];
  /** With a fault there are no attributes. */
  fault?: LinkFault;
  /** A link that the element wrote ends in its version. One that an author typed need not. */
  isWhole: boolean;
  looksWritten: boolean;
}

/** `barred` are the attributes that it may not set. */
export function readLink(query: string, barred: string[]): Link {
  // Learning platforms escape an address as if it were HTML, and sometimes twice.
  // Some percent-encode the whole of it, and then no sign is left as it was.
  const decoded = query.includes("=")
    ? query
    : (new URLSearchParams(`all=${query.replaceAll("+", "%2B")}`).get("all") ?? "");
  const unescaped = decoded.replace(/&(amp;|#38;)+/g, "&");
  const { v: version, ...given } = Object.fromEntries(new URLSearchParams(unescaped));
  const isKnown = (name: string) => ATTRIBUTES.includes(name) && !barred.includes(name);
  const link = { isWhole: version !== undefined, looksWritten: AS_WRITTEN.test(unescaped) };
  const refusal = (fault: LinkFault) => ({ ...link, attributes: {}, strangers: [], fault });
  if (unescaped.length > LONGEST_LINK) return refusal("tooLong");
  if ((version ?? LINK_VERSION) !== LINK_VERSION)
    return refusal(/^[1-9]\d*$/.test(version ?? "") ? "newer" : "cutShort");
  const attributes = Object.fromEntries(Object.entries(given).filter(([name]) => isKnown(name)));
  // Whoever opens a link that the element wrote can do nothing about an attribute in it that has no effect.
  const kept = link.isWhole ? forOwnFigure(attributes) : attributes;
  return { ...link, attributes: kept, strangers: Object.keys(given).filter((name) => !isKnown(name)) };
}
