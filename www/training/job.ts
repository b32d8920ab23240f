// The page's side: all jobs share one worker, or take turns on the main thread where it is refused.

import { failure } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import { type Advance, type Plan, type Reply, type Request, Runner, type Snapshot } from "./runner.js";

type Send = (request: Request) => Promise<Reply>;

/** The longest stretch of training on the main thread, in milliseconds. */
const SLICE = 10;
const HANDSHAKE_TIMEOUT = 5000;

let channel: Promise<Send> | undefined;
let jobs = 0;

function inWorker(): Promise<Send> {
  return new Promise((resolve, reject) => {
    // A classic worker from a blob is the one kind that starts from file://, other origins and sandboxes.
    const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(url);
    const refuse = () => {
      worker.terminate();
      reject();
    };
    // A refused worker often fails after its constructor has returned, or never says a word.
    const timer = setTimeout(refuse, HANDSHAKE_TIMEOUT);
    worker.onerror = refuse;
    worker.onmessage = ({ data: hasStarted }) => {
      clearTimeout(timer);
      URL.revokeObjectURL(url);
      if (!hasStarted) return refuse();
      const waiting: ((reply: Reply) => void)[] = [];
      worker.onerror = null;
      worker.onmessage = ({ data }) => waiting.shift()?.(data);
      resolve((request) => {
        worker.postMessage(request);
        return new Promise((answer) => waiting.push(answer));
      });
    };
    worker.postMessage(ready());
  });
}

function onThisThread(): Send {
  const runner = new Runner();
  return async ({ advance, ...request }) => {
    await new Promise((resolve) => setTimeout(resolve));
    return runner.handle({
      ...request,
      advance: advance && { ...advance, budget: Math.min(advance.budget, SLICE) },
    });
  };
}

async function send(request: Request): Promise<Reply> {
  channel ??=
    typeof document === "undefined" ? Promise.resolve(onThisThread()) : inWorker().catch(onThisThread);
  return (await channel)(request);
}

/** Runs that are trained a stretch at a time. The first stretch starts them. */
export class Job {
  hasFailed = false;
  #id = jobs++;
  #unsent: Plan | undefined;

  constructor(readonly plan: Plan) {
    this.#unsent = plan;
  }

  async advance(advance: Advance): Promise<Snapshot> {
    const reply = send({ job: this.#id, plan: this.#unsent, advance });
    this.#unsent = undefined;
    const { snapshot, error = { code: "stopped", message: "This run has been stopped." } } = await reply;
    this.hasFailed = !snapshot;
    if (!snapshot) throw failure(error.code, error.message, error);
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
    if (!this.#unsent) void send({ job: this.#id });
  }
}
