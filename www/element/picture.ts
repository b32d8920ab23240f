// The canvas. Rust draws on it; this sizes it, reads the theme's colours and shares out the frames.

import type { Figure } from "../engine/wasm.js";
import type { Snapshot } from "../training/runner.js";
import { h } from "./dom.js";
import type { Layout } from "./layout.js";
import { badAttribute, type Settings } from "./settings.js";
import type { Source } from "./source.js";

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What Rust is asked to draw. See `View` in src/figures/view.rs. */
export interface View extends Layout {
  figure: string;
  panels: string[];
  slices: number[];
  active: number;
  plotX: number;
  plotT: number;
  held: number[];
  pick: number[];
  words: Record<string, string>;
}

/** What it reports back. See `Drawing` in the same file. */
export interface Drawing {
  frame: { rect: Rect; x: [number, number]; y: [number, number] } | null;
  tags: Rect[];
  facts: Record<string, number[] | undefined>;
}

const COLORS = ["paper", "ink", "muted", "grid", "density", "c1", "c2", "c3", "c4", "c5", "c6"];

/** Figures that wait for a frame, and whether each is in view. */
const waiting = new Map<() => void, boolean>();
/** Those out of view wait until none in view has been drawn for this long, in milliseconds. */
const QUIET = 200;
/** After a drawing that takes longer than this, the page gets as long again to itself. */
const SLOW = 20;
let [lastInView, restUntil] = [0, 0];

/** Draws one figure in each frame, which keeps every task short. */
function drawNext(now: number): void {
  const entries = [...waiting];
  const [draw, isInView] = entries.find((entry) => entry[1]) ?? entries[0] ?? [];
  if (isInView) lastInView = now;
  const isDue = draw && now >= restUntil && (isInView || now > lastInView + QUIET) && waiting.delete(draw);
  if (waiting.size > 0) requestAnimationFrame(drawNext);
  if (!isDue) return;
  const start = performance.now();
  draw();
  const end = performance.now();
  if (end - start > SLOW) restUntil = 2 * end - start;
}

export function drawSoon(draw: () => void, isInView: boolean): void {
  if (waiting.size === 0) requestAnimationFrame(drawNext);
  waiting.set(draw, isInView);
}

export class Picture {
  readonly canvas = h("canvas", { role: "img" });
  /** For each input: its lowest value, its quantiles at 0.2, 0.5 and 0.8, and its highest value. */
  landmarks: number[][] = [];
  source: Source | undefined;
  #figure: Figure | undefined;
  #unsent: Snapshot["runs"] | undefined;

  setSource(source: Source | undefined): void {
    if (source === this.source) return;
    const figure = source?.newFigure();
    this.#figure?.free();
    [this.source, this.#figure, this.#unsent] = [source, figure, undefined];
    this.landmarks = JSON.parse(figure?.landmarks() ?? "[]");
  }

  setRuns(runs: Snapshot["runs"]): void {
    this.#unsent = runs;
  }

  /** Which columns are on the axes, where the slices stand and where the other inputs are held. */
  place({ text, slices, held }: Settings, source: Source): Pick<View, "plotX" | "plotT" | "slices" | "held"> {
    const position = (name: string, names: string[]) => {
      const found = text[name] === undefined ? 0 : names.indexOf(text[name]);
      if (found < 0) throw badAttribute(name, text[name], `one of ${names.slice(0, 30).join(", ")}`);
      return found;
    };
    const [plotX, plotT] = [position("plot-x", source.xNames), position("plot-t", source.tNames)];
    if (held && held.length !== source.xNames.length)
      throw badAttribute("held", text.held, "a number for each input");
    return {
      plotX,
      plotT,
      slices: slices ?? this.landmarks[plotX]?.slice(1, 4) ?? [],
      held: held ?? this.landmarks.map((marks) => marks[2] as number),
    };
  }

  /** Draws at as many pixels as the screen has for it, however the page scales it. */
  draw(view: View): Drawing | undefined {
    const shown = this.canvas.getBoundingClientRect().width || view.width;
    return this.#paint(this.canvas, view, Math.min((shown / view.width) * devicePixelRatio, 4));
  }

  toSvg(view: View): Blob {
    return new Blob([this.#current()?.svg(this.#request(view)) ?? ""], {
      type: "image/svg+xml",
    });
  }

  toPng(view: View): Promise<Blob | null> {
    const canvas = h("canvas");
    this.#paint(canvas, view, 2);
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "destination-over" });
    context.fillStyle = getComputedStyle(this.canvas).getPropertyValue("--paper");
    context.fillRect(0, 0, view.width, view.height);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  #paint(canvas: HTMLCanvasElement, view: View, scale: number): Drawing | undefined {
    const [width, height] = [Math.round(view.width * scale), Math.round(view.height * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    return context ? this.#current()?.draw(context, this.#request(view)) : undefined;
  }

  #current(): Figure | undefined {
    for (const [index, run] of this.#unsent?.entries() ?? []) this.#figure?.setRun(index, ...run);
    this.#unsent = undefined;
    return this.#figure;
  }

  /** The view, with the colours and the font that the styles give it. */
  #request(view: View): string {
    const style = getComputedStyle(this.canvas);
    const colors = COLORS.map((name) => style.getPropertyValue(`--${name}`).trim());
    return JSON.stringify({ ...view, colors, font: style.fontFamily });
  }
}
