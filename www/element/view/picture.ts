// A figure's data and networks in wasm, from which Rust makes its drawings.

import { h } from "../../common/dom.js";
import { inHex, paletteOf } from "../../common/palette.js";
import { shownNames } from "../../engine/errors.js";
import * as phrase from "../../engine/phrase.js";
import {
  type Facts,
  type Figure,
  type Landmarks,
  type Networks,
  type OpenDrawing,
  type Palette,
  Pass,
  type Request,
  using,
  type View,
} from "../../engine/wasm.js";
import { figureOf } from "../figures/index.js";
import type { Given } from "../run/given.js";
import type { Source } from "../run/source.js";
import { range } from "../settings/kinds.js";
import { badAttribute, type Settings } from "../settings/settings.js";
import { contextOf, type Pixels } from "./screen.js";

/** What Rust is asked to draw. */
export interface Order {
  request: Request;
  view: View;
}

/** The milliseconds for which a drawing may go on with slow work, if the page is not to stall. */
export const DRAWING_BUDGET = 10;

export const pixelsOf = ({ width, height }: View, scale: number): Pixels => ({
  width: Math.round(width * scale),
  height: Math.round(height * scale),
});

export class Picture {
  landmarks: Landmarks[] = [];
  source: Source | undefined;
  #figure: Figure | undefined;
  /** The networks to draw. Wasm gets them only when it next draws, so a frame that is skipped costs nothing. */
  #networks: { kept: Networks; isSent: boolean } | undefined;
  #given: { given: Given; axis: number[] } | undefined;
  /** The canvas for a GIF's frames. */
  #scratch: HTMLCanvasElement | undefined;

  /** `themed` is the element whose styles give the colours. */
  constructor(readonly themed: HTMLElement) {}

  get palette(): Palette {
    return paletteOf(this.themed);
  }

  setSource(source: Source | undefined): void {
    if (source === this.source) return;
    const figure = source?.newFigure();
    this.#figure?.free();
    this.#figure = figure;
    this.source = source;
    this.landmarks = figure?.landmarks() ?? [];
    this.#networks = this.#given = undefined;
  }

  setNetworks(kept: Networks | undefined): void {
    if (kept && kept !== this.#networks?.kept) this.#networks = { kept, isSent: false };
  }

  /** Asks an author's model for its predictions. The next run takes its place again. */
  setGiven(given: Given | undefined, settings: Settings): void {
    if (given && figureOf(settings).draws !== "density")
      throw badAttribute("figure", settings.figure, phrase.density_for_predict());
    const axis = settings.xRange ?? [];
    if (!given) this.#given = undefined;
    else if (given !== this.#given?.given || `${axis}` !== `${this.#given.axis}`) this.#ask(given, axis);
  }

  #ask(given: Given, axis: number[]): void {
    if (!this.#figure) return;
    const ends = new Float64Array(axis);
    const { xs, values } = given(this.#figure.knots(ends));
    this.#figure.setGiven(xs, values, ends);
    this.#given = { given, axis };
    this.#networks = undefined;
  }

  /** Which columns are on the axes, where the slices stand and where the other inputs are held. */
  place(settings: Settings, source: Source): Pick<View, "plotX" | "plotT" | "slices" | "held"> {
    const { text, slices, held } = settings;
    const { isAtObservation, hasOneSlice } = figureOf(settings);
    const position = (name: string, names: string[]) => {
      const found = text[name] === undefined ? 0 : names.indexOf(text[name]);
      if (found < 0) throw badAttribute(name, text[name], phrase.one_of(shownNames(names)));
      return found;
    };
    const plotX = position("plot-x", source.xNames);
    const plotT = position("plot-t", source.tNames);
    if (held && held.length !== source.xNames.length)
      throw badAttribute("held", text.held, phrase.number_for_each_input());
    // A slice stays on the axis, and a follower's stands where its leader's does.
    const [low, high] = range.parse(text["leader-range"] ?? "") ?? settings.xRange ?? [-Infinity, Infinity];
    const all = (slices ?? this.landmarks[plotX]?.slices ?? []).map((x) => Math.min(Math.max(x, low), high));
    return {
      plotX,
      plotT,
      slices: hasOneSlice ? all.slice(all.length >> 1).slice(0, 1) : all,
      held: held ?? this.landmarks.map(({ median, typical }) => (isAtObservation ? typical : median)),
    };
  }

  /** The caller frees it. With an infinite `budget` it is never unfinished. */
  draw({ request, view }: Order, budget: number): OpenDrawing | undefined {
    return this.#current()?.draw(request, view, budget);
  }

  /** Does a turn of the work that an unfinished drawing has left, if that needs no drawing. Gives whether it did. */
  advance(): boolean {
    return this.#figure?.advance() ?? false;
  }

  facts(order: Order, budget: number): Facts | null | undefined {
    const drawing = this.draw(order, budget);
    return drawing && using(drawing, () => drawing.report().facts);
  }

  /** The same data, networks and colours, for drawing other moments without disturbing this one. */
  copy(): Picture {
    const copy = new Picture(this.themed);
    copy.setSource(this.source);
    copy.setNetworks(this.#networks?.kept);
    if (this.#given) copy.#ask(this.#given.given, this.#given.axis);
    return copy;
  }

  toSvg({ request, view }: Order): string {
    return this.#current()?.svg(request, view, inHex(this.palette)) ?? "";
  }

  toPng(order: Order): Promise<Blob | null> {
    return new Promise((resolve) => this.#onPaper(h("canvas"), order, 2).canvas.toBlob(resolve));
  }

  /** From now on, the axes reach at least as far as in this order, and the labels stay where the first such had them. */
  pin(order: Order, budget: number): void {
    const drawing = this.draw(order, budget);
    if (drawing) this.#figure?.pin(drawing);
  }

  pixels(order: Order, width: number): ImageData {
    const scale = width / order.view.width;
    this.#scratch ??= h("canvas");
    const canvas = this.#scratch;
    canvas.getContext("2d", { willReadFrequently: true });
    return this.#onPaper(canvas, order, scale).getImageData(0, 0, canvas.width, canvas.height);
  }

  #onPaper(canvas: HTMLCanvasElement, order: Order, scale: number): CanvasRenderingContext2D {
    const context = contextOf(canvas, pixelsOf(order.view, scale)) as CanvasRenderingContext2D;
    const drawing = this.draw(order, Infinity);
    if (drawing) using(drawing, () => drawing.paint(context, this.palette, Pass.Whole));
    context.save();
    context.resetTransform();
    const fillStyle = inHex(this.palette).paper;
    Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "destination-over", fillStyle });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.restore();
    return context;
  }

  #current(): Figure | undefined {
    if (this.#networks?.isSent === false) {
      this.#figure?.setNetworks(this.#networks.kept);
      this.#networks.isSent = true;
    }
    return this.#figure;
  }
}
