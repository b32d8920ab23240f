// A figure as a GIF. Its frames come from steps, so it is the same on a slow machine as on a fast one.

import { GIFEncoder, nearestColorIndex, quantize } from "gifenc";
import { bytesOf } from "../../common/palette.js";
import { invalid } from "../../engine/errors.js";
import * as phrase from "../../engine/phrase.js";
import { nextTask } from "../../engine/turns.js";
import type { Networks, Palette } from "../../engine/wasm.js";
import { Job } from "../../training/job.js";
import type { Plan, Snapshot } from "../../training/runner.js";
import type { Moment } from "../figures/figure.js";
import { figureOf } from "../figures/index.js";
import { BUDGET, stepsAt } from "../run/playback.js";
import { type Content, orderOf } from "./order.js";
import type { Order } from "./picture.js";

export interface GifOptions {
  /** In pixels, from 240 to 1280. The default is 640. */
  width?: number;
  /** Is told the share that is done, from 0 to 1. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

/** A wider GIF would be too large for most hosts, and would take minutes. */
const WIDTHS = [240, 1280] as const;
/** A wider GIF has this layout, magnified. */
const WIDEST_LAYOUT = 900;
/** The frames of a run, and how long each one lasts and the last one stays, in milliseconds. */
const [RUN_FRAMES, DELAY, LAST_DELAY] = [60, 80, 2000];
/** The last colour of the palette stands for "as in the frame before". */
const UNCHANGED = 255;
const SHADES = 72;

type Frame = { networks?: Networks; moment: Moment };
type Report = (share: number) => void;

/** Trains the plan again, and keeps its state at each of these shares of its steps. */
async function replay(plan: Plan, shares: number[], report: Report): Promise<Snapshot[]> {
  const job = new Job(plan);
  const snapshots = [] as Snapshot[];
  try {
    let snapshot = await job.advance({ to: 0, budget: BUDGET });
    for (const share of shares) {
      const to = Math.ceil(share * snapshot.progress.totalSteps);
      do {
        snapshot = await job.advance({ to, budget: 4 * BUDGET });
        report(snapshot.progress.step / snapshot.progress.totalSteps);
      } while (!snapshot.hasArrived);
      snapshots.push(snapshot);
    }
  } finally {
    job.stop();
  }
  return snapshots;
}

/** The figure's own motion if it has one, and else its run. With neither, there is one frame. */
async function framesOf(
  { settings, moment }: Content,
  plan: Plan | undefined,
  report: Report,
): Promise<Frame[]> {
  const duration = figureOf(settings).motion?.duration?.(settings);
  const evenly = (count: number) => Array.from({ length: count }, (_, i) => i / (count - 1));
  if (duration) {
    const [end] = plan && !moment.progress?.done ? await replay(plan, [1], report) : [];
    const at = (share: number) => ({
      ...moment,
      progress: end?.progress ?? moment.progress,
      seconds: share * duration,
    });
    return evenly(Math.round((1000 * duration) / DELAY)).map((share) => ({
      networks: end?.networks,
      moment: at(share),
    }));
  }
  if (!plan) return [{ moment }];
  const snapshots = await replay(
    plan,
    evenly(RUN_FRAMES).map((time) => stepsAt(plan, time)),
    report,
  );
  return snapshots.map(({ networks, progress }) => ({ networks, moment: { ...moment, progress } }));
}

/** `content` has a picture of its own, which this frees. */
export async function gifOf(content: Content, plan: Plan | undefined, options: GifOptions): Promise<Blob> {
  const { picture } = content;
  const { width = 640, onProgress, signal } = options;
  const report = (share: number) => {
    signal?.throwIfAborted();
    onProgress?.(share);
  };
  const paint = ({ networks, moment }: Frame) => {
    picture.setNetworks(networks);
    const order = orderOf({ ...content, moment }, Math.min(width, WIDEST_LAYOUT)) as Order;
    return picture.pixels(order, width / order.view.width);
  };
  try {
    if (!Number.isInteger(width) || width < WIDTHS[0] || width > WIDTHS[1])
      throw invalid("argument", "width", String(width), phrase.whole_number_between(...WIDTHS));
    const frames = await framesOf(content, plan, (share) => report(share / 3));
    const last = frames.length - 1;
    const encode = encoder(
      [last, last >> 1, 0].map((i) => paint(frames[i] as Frame)),
      shades(picture.palette),
    );
    for (const [i, frame] of frames.entries()) {
      await nextTask();
      encode.add(paint(frame), i === last ? LAST_DELAY : DELAY);
      report((1 + (2 * (i + 1)) / frames.length) / 3);
    }
    return encode.finish();
  } finally {
    picture.setSource(undefined);
  }
}

/** The bare paper, and the density's colour over it in steps too small to see. Its faint end has the most. */
function shades(palette: Palette): number[][] {
  const paper = bytesOf("#fff", palette.paper);
  const density = bytesOf(palette.density);
  const shade = (opacity: number) =>
    [0, 1, 2].map((k) => Math.round((1 - opacity) * (paper[k] ?? 0) + opacity * (density[k] ?? 0)));
  return Array.from({ length: SHADES }, (_, i) => shade(0.7 * (i / SHADES) ** 1.3));
}

/** All frames share the palette of some `samples`, and a colour always takes the same entry. So nothing flickers. */
function encoder(samples: ImageData[], fixed: number[][]) {
  const all = new Uint8Array(samples.length * (samples[0]?.data.length ?? 0));
  for (const [i, { data }] of samples.entries()) all.set(data, i * data.length);
  const palette = [...fixed, ...quantize(all, UNCHANGED - fixed.length)];
  const table = Array.from({ length: 256 }, (_, i) => palette[i] ?? [0, 0, 0]);
  const gif = GIFEncoder();
  const entries = new Map<number, number>();
  let before: Uint32Array | undefined;
  const entryOf = (rgba: number) => {
    const color = rgba & 0xffffff;
    if (!entries.has(color))
      entries.set(color, nearestColorIndex(palette, [color & 255, (color >> 8) & 255, color >> 16]));
    return entries.get(color) as number;
  };
  return {
    add({ data, width, height }: ImageData, delay: number): void {
      const now = new Uint32Array(data.buffer);
      const indices = new Uint8Array(now.length);
      for (let n = 0; n < now.length; n++)
        indices[n] = now[n] === before?.[n] ? UNCHANGED : entryOf(now[n] as number);
      const layer = before ? { transparent: true, transparentIndex: UNCHANGED } : { palette: table };
      gif.writeFrame(indices, width, height, { ...layer, delay, dispose: 1 });
      before = now;
    },
    finish(): Blob {
      gif.finish();
      return new Blob([gif.bytes()], { type: "image/gif" });
    },
  };
}
