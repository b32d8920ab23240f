// The page's side of a run on the shared worker.

import { type Channel, sharedChannel } from "./channel.js";
import { type Advance, type Plan, type Snapshot, stopped } from "./runner.js";

let jobs = 0;

/** A number by which a worker knows a run or a search. */
export const freshId = (): number => jobs++;

/** Runs that are trained a stretch at a time. The first stretch starts them. */
export class Job {
  hasFailed = false;
  #id = freshId();
  /** The channel that has the plan. A seed fixes the runs, so a fresh one simply catches up. */
  #holder: Channel | undefined;

  constructor(readonly plan: Plan) {}

  async advance(wanted: Advance): Promise<Snapshot> {
    const channel = await sharedChannel();
    const plan = channel === this.#holder ? undefined : this.plan;
    this.#holder = channel;
    try {
      const advance = { ...wanted, budget: channel.budget(wanted.budget) };
      const snapshot = await channel.call("run", { job: this.#id, plan, advance });
      if (!snapshot) throw stopped();
      return snapshot;
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  stop(): void {
    // It takes its turn after any stretch that is still waiting for the channel.
    const end = (channel: Channel) =>
      channel === this.#holder ? channel.call("run", { job: this.#id }) : undefined;
    sharedChannel()
      .then(end)
      .catch(() => {});
  }
}
