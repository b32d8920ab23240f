// The workers that train a search's trials: one for each core, shared by all searches.

import { Channel } from "./channel.js";

const MOST_WORKERS = 8;
/** A worker waits this many milliseconds for more work, so that one fit after another does not start it again. */
const IDLE_TIMEOUT = 2000;

const idle = new Map<Channel, ReturnType<typeof setTimeout>>();
/** Those who wait for their turn, the earliest first. */
const queue: (() => void)[] = [];
let busy = 0;

/** Lends a worker for as long as `use` takes, as soon as a core is free. */
export async function withWorker<T>(use: (channel: Channel) => Promise<T>): Promise<T> {
  if (busy < Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS)) busy++;
  else await new Promise<void>((resolve) => queue.push(resolve));
  const channel = takeIdle() ?? (await Channel.open());
  try {
    return await use(channel);
  } finally {
    if (!channel.isSpent) idle.set(channel, setTimeout(dismiss, IDLE_TIMEOUT, channel));
    const next = queue.shift();
    if (next) next();
    else busy--;
  }
}

function takeIdle(): Channel | undefined {
  const [channel] = idle.keys();
  if (!channel) return undefined;
  clearTimeout(idle.get(channel));
  idle.delete(channel);
  return channel;
}

function dismiss(channel: Channel): void {
  idle.delete(channel);
  channel.close();
}
