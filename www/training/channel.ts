// The way to a worker, or where workers are refused, to a runner on this thread.

import { ready } from "../engine/load.js";
import { type Reply, type Request, Runner } from "./runner.js";

export type Channel = (request: Request) => Promise<Reply>;

/** The longest stretch of training on the main thread, in milliseconds. */
const SLICE = 10;
const HANDSHAKE_TIMEOUT = 5000;

let current: Promise<Channel> | undefined;

/** The channel that all jobs share. After a trap it is a new one, because that worker's memory is lost. */
export function channel(): Promise<Channel> {
  const retire = () => {
    current = undefined;
  };
  current ??=
    typeof document === "undefined"
      ? Promise.resolve(onThisThread())
      : startWorker().then((worker) => inWorker(worker, retire), onThisThread);
  return current;
}

function startWorker(): Promise<Worker> {
  return new Promise((resolve, reject) => {
    // A classic worker from a blob is the one kind that starts from file://, other origins and sandboxes.
    const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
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

function inWorker(worker: Worker, retire: () => void): Channel {
  const waiting: ((reply: Reply) => void)[] = [];
  let isRetired = false;
  worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
    if (reply.hasTrapped && !isRetired) retire();
    isRetired ||= Boolean(reply.hasTrapped);
    waiting.shift()?.(reply);
    if (isRetired && waiting.length === 0) worker.terminate();
  };
  return (request) => {
    worker.postMessage(request);
    return new Promise((answer) => waiting.push(answer));
  };
}

function onThisThread(): Channel {
  const runner = new Runner();
  return async ({ advance, ...request }) => {
    await new Promise((resolve) => setTimeout(resolve));
    return runner.handle({
      ...request,
      advance: advance && { ...advance, budget: Math.min(advance.budget, SLICE) },
    });
  };
}
