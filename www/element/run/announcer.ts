// The events of an element's run, each sent once.

import type { Status } from "../../engine/types.js";
import type { Progress } from "../../engine/wasm.js";

export class Announcer {
  /** What listeners were last told. */
  #status: Status = "loading";
  #progress: Progress | undefined;

  constructor(readonly host: HTMLElement) {}

  /** A new run is on its way, and will have its own end. */
  reset(): void {
    this.#status = "loading";
  }

  /** Sends `progress` if there has been any. Gives whether the status is news. */
  update(status: Status, progress: Progress | undefined): boolean {
    const [isNew, hasMoved] = [status !== this.#status, progress !== this.#progress];
    [this.#status, this.#progress] = [status, progress];
    if (progress && hasMoved) this.emit("progress", { ...progress });
    return isNew;
  }

  emit(type: string, detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
