// Opens the top figure as a link describes it, or says why not and keeps the defaults.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import { ATTRIBUTES, type Attributes, attributesOf, setAttributes } from "../element/settings/attributes.js";
import { DEFAULT_EXAMPLE } from "../element/settings/origins.js";
import { LINK_VERSION } from "../element/settings/share.js";
import type { MixtureDensityElement, Notice } from "../index.js";
import { explain, onLanguage, words } from "../site/language.js";
import { resetLook, setLook } from "../site/look.js";
import { type LinkFault, readLink } from "./link.js";

/** The attributes by which a link can take away what the lesson's caption is about. */
const SUBJECT = ["figure", "example", "formula", "loss"];

/** Whether the lesson's caption is true of the figure that a link gives. */
function suitsCaption(link: Attributes): boolean {
  const usual: Attributes = { figure: "density", example: DEFAULT_EXAMPLE, loss: "likelihood" };
  const hasLayers = ["density", "mixing", "slices"].every((layer) => link.show?.includes(layer) ?? true);
  return hasLayers && SUBJECT.every((name) => (link[name] ?? usual[name]) === usual[name]);
}

/** Settings that were written after a ? and not after a #, as a whole link. The page's own, and a tracker's, stay out. */
function misplaced(): string | undefined {
  const given = new URLSearchParams(location.search);
  const settings = [...given].filter(([name]) => ATTRIBUTES.includes(name));
  const isMeant = settings.some(([name]) => !["lang", "theme", "src", "x", "t"].includes(name));
  return isMeant ? `${new URLSearchParams([...settings, ["v", given.get("v") ?? LINK_VERSION]])}` : undefined;
}

export function followLinks(demo: MixtureDensityElement, message: HTMLElement): void {
  const defaults = attributesOf(demo);
  const caption = h("p", { id: "linked" });
  demo.parentElement?.after(caption);
  const become = (attributes: Attributes) => {
    demo.closest("main")?.classList.toggle("linked", !suitsCaption(attributes));
    // Everything is set anew, so that the link's step holds even if the last link named the same one.
    for (const name of demo.getAttributeNames().filter((name) => !(name in defaults)))
      demo.removeAttribute(name);
    // The reader may have pressed Pause, unless the figure has yet to start.
    if (demo.matches(":defined")) demo.paused = false;
    setAttributes(demo, { ...defaults, "at-step": "0", ...attributes });
  };
  let reason: (() => string) | undefined;
  const say = () => {
    caption.replaceChildren(`${words().linked.caption} `, h("a", { href: "#" }, words().linked.back));
    message.textContent = reason ? format(words().badLink, { reason: reason().replace(/[.。]$/, "") }) : "";
  };
  onLanguage(say);

  // A link's values are checked by the element, whose first error is then the link's fault.
  let isOnTrial = false;
  const refuse = (why: () => string) => {
    reason = why;
    isOnTrial = false;
    resetLook();
    become({});
    say();
  };
  demo.addEventListener("progress", () => setTimeout(() => (isOnTrial &&= demo.status === "loading")));
  demo.addEventListener("error", ({ detail }: { detail: Notice }) => {
    if (isOnTrial && detail.code !== "diverged") refuse(() => explain(detail));
  });

  /** Whether the figure has the settings of a link. */
  let isLinked = false;
  const follow = (query: string) => {
    reason = undefined;
    say();
    if (query === "" && isLinked) {
      isLinked = false;
      resetLook();
      become({});
    }
    // A fragment with no settings in it is a heading's anchor.
    if (/^[\w-]{0,40}$/.test(query)) return;
    // A link must not make the lesson fetch from another host, or write links that lead there.
    const link = readLink(query, ["link-base", "src"]);
    const name = link.strangers[0]?.slice(0, 40);
    const fault: LinkFault | undefined =
      link.fault ?? (!link.isWhole ? "cutShort" : name === undefined ? undefined : "unknown");
    if (fault) return refuse(() => format(words().linkFaults[fault], { name }));
    const { theme, lang, ...attributes } = link.attributes;
    isOnTrial = isLinked = true;
    // A link's theme and language are the whole page's. Where it has none, those of the link before do not stay.
    resetLook();
    setLook({ theme, lang });
    // The lesson shows less than the element does by default, and a link names only what differs from that.
    become({ panels: undefined, show: undefined, ...attributes });
  };
  addEventListener("hashchange", () => follow(location.hash.slice(1)));
  follow(location.hash.includes("=") ? location.hash.slice(1) : (misplaced() ?? location.hash.slice(1)));
}
