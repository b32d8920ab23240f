// One piece of long work at a time, with its progress bar and its Cancel button.

import { h } from "../../common/dom.js";
import { nextTask } from "../../engine/turns.js";
import { words } from "../words.js";

export interface Work {
  signal: AbortSignal;
  /** Shows a share from 0 to 1 as done, and a new label if there is one. */
  report(share: number, label?: string): void;
  /** Lets the page draw and take a click. It throws if the work has been cancelled. */
  breathe(): Promise<void>;
}

/** The reason that work is stopped with when it is not the user who cancels it. */
const SUPERSEDED = new Error("superseded");

export class Tasks {
  #label = h("span");
  #bar = h("progress", { max: "1" });
  #cancel = h("button", { type: "button", onclick: () => this.#current?.abort() });
  #current: AbortController | undefined;
  /** Each is told, when there is no more work, whether the last piece succeeded. */
  #waiting: ((hasSucceeded: boolean) => void)[] = [];
  readonly element = h("div", { class: "task", hidden: true }, this.#label, this.#bar, this.#cancel);

  get isBusy(): boolean {
    return this.#current !== undefined;
  }

  /** Runs `task`, and cancels the one before it. Only the latest task's failure goes to `fail`. */
  async run(
    label: string,
    task: (work: Work) => Promise<void>,
    fail: (error: unknown) => void,
  ): Promise<void> {
    this.#current?.abort(SUPERSEDED);
    const controller = new AbortController();
    const { signal } = controller;
    this.#current = controller;
    const report = (share: number, text?: string) => {
      if (signal.aborted) return;
      this.#bar.value = share;
      if (text) this.#label.textContent = this.#bar.ariaLabel = text;
    };
    const breathe = async () => {
      await nextTask();
      signal.throwIfAborted();
    };
    report(0, label);
    this.#cancel.textContent = words().cancel;
    this.element.hidden = false;
    try {
      await task({ signal, report, breathe });
      if (this.#current === controller) this.#end(true);
    } catch (error) {
      if (this.#current !== controller) return;
      this.#end(false);
      fail(error);
    }
  }

  /** Waits until there is no work, and says whether what there was succeeded. It throws if `signal` aborts. */
  async ending(signal: AbortSignal): Promise<boolean> {
    if (!this.#current) return true;
    return new Promise((resolve, reject) => {
      this.#waiting.push(resolve);
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  }

  /** Drops the present task without a word. */
  abandon(): void {
    this.#current?.abort(SUPERSEDED);
    this.#end(false);
  }

  #end(hasSucceeded: boolean): void {
    this.#current = undefined;
    this.element.hidden = true;
    for (const resolve of this.#waiting.splice(0)) resolve(hasSucceeded);
  }
}
