// The way to a worker or, where workers are refused, to a service on this thread.

import { asError, asNotice } from "../engine/errors.js";
import { ready } from "../engine/load.js";
import type { Notice } from "../engine/types.js";
import { answer, buffersOf, type Call, type Reply, Service } from "./service.js";

/** A worker that has not answered within this many milliseconds counts as refused. */
const HANDSHAKE_TIMEOUT = 5000;
/** The longest stretch of training on the main thread, in milliseconds. It leaves time to draw each frame. */
const STRETCH = 10;

export class Channel {
  /** After a trap its memory is lost. It answers what it has been asked, and then ends. */
  #trap: Notice | undefined;
  #worker: Worker | undefined;
  #service: Service | undefined;
  /** The calls that the service has not begun. Timers may fire out of order, so each takes the oldest. */
  #calls: Call[] = [];
  #waiting: { resolve(reply: Reply): void; reject(reason: unknown): void }[] = [];
  /** Why it was closed, if the calls that it leaves unanswered are to fail. */
  #reason: unknown;
  onProgress: (share: number) => void = () => {};

  static async open(): Promise<Channel> {
    return new Channel(
      typeof document === "undefined" ? undefined : await startWorker().catch(() => undefined),
    );
  }

  private constructor(worker: Worker | undefined) {
    this.#worker = worker;
    if (!worker) {
      this.#service = new Service((share) => this.onProgress(share));
      return;
    }
    worker.onmessage = ({ data }) => (typeof data === "number" ? this.onProgress(data) : this.#receive(data));
    worker.onerror = worker.onmessageerror = (event: Event) => {
      this.#trap = asNotice(new Error(Reflect.get(event, "message") ?? event.type));
      this.close(asError(this.#trap));
    };
  }

  get isSpent(): boolean {
    return Boolean(this.#trap);
  }

  get isWorker(): boolean {
    return Boolean(this.#worker);
  }

  /** How long it may work at a stretch, of the milliseconds that are wanted. */
  budget(wanted: number): number {
    return this.#worker ? wanted : Math.min(wanted, STRETCH);
  }

  call<Name extends keyof Service>(name: Name, ...args: Parameters<Service[Name]>) {
    return this.#send({ name, args }, []);
  }

  /** The same, but the arguments' typed arrays are given away. */
  handOver<Name extends keyof Service>(name: Name, ...args: Parameters<Service[Name]>) {
    return this.#send({ name, args }, buffersOf(args));
  }

  /** Ends whatever it is doing. Its calls fail with `reason` or, if there is none, are never answered. */
  close(reason?: unknown): void {
    this.#reason ??= reason;
    if (reason) for (const { reject } of this.#waiting.splice(0)) reject(reason);
    this.#worker?.terminate();
    if (this.#service && !this.isSpent) void answer(this.#service, { name: "close", args: [] });
    this.#worker = undefined;
    this.#service = undefined;
  }

  async #send<Name extends keyof Service>(call: Call<Name>, transfer: Transferable[]) {
    if (this.#reason) throw this.#reason;
    this.#worker?.postMessage(call, transfer);
    if (this.#service) {
      this.#calls.push(call);
      soon(
        async () => this.#service && this.#receive(await answer(this.#service, this.#calls.shift() as Call)),
      );
    }
    const reply = await new Promise<Reply>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    if ("error" in reply) throw asError(reply.error);
    return reply.value as Awaited<ReturnType<Service[Name]>>;
  }

  #receive(reply: Reply): void {
    if ("error" in reply && reply.hasTrapped) this.#trap ??= reply.error;
    this.#waiting.shift()?.resolve(reply);
    if (this.#trap && this.#waiting.length === 0) this.close(asError(this.#trap));
  }
}

/** Lets timers and events have their turn first. Node can do that without waiting a millisecond. */
const soon = (task: () => void): void => (Reflect.get(globalThis, "setImmediate") ?? setTimeout)(task);

let shared: Promise<Channel> | undefined;

/** The channel that all figures and every `fit` share. Once it is spent, it is a new one. */
export async function sharedChannel(): Promise<Channel> {
  shared ??= Channel.open();
  const asked = shared;
  const channel = await shared;
  if (!channel.isSpent) return channel;
  if (shared === asked) shared = undefined;
  return sharedChannel();
}

function startWorker(): Promise<Worker> {
  return new Promise((resolve, reject) => {
    // A classic worker from a blob is the one kind that starts from file://, other origins and sandboxes.
    const url = URL.createObjectURL(new Blob([workerSource()], { type: "text/javascript" }));
    const worker = new Worker(url);
    const settle = (hasStarted: boolean) => {
      clearTimeout(timer);
      URL.revokeObjectURL(url);
      worker.onerror = null;
      if (hasStarted) return resolve(worker);
      worker.terminate();
      reject();
    };
    // A refused worker often fails after its constructor has returned, or never says a word.
    const timer = setTimeout(settle, HANDSHAKE_TIMEOUT, false);
    worker.onerror = () => settle(false);
    worker.onmessage = ({ data }) => settle(data);
    worker.postMessage(ready());
  });
}
