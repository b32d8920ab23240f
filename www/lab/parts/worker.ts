// Long work on a file gets a worker of its own, so that cancelling it is simply ending that worker.

import { download } from "../../common/dom.js";
import { internal } from "../../site/internal.js";
import type { Channel } from "../../training/channel.js";
import type { Export, Sheet } from "../../training/files.js";
import { words } from "../words.js";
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

/** Saves a file with columns added to each of its rows. */
export async function saveExport(
  sheet: Sheet,
  order: Omit<Export, "notData">,
  work: Work,
): Promise<undefined> {
  const whole = { ...order, notData: words().notData };
  const file = await inWorker(work, (channel) => channel.call("exportSheet", sheet, whole));
  download(order.kind === "samples" ? "samples.csv" : "predictions.csv", file);
}
