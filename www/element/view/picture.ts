// The canvas. Rust draws on it; this sizes it, reads the theme's colours and shares out the frames.

import { h } from "../../common/dom.js";
import { inHex, paletteOf } from "../../common/palette.js";
import { phrase } from "../../engine/phrases.js";
import type { Figure, Landmarks, Report, Request, View } from "../../engine/wasm.js";
import type { Snapshot } from "../../training/runner.js";
import { figureOf } from "../figures/index.js";
import type { Given } from "../run/given.js";
import type { Source } from "../run/source.js";
import { badAttribute, type Settings } from "../settings/settings.js";

/** What Rust is asked to draw. */
export interface Order {
  request: Request;
  view: View;
}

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
  landmarks: Landmarks[] = [];
  source: Source | undefined;
  #runs: Snapshot["runs"] = [];
  #given: Given | undefined;
  #givenRange = "";
  #figure: Figure | undefined;
  /** The last figure whose truth has been asked for. */
  #simulated: Figure | undefined;
  #unsent: Snapshot["runs"] | undefined;

  setSource(source: Source | undefined): void {
    if (source === this.source) return;
    const figure = source?.newFigure();
    this.#figure?.free();
    [this.source, this.#figure, this.#unsent] = [source, figure, undefined];
    [this.#runs, this.#given] = [[], undefined];
    this.landmarks = figure?.landmarks() ?? [];
  }

  setRuns(runs: Snapshot["runs"]): void {
    if (runs !== this.#runs) this.#unsent = this.#runs = runs;
  }

  /** Asks an author's model for its predictions. The next run takes its place again. */
  setGiven(given: Given | undefined, settings: Settings): void {
    if (given && figureOf(settings).draws !== "density")
      throw badAttribute("figure", settings.figure, phrase.density_for_predict());
    const range = `${settings.xRange}`;
    if (given && (given !== this.#given || range !== this.#givenRange) && this.#figure) {
      const axis = new Float64Array(settings.xRange ?? []);
      const { xs, values } = given(this.#figure.knots(axis));
      this.#figure.setGiven(xs, values, axis);
    }
    [this.#given, this.#givenRange] = [given, range];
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

  /** Which columns are on the axes, where the slices stand and where the other inputs are held. */
  place(settings: Settings, source: Source): Pick<View, "plotX" | "plotT" | "slices" | "held"> {
    const [{ text, slices, held }, { isAtObservation }] = [settings, figureOf(settings)];
    const position = (name: string, names: string[]) => {
      const found = text[name] === undefined ? 0 : names.indexOf(text[name]);
      if (found < 0) throw badAttribute(name, text[name], phrase.one_of(names.slice(0, 30).join(", ")));
      return found;
    };
    const [plotX, plotT] = [position("plot-x", source.xNames), position("plot-t", source.tNames)];
    if (held && held.length !== source.xNames.length)
      throw badAttribute("held", text.held, phrase.number_for_each_input());
    return {
      plotX,
      plotT,
      slices: slices ?? this.landmarks[plotX]?.slices ?? [],
      held: held ?? this.landmarks.map(({ median, typical }) => (isAtObservation ? typical : median)),
    };
  }

  /** Draws at as many pixels as the screen has for it, when it is shown this wide. */
  draw(order: Order, shownWidth: number, isTraining: boolean): Report | undefined {
    const { width } = order.view;
    const scale = Math.min(((shownWidth || width) / width) * devicePixelRatio, 4);
    return this.#paint(this.canvas, order, scale, isTraining);
  }

  toSvg({ request, view }: Order): string {
    while (this.#figure?.refine());
    return this.#current()?.svg(request, view, inHex(paletteOf(this.canvas))) ?? "";
  }

  toPng(order: Order): Promise<Blob | null> {
    const canvas = h("canvas");
    while (this.#figure?.refine());
    this.#paint(canvas, order, 2);
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "destination-over" });
    context.fillStyle = paletteOf(this.canvas).paper;
    context.fillRect(0, 0, order.view.width, order.view.height);
    return new Promise((resolve) => canvas.toBlob(resolve));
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
    return context
      ? this.#current()?.draw(context, request, view, paletteOf(this.canvas), isTraining)
      : undefined;
  }

  #current(): Figure | undefined {
    for (const [index, { model, history, totalSteps, heldOutLoss }] of this.#unsent?.entries() ?? [])
      this.#figure?.setRun(index, model.file, history, totalSteps, heldOutLoss);
    this.#unsent = undefined;
    return this.#figure;
  }
}
