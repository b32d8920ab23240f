// A Copy button on each listing of code.

import { h } from "../common/dom.js";
import { words } from "../site/language.js";

/** A change of language brings new listings, so this is called again then. */
export function addCopyButtons(): void {
  for (const listing of document.querySelectorAll(".listing:not(:has(button))")) {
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
