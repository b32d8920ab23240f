// The settings that an element's attributes ask for, with those of the figure that it follows.

import { FIGURES } from "../figures/index.js";
import { attributesOf } from "../settings/attributes.js";
import { readSettings, type Settings } from "../settings/settings.js";
import { following } from "./following.js";

/** What a figure shows of an author's own model, unless it is told otherwise. */
const GIVEN_LAYERS = "points density mixing slices";

export function askedFor(
  host: Element,
  leader: Settings | undefined,
  hasOwnData: boolean,
  isGiven: boolean,
): Settings {
  const own = { ...(isGiven && { show: GIVEN_LAYERS }), ...attributesOf(host) };
  return host.hasAttribute("follows")
    ? readSettings(following(own, leader?.text ?? {}), leader?.hasOwnData ?? false, FIGURES)
    : readSettings(own, hasOwnData, FIGURES);
}
