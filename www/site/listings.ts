// What a reader takes away from a page: the listings of code, and the script.

import { download, h } from "../common/dom.js";
import { engine } from "./internal.js";
import { words } from "./language.js";

/** Gives each listing a Copy button in the page's language. */
export function addCopyButtons(): void {
  for (const listing of document.querySelectorAll(".listing")) {
    listing.querySelector("button")?.remove();
    const code = listing.querySelector("code") as HTMLElement;
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(`${code.textContent}\n`);
        button.textContent = words().copied;
      } catch {
        // A page that is served without HTTPS has no clipboard.
        getSelection()?.selectAllChildren(code);
        button.textContent = words().selected;
      }
    };
    const onblur = () => (button.textContent = words().copy);
    const button = h(
      "button",
      { type: "button", "aria-live": "polite", onclick: copy, onblur },
      words().copy,
    );
    listing.append(button);
  }
}

/** A page that is opened from disk cannot download its neighbours, so there the script gives its own text to this part's link. */
export function offerScript(part: HTMLElement): void {
  part.addEventListener("click", async (event) => {
    if (location.protocol !== "file:" || !(event.target as Element).closest("a[download]")) return;
    event.preventDefault();
    download(
      "mixture-density.js",
      new Blob([(await engine()).script?.() ?? ""], { type: "text/javascript" }),
    );
  });
}
