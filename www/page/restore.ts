// Opens the top figure as a link describes it, or says why not and keeps the defaults.

import { type Attributes, attributesOf, setAttributes } from "../element/settings/attributes.js";
import { format } from "../format.js";
import type { MixtureDensityElement, Notice } from "../index.js";
import { explain, onLanguage, words } from "./language.js";
import { readLink } from "./link.js";

export function followLinks(demo: MixtureDensityElement, message: HTMLElement): void {
  const defaults = attributesOf(demo);
  const become = (attributes: Attributes) => {
    const cleared = Object.keys(attributesOf(demo)).map((name) => [name, undefined]);
    setAttributes(demo, { ...Object.fromEntries(cleared), ...defaults, ...attributes });
  };
  let reason: (() => string) | undefined;
  const say = () => {
    message.textContent = reason ? format(words().badLink, { reason: reason().replace(/[.。]$/, "") }) : "";
  };
  onLanguage(say);

  // A link's values are checked by the element, whose first error is then the link's fault.
  let isOnTrial = false;
  const refuse = (why: () => string) => {
    [reason, isOnTrial] = [why, false];
    become({});
    say();
  };
  demo.addEventListener("progress", () => setTimeout(() => (isOnTrial &&= demo.status === "loading")));
  demo.addEventListener("error", ({ detail }: { detail: Notice }) => {
    if (isOnTrial && detail.code !== "diverged") refuse(() => explain(detail));
  });

  const follow = () => {
    const query = location.hash.slice(1);
    // A fragment with no settings in it is a heading's anchor.
    if (/^[\w-]{0,40}$/.test(query)) return;
    const link = readLink(query, { isTyped: false });
    if ("fault" in link) return refuse(() => format(words().linkFaults[link.fault], link));
    [reason, isOnTrial] = [undefined, true];
    become(link.attributes);
    say();
  };
  addEventListener("hashchange", follow);
  follow();
}
