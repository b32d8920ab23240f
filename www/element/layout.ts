// How tall a figure is at a given width. It needs no wasm, so the element holds its height from the start.

import type { Settings } from "./settings.js";

/** Below this width panels go under the plot, and α goes into a band above it. */
export const NARROW = 620;

export interface Layout {
  width: number;
  height: number;
  /** The part of the height that is for panels under the plot. */
  below: number;
  band: boolean;
  show: string[];
}

const clamp = (value: number, low: number, high: number) => Math.round(Math.min(Math.max(value, low), high));

function defaultLayers({ text, figure, hasOwnData }: Settings, band: boolean): string[] {
  if (text.loss === "squared-error") return ["points", "least-squares", "slices"];
  if (hasOwnData && figure !== "sketch") return ["points", "density", "quantiles", "slices"];
  return ["points", "density", "mixing", "slices", ...(band ? ["means"] : [])];
}

export function layOut(settings: Settings, width: number): Layout {
  const isNarrow = width < NARROW;
  const band = (settings.text.mixing ?? (isNarrow ? "band" : "overlay")) === "band";
  const show = settings.show ?? defaultLayers(settings, band);
  const sized = (wide: number, plot: number, below: number) =>
    isNarrow
      ? { width, height: plot + below, below, band, show }
      : { width, height: wide, below: 0, band, show };
  const grid = Math.round(width * 0.57);
  switch (settings.figure) {
    case "network":
      return sized(440, 340, 350);
    case "responsibility":
      return sized(clamp(width * 0.46, 340, 420), clamp(width * 0.85, 260, 380), 150);
    case "answers":
    case "components":
      return sized(clamp(grid, 380, 520), clamp(width * 1.6, 500, 800), 0);
    case "arm":
      return sized(clamp(width * 0.5, 360, 440), clamp(width, 280, 420), 220);
    case "clusters":
      return sized(420, clamp(width * 0.95, 280, 420), 0);
  }
  const { panels, slices } = settings;
  const count = panels.reduce((sum, panel) => sum + (panel === "slices" ? (slices?.length ?? 3) : 1), 0);
  const hasBand = band && show.includes("mixing");
  const wide = Math.max(clamp(width * 0.48, 340, 520) + (hasBand ? 40 : 0), 112 * count);
  const below = count === 1 ? 160 : 132 * Math.ceil(count / 2);
  return sized(wide, clamp(width * 0.92, 280, 440) + (hasBand ? 70 : 0), below);
}
