// The lesson page's own script. An embedded figure needs none of it.

import "../site/site.css";
import "./page.css";
import "./paper.css";
import { h } from "../common/dom.js";
import type { MixtureDensityElement } from "../index.js";
import { onLanguage, words } from "../site/language.js";
import { addCopyButtons, offerScript } from "../site/listings.js";
import { showHeader } from "../site/look.js";
import { offerHandout } from "./handout.js";
import { openSteps, startFigures } from "./opening.js";
import { keepPlace } from "./place.js";
import { startPlayground } from "./playground.js";
import { offerSlides } from "./present.js";
import { followLinks } from "./restore.js";

/** Below this width, in pixels, the contents would fill the screen, and so stay folded. */
const ROOMY = 700;

const byId = (id: string) => document.getElementById(id) as HTMLElement;

byId("unbuilt").remove();
void startFigures(byId("figures-script") as HTMLLinkElement);
openSteps(byId("demo"));
byId("contents")
  .querySelector("details")
  ?.toggleAttribute("open", innerWidth >= ROOMY);
showHeader(LESSON_TRANSLATIONS);
const present = h("button", { type: "button", onclick: offerSlides() });
const handout = h("button", { type: "button", onclick: offerHandout() });
byId("other").after(present, handout);
// This runs after the translation, which the header has set up.
const localise = () => {
  addCopyButtons();
  present.textContent = words().slides.present;
  handout.textContent = words().handout.print;
  byId("other").textContent = words().lab;
  byId("contents").ariaLabel = byId("contents").querySelector("summary")?.textContent ?? null;
};
onLanguage(localise);
localise();
startPlayground(byId("playground"));
keepPlace();
followLinks(byId("demo") as MixtureDensityElement, byId("link-problem"));
offerScript(byId("embed"));
