// An author's notes: children with `slot="note"`, pinned to the point of the plot that `data-x` and `data-t` name.

import { h } from "../../common/dom.js";
import type { Frame, View } from "../../engine/wasm.js";
import { pixelOf } from "./handles.js";

/** A note this far across the figure, or further, stands to the left of its point. */
const TURN = 0.55;

export class Notes {
  readonly slot = h("slot", { name: "note" });
  #drawn: { frame: Frame; view: View } | undefined;

  constructor(host: HTMLElement) {
    this.slot.addEventListener("slotchange", () => this.#place());
    new MutationObserver(() => this.#place()).observe(host, {
      subtree: true,
      attributeFilter: ["data-x", "data-t"],
    });
  }

  /** Each note as its author wrote it. */
  readonly markup = (): string[] =>
    this.slot.assignedElements().map((note) => {
      const copy = note.cloneNode(true) as HTMLElement;
      for (const name of [...copy.style].filter((name) => name.startsWith("--mdn-note")))
        copy.style.removeProperty(name);
      if (!copy.style.length) copy.removeAttribute("style");
      return copy.outerHTML;
    });

  pin(frame: Frame | null | undefined, view: View): void {
    this.#drawn = frame ? { frame, view } : undefined;
    this.#place();
  }

  #place(): void {
    for (const note of this.slot.assignedElements() as HTMLElement[]) {
      const { dataset, style } = note;
      const { frame, view } = this.#drawn ?? {};
      const [x, y] = frame
        ? pixelOf([Number(dataset.x), Number(dataset.t)], frame)
        : [Number.NaN, Number.NaN];
      const isInside =
        frame &&
        x >= frame.rect.left &&
        x <= frame.rect.right &&
        y >= frame.rect.top &&
        y <= frame.rect.bottom;
      style.setProperty("--mdn-note-visibility", isInside ? "visible" : "hidden");
      if (!view || !isInside) continue;
      style.setProperty("--mdn-note-x", `${(100 * x) / view.width}%`);
      style.setProperty("--mdn-note-y", `${(100 * y) / view.height}%`);
      style.setProperty("--mdn-note-side", x > TURN * frame.rect.right ? "1" : "0");
      // A note that would reach out of the plot, and over the controls, hangs below its point if there is more room there.
      const above = (y / view.height) * this.slot.offsetHeight;
      const hangs = note.offsetHeight > above && y < view.height / 2;
      style.setProperty("--mdn-note-below", hangs ? "1" : "0");
    }
  }
}
