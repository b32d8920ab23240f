// Long work on a file gets a worker of its own, so that cancelling it is simply ending that worker.

import { internal } from "../../site/internal.js";
import type { Channel } from "../../training/channel.js";
import type { Work } from "./task.js";

export async function inWorker<T>(
  { signal, report }: Work,
  use: (channel: Channel) => Promise<T>,
): Promise<T> {
  const channel = await internal.Channel.open();
  channel.onProgress = report;
  const cancel = () => channel.close(signal.reason);
  signal.addEventListener("abort", cancel);
  try {
    signal.throwIfAborted();
    return await use(channel);
  } finally {
    signal.removeEventListener("abort", cancel);
    channel.close();
  }
}
