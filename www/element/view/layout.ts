// How tall a figure is at a given width. It needs no wasm, so the element holds its height from the start.

import type { Layer, View } from "../../engine/wasm.js";
import { figureOf } from "../figures/index.js";
import type { Settings } from "../settings/settings.js";

/** Below this width the plot has no room to share: panels go under it, and α goes into a band above it. */
export const NARROW = 620;

/** Under a `max-height`, the plot shrinks to no less than this share of its height. */
export const SQUEEZE = 0.6;

/** A box that is this many times too high is no frame to fill. It has no width, as in a pane that is closed. */
const TALLEST = 8;

export type Layout = Pick<View, "width" | "height" | "below" | "band" | "show" | "isShowDefault">;

function defaultLayers({ text, origin }: Settings, band: boolean): Layer[] {
  if (text.loss === "squared-error") return ["points", "least-squares", "slices"];
  return [...origin.layers, ...(band ? origin.besideBand : [])];
}

export function layOut(settings: Settings, width: number, layers = settings.show): Layout {
  const isNarrow = width < NARROW;
  const band = (settings.text.mixing ?? (isNarrow ? "band" : "overlay")) === "band";
  const show = layers ?? defaultLayers(settings, band);
  const { wide, narrow } = figureOf(settings).heights(width, settings, { show, band });
  const [plot, below] = isNarrow ? narrow : [wide, 0];
  return { width, height: plot + below, below, band, show, isShowDefault: !settings.show };
}

/** The layout in a box whose height is this share of its width. A box that differs only by rounding changes nothing. */
export function fitted<T extends Layout>(layout: T, aspect: number): T {
  const height = Math.round(aspect * layout.width);
  if (!(Math.abs(height - layout.height) > 2 && height < TALLEST * layout.height)) return layout;
  return { ...layout, height, below: Math.round((layout.below * height) / layout.height) };
}
