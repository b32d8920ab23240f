// A figure's own movement, such as the walkers of the fork. Training is no part of it.

import type { Progress } from "../../engine/wasm.js";
import type { AnyFigure, Moment } from "../figures/figure.js";
import type { Attributes } from "../settings/attributes.js";
import type { Settings } from "../settings/settings.js";

export class Motion {
  /** When it began, if it is under way. */
  #since: number | undefined;
  /** How many times it has begun, for this fit. */
  #takes = 0;

  get isOn(): boolean {
    return this.#since !== undefined;
  }

  /** Since it began. At rest it is infinite. */
  get #seconds(): number {
    return this.#since === undefined ? Infinity : (performance.now() - this.#since) / 1000;
  }

  set(isOn: boolean): void {
    this.#takes += Number(isOn);
    this.#since = isOn ? performance.now() : undefined;
  }

  /** Where the figure is in time. A motion that shows a finished fit ends when there is none. */
  momentOf({ motion }: AnyFigure, progress: Progress | undefined): Moment {
    if (!progress?.done) this.#takes = 0;
    if (!progress?.done && motion?.duration) this.set(false);
    return { seconds: this.#seconds, take: Math.max(this.#takes, 1), progress };
  }

  /** The attributes of the frame after the one with these facts. There are none once it has ended. */
  next({ motion }: AnyFigure, settings: Settings, facts: unknown): Attributes | undefined {
    const isInTime = this.#seconds < (motion?.duration?.(settings) ?? 0);
    const next = facts ? (isInTime ? {} : motion?.next?.(facts, this.#seconds, settings)) : undefined;
    if (!next) this.set(false);
    return next;
  }
}
