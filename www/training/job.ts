// The page's side of training.

import { type Channel, channel } from "./channel.js";
import { type Advance, type Plan, Runner, type Snapshot } from "./runner.js";

let jobs = 0;

/** Runs that are trained a stretch at a time. The first stretch starts them. */
export class Job {
  hasFailed = false;
  #id = jobs++;
  /** The channel that has the plan. A seed fixes the runs, so a fresh one simply catches up. */
  #holder: Channel | undefined;

  constructor(readonly plan: Plan) {}

  async advance(advance: Advance): Promise<Snapshot> {
    const send = await channel();
    const plan = send === this.#holder ? undefined : this.plan;
    this.#holder = send;
    const reply = await send({ job: this.#id, plan, advance });
    const { snapshot, error = { code: "stopped", message: "This run has been stopped." } } = reply;
    this.hasFailed = !snapshot;
    if (!snapshot) throw Object.assign(new Error(error.message), error);
    return snapshot;
  }

  /** Trains a copy to its end before returning, for when the page cannot wait. */
  finishNow(budget: number): Snapshot | undefined {
    const runner = new Runner();
    const { snapshot } = runner.handle({ job: 0, plan: this.plan, advance: { to: Infinity, budget } });
    runner.handle({ job: 0 });
    return snapshot;
  }

  stop(): void {
    void channel().then((send) => (send === this.#holder ? send({ job: this.#id }) : undefined));
  }
}
