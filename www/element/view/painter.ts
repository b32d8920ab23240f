// The worker that paints the frames of figures in motion. Turning shapes into pixels is most of what a frame costs.

import type { Palette } from "../../engine/wasm.js";
import { Channel, sharedChannel } from "../../training/channel.js";

/** The worker ends when no frame has come for this many milliseconds. */
const IDLE_TIMEOUT = 2000;

let painter: Promise<Channel | undefined> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** The frames that the worker has yet to send back. Each figure in motion may have one. */
let framesAway = 0;
/** Once a worker has been refused or has failed, the page paints for itself. */
let isRefused = typeof OffscreenCanvas === "undefined";

export const canPaintElsewhere = (): boolean => !isRefused;

/** Where the worker that trains was refused, there is no need to wait for another refusal. */
async function start(): Promise<Channel | undefined> {
  const channel = (await sharedChannel()).isWorker ? await Channel.open() : undefined;
  return channel?.isWorker ? channel : undefined;
}

function end(): void {
  void painter?.then((channel) => channel?.close());
  painter = undefined;
}

/** A drawing's shapes as a bitmap, which the caller closes. There is none if no worker can paint it. */
export async function paintElsewhere(drawing: Uint8Array, palette: Palette, width: number, height: number) {
  clearTimeout(timer);
  painter ??= start();
  framesAway++;
  const shapes = await (await painter)
    ?.handOver("paint", drawing, palette, width, height)
    .catch(() => undefined);
  isRefused ||= !shapes;
  framesAway--;
  if (framesAway === 0) timer = setTimeout(end, IDLE_TIMEOUT);
  return shapes;
}
