// Settings in a URL: read by the lesson's top figure and by the iframe page.

import { ATTRIBUTES, type Attributes } from "../element/settings/attributes.js";

const VERSION = "1";
const MOST_CHARACTERS = 2000;

export type LinkFault = "tooLong" | "cutShort" | "newer" | "unknown";

export type Link = { attributes: Attributes } | { fault: LinkFault; name?: string };

/** A link that the element wrote ends in its version. One that an author typed need not. */
export function readLink(query: string, { isTyped }: { isTyped: boolean }): Link {
  if (query.length > MOST_CHARACTERS) return { fault: "tooLong" };
  const { v: version, ...attributes } = Object.fromEntries(new URLSearchParams(query));
  if (version === undefined ? !isTyped : !/^[1-9]\d*$/.test(version)) return { fault: "cutShort" };
  if ((version ?? VERSION) !== VERSION) return { fault: "newer" };
  // A link must not make the lesson fetch from another host, or write links that lead there.
  const barred = isTyped ? ["link-base"] : ["link-base", "src"];
  const name = Object.keys(attributes).find((name) => !ATTRIBUTES.includes(name) || barred.includes(name));
  return name === undefined ? { attributes } : { fault: "unknown", name: name.slice(0, 40) };
}
