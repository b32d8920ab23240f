// The canvas. Rust draws on it; this sizes it, and reads the theme's colours.

import { h } from "../../common/dom.js";
import { inHex, paletteOf } from "../../common/palette.js";
import { phrase } from "../../engine/phrases.js";
import type { Facts, Figure, Landmarks, Palette, Report, Request, View } from "../../engine/wasm.js";
import type { Snapshot } from "../../training/runner.js";
import { figureOf } from "../figures/index.js";
import type { Given } from "../run/given.js";
import type { Source } from "../run/source.js";
import { range } from "../settings/kinds.js";
import { badAttribute, type Settings } from "../settings/settings.js";

/** What Rust is asked to draw. */
export interface Order {
  request: Request;
  view: View;
}

export class Picture {
  readonly canvas = h("canvas", { role: "img" });
  landmarks: Landmarks[] = [];
  source: Source | undefined;
  #runs: Snapshot["runs"] = [];
  #given: Given | undefined;
  #givenRange: number[] = [];
  /** The element whose styles give the colours. */
  #themed: HTMLElement = this.canvas;
  #figure: Figure | undefined;
  /** The last figure whose truth has been asked for. */
  #simulated: Figure | undefined;
  #turn: ReturnType<typeof setTimeout> | undefined;
  #unsent: Snapshot["runs"] | undefined;

  get palette(): Palette {
    return paletteOf(this.#themed);
  }

  setSource(source: Source | undefined): void {
    if (source === this.source) return;
    const figure = source?.newFigure();
    this.#figure?.free();
    [this.source, this.#figure, this.#unsent] = [source, figure, undefined];
    [this.#runs, this.#given] = [[], undefined];
    this.landmarks = figure?.landmarks() ?? [];
  }

  setNetworks(runs: Snapshot["runs"] | undefined): void {
    if (runs && runs !== this.#runs) this.#unsent = this.#runs = runs;
  }

  /** Asks an author's model for its predictions. The next run takes its place again. */
  setGiven(given: Given | undefined, settings: Settings): void {
    if (given && figureOf(settings).draws !== "density")
      throw badAttribute("figure", settings.figure, phrase.density_for_predict());
    const axis = settings.xRange ?? [];
    if (given && (given !== this.#given || `${axis}` !== `${this.#givenRange}`)) this.#ask(given, axis);
    [this.#given, this.#givenRange] = [given, axis];
  }

  #ask(given: Given, ends: number[]): void {
    if (!this.#figure) return;
    const axis = new Float64Array(ends);
    const { xs, values } = given(this.#figure.knots(axis));
    this.#figure.setGiven(xs, values, axis);
  }

  /** Works out a simulated truth in short tasks, and then calls `onDone`, if there was anything left to do. */
  simulate(onDone: () => void): void {
    const figure = this.#figure;
    if (figure === this.#simulated) return;
    this.#simulated = figure;
    const turn = (hasWorked: boolean) => {
      if (figure !== this.#figure) return;
      if (figure?.refine()) setTimeout(turn, 0, true);
      else if (hasWorked) onDone();
    };
    setTimeout(turn, 0, false);
  }

  /** In a task of its own, does a turn of the work that the last drawing left. Then it calls `onDone`. */
  advance(onDone: () => void): void {
    clearTimeout(this.#turn);
    this.#turn = setTimeout(() => {
      this.#current()?.advance();
      onDone();
    });
  }

  /** Which columns are on the axes, where the slices stand and where the other inputs are held. */
  place(settings: Settings, source: Source): Pick<View, "plotX" | "plotT" | "slices" | "held"> {
    const [{ text, slices, held }, { isAtObservation, hasOneSlice }] = [settings, figureOf(settings)];
    const position = (name: string, names: string[]) => {
      const found = text[name] === undefined ? 0 : names.indexOf(text[name]);
      if (found < 0) throw badAttribute(name, text[name], phrase.one_of(names.slice(0, 30).join(", ")));
      return found;
    };
    const [plotX, plotT] = [position("plot-x", source.xNames), position("plot-t", source.tNames)];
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

  /** Draws at as many pixels as the screen has for it, when it is shown this wide. */
  draw(order: Order, shownWidth: number, isTraining: boolean): Report | undefined {
    const { width } = order.view;
    const scale = Math.min(((shownWidth || width) / width) * devicePixelRatio, 4);
    return this.#paint(
      this.canvas,
      { ...order, view: { ...order.view, isHurried: true } },
      scale,
      isTraining,
    );
  }

  facts({ request, view }: Order, isHurried: boolean): Facts | undefined {
    return this.#current()?.facts(request, { ...view, isHurried });
  }

  /** The same data, runs and colours, for drawing other moments without disturbing this one. */
  copy(): Picture {
    const copy = new Picture();
    copy.#themed = this.#themed;
    copy.setSource(this.source);
    copy.setNetworks(this.#runs);
    if (this.#given) copy.#ask(this.#given, this.#givenRange);
    return copy;
  }

  toSvg({ request, view }: Order): string {
    while (this.#figure?.refine());
    return this.#current()?.svg(request, view, inHex(this.palette)) ?? "";
  }

  toPng(order: Order): Promise<Blob | null> {
    return new Promise((resolve) => this.#onPaper(h("canvas"), order, 2).canvas.toBlob(resolve));
  }

  pixels(order: Order, scale: number): ImageData {
    this.canvas.getContext("2d", { willReadFrequently: true });
    return this.#onPaper(this.canvas, order, scale).getImageData(0, 0, this.canvas.width, this.canvas.height);
  }

  #onPaper(canvas: HTMLCanvasElement, order: Order, scale: number): CanvasRenderingContext2D {
    while (this.#figure?.refine());
    this.#paint(canvas, order, scale);
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.save();
    context.resetTransform();
    const fillStyle = inHex(this.palette).paper;
    Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "destination-over", fillStyle });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.restore();
    return context;
  }

  #paint(
    canvas: HTMLCanvasElement,
    { request, view }: Order,
    scale: number,
    isTraining = false,
  ): Report | undefined {
    const [width, height] = [Math.round(view.width * scale), Math.round(view.height * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    return context ? this.#current()?.draw(context, request, view, this.palette, isTraining) : undefined;
  }

  #current(): Figure | undefined {
    for (const [index, { model, history, totalSteps, heldOutLoss }] of this.#unsent?.entries() ?? [])
      this.#figure?.setRun(index, model.file, history, totalSteps, heldOutLoss);
    for (const [method, weights] of this.#unsent?.[0]?.rivals ?? []) this.#figure?.addRival(method, weights);
    this.#unsent = undefined;
    return this.#figure;
  }
}
