// The worker that paints the frames of figures in motion. Turning shapes into pixels is most of what a frame costs.

import type { Palette } from "../../engine/wasm.js";
import { Channel } from "../../training/channel.js";

/** A worker is not worth starting for a motion of fewer frames than these, such as a quick refit. */
const FEWEST_FRAMES = 8;
/** It ends when no frame has come for this many milliseconds. */
const PATIENCE = 2000;

/** The frames of the present motion, and the worker once it has started. */
let motion: { frames: number; channel?: Channel; timer?: ReturnType<typeof setTimeout> } | undefined;
/** Once a worker has been refused or has failed, the page paints for itself. */
let isRefused = typeof OffscreenCanvas === "undefined";

function end(): void {
  motion?.channel?.close(new Error("The painter has ended."));
  motion = undefined;
}

async function start(own: NonNullable<typeof motion>): Promise<void> {
  const channel = await Channel.open();
  isRefused ||= !channel.isWorker;
  if (isRefused || own !== motion) channel.close();
  else own.channel = channel;
}

/** Counts a frame of a motion, and says whether the worker is there to paint it. */
export function hasPainter(): boolean {
  if (isRefused) return false;
  motion ??= { frames: 0 };
  clearTimeout(motion.timer);
  motion.timer = setTimeout(end, PATIENCE);
  if (++motion.frames === FEWEST_FRAMES) void start(motion);
  return Boolean(motion.channel);
}

/** A drawing's shapes as a bitmap, which the caller closes. There is none if the worker has ended or failed. */
export async function paintElsewhere(drawing: Uint8Array, palette: Palette, width: number, height: number) {
  const own = motion;
  try {
    return await own?.channel?.handOver("paint", drawing, palette, width, height);
  } catch {
    isRefused ||= own === motion;
    return undefined;
  }
}
