// Runs updates one at a time. Changes that come meanwhile are taken together, so a dragged slider queues no work.

export interface Updater {
  /** Comes before the first update of a series. */
  prepare(): Promise<void>;
  update(): Promise<void>;
  /** Comes once no change is left. */
  settle(): void;
}

export class Updates {
  /** "due": there are changes that no update has begun on. "running": the one under way has them all. */
  state: "idle" | "due" | "running" = "idle";

  constructor(readonly updater: Updater) {}

  request(): void {
    const wasIdle = this.state === "idle";
    this.state = "due";
    if (wasIdle) void this.#run();
  }

  get isDue(): boolean {
    return this.state === "due";
  }

  async #run(): Promise<void> {
    await this.updater.prepare();
    while (this.isDue) {
      this.state = "running";
      await this.updater.update();
    }
    this.state = "idle";
    this.updater.settle();
  }
}
