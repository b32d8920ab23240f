// Whether a run should go on, and how fast: from what the reader wants, and whether they can see it.

import { init } from "../../engine/load.js";
import { childrenParsed, prefersStill, startingDelay } from "./host.js";

/**
 * What the reader wants of the run. "auto" runs while it is seen, "asked" follows a press of Play,
 * and "refit" goes straight to the end.
 */
export type PlayMode = "paused" | "auto" | "asked" | "refit";

export class Intent {
  mode: PlayMode = "auto";
  isSeen = false;
  /** Whether a figure that follows this one is seen. */
  isFollowed = false;
  /** Ends the wait of a figure that was out of view. */
  #wake: (() => void) | undefined;

  constructor(readonly host: HTMLElement) {}

  get shouldRun(): boolean {
    return this.mode === "asked"
      ? !this.host.ownerDocument.hidden
      : this.mode !== "paused" && (this.isSeen || this.isFollowed);
  }

  isInstant(pace: string | undefined): boolean {
    return pace === "instant" || this.mode === "refit" || (this.mode === "auto" && prefersStill());
  }

  /** Leaves this mode, which was meant for one run only. */
  end(mode: PlayMode): void {
    if (this.mode === mode) this.mode = "auto";
  }

  /** Waits for a new figure's turn: until its children are there, and those in view have gone first or it is wanted. */
  async turnToStart(needNotWait: () => boolean): Promise<void> {
    // If this fails, the update says why.
    await init().catch(() => {});
    if (needNotWait()) return;
    await childrenParsed(this.host);
    const delay = this.mode === "asked" ? 0 : startingDelay(this.host);
    if (delay <= 0) return;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, delay);
    });
  }

  wakeIfWanted(): void {
    if (this.isSeen || this.isFollowed || this.shouldRun) this.#wake?.();
  }
}
