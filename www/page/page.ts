// The lesson page's own script. An embedded figure needs none of it.

import "../site/site.css";
import "./page.css";
import { download, h } from "../common/dom.js";
import type { MixtureDensityElement } from "../index.js";
import { PROSE } from "../locales/lesson.js";
import { engine } from "../site/internal.js";
import { onLanguage } from "../site/language.js";
import { showHeader } from "../site/look.js";
import { openSteps, startFigures } from "./opening.js";
import { keepPlace } from "./place.js";
import { startPlayground } from "./playground.js";
import { followLinks } from "./restore.js";

/** The steps that take ten minutes. The others go further. */
const MAIN_PATH = 8;

const byId = (id: string) => document.getElementById(id) as HTMLElement;

function listContents(): void {
  const entry = ({ parentElement, dataset, textContent }: HTMLElement) =>
    h("li", { "data-step": dataset.step }, h("a", { href: `#${parentElement?.id}` }, textContent ?? ""));
  const headings = [...document.querySelectorAll<HTMLElement>("section > h2[data-text]")];
  const isMain = ({ dataset }: HTMLElement) => Number(dataset.step) <= MAIN_PATH;
  const [main, further] = document.querySelectorAll("#contents ol");
  main?.replaceChildren(...headings.filter(isMain).map(entry));
  further?.replaceChildren(...headings.filter((heading) => !isMain(heading)).map(entry));
}

byId("unbuilt").remove();
void startFigures(byId("figures-script") as HTMLLinkElement);
openSteps(byId("demo"));
showHeader(PROSE);
listContents();
onLanguage(listContents);
startPlayground(byId("playground"));
keepPlace();
followLinks(byId("demo") as MixtureDensityElement, byId("link-problem"));
// A page that is opened from disk cannot download its neighbours, so the script gives its own text.
byId("embed").addEventListener("click", async (event) => {
  if (location.protocol !== "file:" || !(event.target as Element).closest("a[download]")) return;
  event.preventDefault();
  download("mixture-density.js", new Blob([(await engine()).script?.() ?? ""], { type: "text/javascript" }));
});
