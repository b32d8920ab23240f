// Whether a run should go on, and how fast: from what the reader wants, and whether they can see it.

import { prefersStill } from "./host.js";

/**
 * What the reader wants of the run. "auto" runs while it is seen, "asked" follows a press of Play,
 * and "refit" goes straight to the end.
 */
export type Wish = "paused" | "auto" | "asked" | "refit";

export class Intent {
  wish: Wish = "auto";
  isSeen = false;
  /** Whether a figure that follows this one is seen. */
  isFollowed = false;
  /** Ends the wait of a figure that was out of view. */
  #wake: (() => void) | undefined;

  constructor(readonly host: HTMLElement) {}

  get shouldRun(): boolean {
    return this.wish === "asked"
      ? !this.host.ownerDocument.hidden
      : this.wish !== "paused" && (this.isSeen || this.isFollowed);
  }

  isInstant(pace: string | undefined): boolean {
    return pace === "instant" || this.wish === "refit" || (this.wish === "auto" && prefersStill());
  }

  /** A wish for one run does not carry over to the next. */
  end(wish: Wish): void {
    if (this.wish === wish) this.wish = "auto";
  }

  /** Waits this many milliseconds, or until `wakeIfWanted` finds the figure wanted. */
  wait(delay: number): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (delay > 0) setTimeout(resolve, delay);
      else resolve();
    });
  }

  wakeIfWanted(): void {
    if (this.isSeen || this.isFollowed || this.shouldRun) this.#wake?.();
  }
}
