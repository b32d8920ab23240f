// A figure's frames as a GIF.

import { GIFEncoder, nearestColorIndex, quantize } from "gifenc";
import { bytesOf } from "../../common/palette.js";
import { invalid } from "../../engine/errors.js";
import * as phrase from "../../engine/phrase.js";
import { nextTask } from "../../engine/turns.js";
import type { Palette } from "../../engine/wasm.js";
import type { Plan } from "../../training/runner.js";
import { DELAY, type FilmFrame, framesOf } from "./film.js";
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
/** How long the last frame stays, in milliseconds. */
const LAST_DELAY = 2000;
/** The last colour of the palette stands for "as in the frame before". */
const UNCHANGED = 255;
const SHADES = 72;

/** `content` has a picture of its own, which this frees. */
export async function gifOf(content: Content, plan: Plan | undefined, options: GifOptions): Promise<Blob> {
  const { picture } = content;
  const { width = 640, onProgress, signal } = options;
  const report = (share: number) => {
    signal?.throwIfAborted();
    onProgress?.(share);
  };
  const order = ({ networks, ...changes }: FilmFrame) => {
    picture.setNetworks(networks);
    return orderOf({ ...content, ...changes }, Math.min(width, WIDEST_LAYOUT)) as Order;
  };
  const paint = (frame: FilmFrame) => picture.pixels(order(frame), width);
  try {
    if (!Number.isInteger(width) || width < WIDTHS[0] || width > WIDTHS[1])
      throw invalid("argument", "width", String(width), phrase.whole_number_between(...WIDTHS));
    const frames = await framesOf(content, plan, (share) => report(share / 3));
    const last = frames.length - 1;
    picture.pin(order(frames[last] as FilmFrame), Infinity);
    for (const frame of frames) {
      await nextTask();
      signal?.throwIfAborted();
      picture.pin(order(frame), 0);
    }
    const encode = encoder(
      [last, last >> 1, 0].map((i) => paint(frames[i] as FilmFrame)),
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
