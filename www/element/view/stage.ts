// Everything inside the shadow root. It shows a state, and knows nothing of how training goes on.

import { h } from "../../common/dom.js";
import { brief, format, isolated } from "../../common/format.js";
import { failure } from "../../engine/errors.js";
import { MOST_COMPONENTS } from "../../engine/limits.js";
import type { Status } from "../../engine/types.js";
import { type Part, type Progress, type Report, using } from "../../engine/wasm.js";
import type { Plan } from "../../training/runner.js";
import type { Context, Scores } from "../figures/figure.js";
import { figureOf } from "../figures/index.js";
import type { Urgency } from "../run/frames.js";
import type { Settings } from "../settings/settings.js";
import { Appearance } from "./appearance.js";
import { ControlBars } from "./control-bars.js";
import { type GifOptions, gifOf } from "./gif.js";
import { GifMaker } from "./gif-maker.js";
import { type HandleListener, Handles } from "./handles.js";
import { fitted, layOut, NARROW, SQUEEZE } from "./layout.js";
import { type FigureMessages, MessageBoard } from "./messages.js";
import { Motion } from "./motion.js";
import { Notes } from "./notes.js";
import { type Content, orderOf } from "./order.js";
import { DRAWING_BUDGET, type Order, Picture, pixelsOf } from "./picture.js";
import { Screen } from "./screen.js";
import { type Commands, READABLE, type State } from "./widgets.js";

/** The keys that the controls use. Slide shows and books would also turn their pages on them. */
const OWN_KEYS = /^(Arrow|Page|Home|End|Enter| )/;

/** A drawing that takes more milliseconds than these is slow. */
const SLOW = 12;

/** A screen may have more pixels than these to a unit of the layout, but no eye could tell. */
const FINEST = 4;
/** On paper a unit has this many, which is about 300 to the inch. */
const PRINTED = 3;

/** The width of a journal's column in millimetres, and the layout whose smallest labels are over 7 pt there. */
const [COLUMN, PRINT_WIDTH] = [85, 340];

export class Stage {
  readonly #screen = new Screen();
  readonly picture = new Picture(this.#screen.canvas);
  readonly appearance: Appearance;
  readonly motion = new Motion();
  /** What was last shown. */
  state: State | undefined;

  #handles: Handles;
  #slot = h("slot");
  #notes: Notes;
  #controls: ControlBars;
  #readout = h("div", { class: "readout", part: "readout" });
  #messages = new MessageBoard();
  #gifMaker = new GifMaker();
  #plot: HTMLElement;
  #root: HTMLElement;
  /** The settings of the picture, which the controls may be ahead of. */
  #pictured: Settings | undefined;
  #content: Content | undefined;
  #order: Order | undefined;
  /** The next turn of the work that the last drawing left. */
  #turn: ReturnType<typeof setTimeout> | undefined;
  /** What the last drawing showed, from which its description is written. */
  #drawn: { facts: unknown; context: Context; progress?: Progress; time: number } | undefined;
  /** The plot on the screen, however the page scales it. */
  #box = { width: 0, height: 0 };

  constructor(
    readonly host: HTMLElement,
    readonly commands: Commands,
    listener: HandleListener,
  ) {
    this.#notes = new Notes(host);
    this.#controls = new ControlBars(commands);
    this.#handles = new Handles(listener);
    this.#plot = h(
      "div",
      { class: "plot" },
      this.#screen.canvas,
      this.#handles.element,
      this.#slot,
      this.#notes.slot,
      ...this.#messages.overPlot,
    );
    const onkeydown = (event: KeyboardEvent) => OWN_KEYS.test(event.key) && event.stopPropagation();
    this.#root = h("div", { class: "root palette", onkeydown, "data-prevent-swipe": true });
    this.appearance = new Appearance(host, this.#root);
    this.#root.append(
      this.appearance.ruler,
      this.#messages.warnings,
      this.#messages.unfinished,
      this.#controls.bar,
      this.#plot,
      this.#readout,
      this.#controls.columns,
      this.#controls.more,
      this.#gifMaker.row,
      this.#messages.notices,
    );
    host.attachShadow({ mode: "open" }).append(this.#root);
  }

  /**
   * Brings everything but the canvas up to date. `settings` are those of the picture, and the controls
   * may be ahead of them. On paper the picture's `progress` is ahead of the controls. It throws if they do not suit the data.
   */
  show(
    partial: Omit<State, "view" | "landmarks" | "source" | "look" | "isMoving" | "notes">,
    settings: Settings,
    progress = partial.progress,
  ): void {
    const { locale, width, zoom, theme, isPrinting } = this.appearance;
    this.#pictured = settings;
    const { source, landmarks } = this.picture;
    const figure = figureOf(settings);
    const layout = layOut(settings, width);
    this.#plot.style.aspectRatio = `${layout.width} / ${layout.height}`;
    this.#plot.style.minHeight = `${SQUEEZE * layout.height * zoom}px`;
    this.#root.classList.toggle("reserved", figure.whenHealthy !== undefined);
    this.#root.classList.toggle("narrow", width < NARROW);

    // If the settings do not suit the data, the last order does not either.
    this.#order = undefined;
    const moment = this.motion.momentOf(figure, progress);
    this.#content = {
      picture: this.picture,
      // Ink follows the hand, and does not wait for the fit.
      settings: { ...settings, strokes: partial.settings.strokes },
      locale,
      moment: isPrinting ? { ...moment, seconds: Infinity } : moment,
      isPaper: isPrinting,
    };
    this.#order = orderOf(this.#content, width);
    const view = this.#order?.view;
    this.#content.show = view?.show;
    const look = { theme, lang: locale.tag };
    const facts =
      this.#drawn?.context.settings.figure === partial.settings.figure ? this.#drawn?.facts : undefined;
    const isMoving = this.motion.isOn;
    this.state = { ...partial, source, landmarks, view, look, facts, isMoving, notes: this.#notes.markup };
    this.#controls.show(this.state, locale);
    // A figure that is out of view may wait long for its next drawing, and is read out all the same.
    if (source && this.#drawn?.context.locale !== locale) this.#describe();
    // Until there is a drawing, an empty readout holds its room.
    if (!this.#drawn) this.#showReadout(figure.readout?.(undefined, this.#context(settings, layout)));
  }

  /** Why the next drawing is wanted, if the figure is in view. */
  get urgency(): Urgency {
    const isTraining = this.state?.status === "training" && this.#pictured === this.#drawn?.context.settings;
    const isOnScreen = this.#screen.canvas.width > 0 && !this.appearance.isPrinting;
    return isOnScreen && (isTraining || this.motion.isOn) ? "passing" : "changed";
  }

  /** Stops all work, and gives the canvas back, until the next drawing. */
  release(): void {
    clearTimeout(this.#turn);
    this.#screen.release();
    if (!this.#drawn || this.#drawn.context.settings === this.#pictured) return;
    // What was said of the last drawing no longer holds.
    this.#drawn = undefined;
    this.#describe();
  }

  /** Draws the state that was last shown. It `isBehind` while later changes are still being taken in. */
  draw(isBehind: boolean): void {
    const settings = this.#pictured;
    const isPassing = this.urgency === "passing";
    if (!settings || (isPassing && this.#screen.isBusy(this.commands.refresh))) return;
    // In training, most frames only change the picture. Measuring the page and rewriting its text can wait.
    const isBrief = isPassing && !this.motion.isOn && performance.now() < (this.#drawn?.time ?? 0) + READABLE;
    if (!isBrief) this.#box = this.#plot.getBoundingClientRect();
    const order = this.#fitted(this.#box);
    const start = performance.now();
    const drawing = order && this.picture.draw(order, this.appearance.isPrinting ? Infinity : DRAWING_BUDGET);
    if (!drawing) return;
    const report = drawing.report();
    const { view } = order;
    const stretch = (this.#box.width || view.width) / view.width;
    const size = pixelsOf(
      view,
      this.appearance.isPrinting ? PRINTED : Math.min(stretch * devicePixelRatio, FINEST),
    );
    const wasSlow = performance.now() > start + SLOW && !this.appearance.isPrinting;
    this.#screen.show(drawing, size, this.picture.palette, { isPassing, wasSlow });
    clearTimeout(this.#turn);
    // The fit has the processor first.
    if (report.isUnfinished && !isBehind) this.#carryOn();
    if (!isBehind) this.#handles.catchUp();
    if (!isBrief) this.#annotate(report, order, settings);
  }

  /** Does what an unfinished drawing has left, in short tasks, and then draws again. */
  #carryOn(): void {
    this.#turn = setTimeout(() => (this.picture.advance() ? this.#carryOn() : this.commands.refresh()));
  }

  /** Brings the handles, the notes and the text in line with a drawing, and goes on with any motion. */
  #annotate(report: Report, { view }: Order, settings: Settings): void {
    const { progress, options } = this.state ?? {};
    const figure = figureOf(settings);
    const facts = Reflect.get(report.facts ?? {}, figure.draws);
    const context = this.#context(settings, view, options?.components);
    this.#root.classList.add("ready");
    const knobs = report.knobs.flatMap((_, i) => (facts && figure.knob?.(i, facts, context)) || []);
    this.#handles.update(view, report, figure.handle, knobs, this.appearance.locale);
    this.#notes.pin(report.frame, view);
    this.#showReadout(figure.readout?.(facts, context));
    this.#drawn = { facts, context, progress, time: performance.now() };
    this.#describe();
    this.#controls.setFacts(facts);
    if (!this.motion.isOn || this.appearance.isPrinting) return;
    const next = this.motion.next(figure, settings, facts);
    if (next) this.commands.set(next);
    this.commands.refresh();
  }

  #describe(): void {
    const { facts, progress } = this.#drawn ?? {};
    const context =
      this.#drawn?.context ??
      (this.#pictured && this.#order && this.#context(this.#pictured, this.#order.view));
    if (!context) return;
    context.locale = this.appearance.locale;
    const [about, ...details] = figureOf(context.settings).describe(facts, context);
    this.#screen.canvas.ariaLabel = [about, this.#describeRun(progress), ...details]
      .filter(Boolean)
      .join(" ");
  }

  showMessages(messages: FigureMessages, settings: Settings, status: Status): void {
    const { source } = this.picture;
    const { options } = this.state ?? {};
    this.#messages.show(messages, { settings, status, source, options, locale: this.appearance.locale });
  }

  /** How each method has done, on a figure that has rivals. */
  scores(): Scores | null {
    const figure = this.state && figureOf(this.state.settings);
    if (!figure?.scores || !this.#order || !(figure.draws in this.#order.request)) return null;
    const facts = Reflect.get(
      this.picture.facts(this.#order, this.state?.status === "training" ? DRAWING_BUDGET : Infinity) ?? {},
      figure.draws,
    );
    return facts ? figure.scores(facts) : null;
  }

  partsAt({ clientX, clientY }: MouseEvent): Part[] {
    const order = this.#fitted();
    const { left, top, width } = this.#plot.getBoundingClientRect();
    const drawing = order && this.picture.draw(order, 0);
    if (!drawing) return [];
    const scale = order.view.width / width;
    return using(drawing, () => drawing.partsAt((clientX - left) * scale, (clientY - top) * scale));
  }

  toSvg(): string {
    const order = this.#fitted();
    return order ? this.picture.toSvg(order) : "";
  }

  /** For a column of a journal, and so always light. */
  toPrint(): string {
    const content = this.#order && this.#content;
    if (!content) return "";
    const moment = { ...content.moment, seconds: Infinity };
    const order = orderOf({ ...content, moment, isPaper: true }, PRINT_WIDTH) as Order;
    const wasPrinting = this.appearance.isPrinting;
    const restyle = (isPrinting: boolean) => {
      this.appearance.isPrinting = isPrinting;
      this.appearance.followHost(content.settings.theme);
    };
    restyle(true);
    const inMillimetres = (_: string, width: number, height: number) =>
      `width="${COLUMN}mm" height="${((COLUMN * height) / width).toFixed(1)}mm"`;
    try {
      return this.picture.toSvg(order).replace(/width="(\d+)" height="(\d+)"/, inMillimetres);
    } finally {
      restyle(wasPrinting);
    }
  }

  async toPng(): Promise<Blob | null> {
    const order = this.#fitted();
    return order ? this.picture.toPng(order) : null;
  }

  /** `plan` trains the run that is shown. */
  async toGif(plan: Plan | undefined, options: GifOptions): Promise<Blob> {
    if (!this.#order || !this.#content) throw failure({ code: "no-picture" });
    return gifOf({ ...this.#content, picture: this.picture.copy() }, plan, options);
  }

  saveGif(toGif: (options: GifOptions) => Promise<Blob>): void {
    void this.#gifMaker.start(toGif, this.appearance.locale);
  }

  /** Frees the picture, and shows the fallback content again. */
  clear(): void {
    this.picture.setSource(undefined);
    this.release();
    this.#root.classList.remove("ready");
    this.state = this.#pictured = this.#content = this.#order = this.#drawn = undefined;
    this.motion.set(false);
    this.#screen.canvas.ariaLabel = null;
    this.#messages.clear();
    this.#gifMaker.stop();
  }

  /** The order, for the height that the element's `min-height` or `max-height`, or the full screen, has left the plot. */
  #fitted(box: { width: number; height: number } = this.#plot.getBoundingClientRect()): Order | undefined {
    if (this.appearance.isPrinting) return this.#order;
    return (
      this.#order && {
        ...this.#order,
        view: fitted(this.#order.view, box.height / box.width),
      }
    );
  }

  #context(settings: Settings, layout: Context["layout"], resolved = 3): Context {
    const { source } = this.picture;
    const { plotX = 0, plotT = 0 } = this.#order?.view ?? {};
    const { text } = settings;
    const asked = Math.min(Math.floor(Number(text.components)) || resolved, MOST_COMPONENTS);
    const xName = isolated(source?.xNames[plotX] ?? "x");
    const tName = isolated(source?.tNames[plotT] ?? "t");
    const components = text.loss === "squared-error" ? 0 : asked;
    const { low = 0, high = 1 } = this.picture.landmarks[plotX] ?? {};
    return {
      settings,
      layout,
      components,
      xName,
      tName,
      xSpan: high - low || 1,
      locale: this.appearance.locale,
    };
  }

  #describeRun(progress: Progress | undefined): string {
    if (!progress) return "";
    const { step, totalSteps: total, loss, validationLoss } = progress;
    const sentence =
      validationLoss === undefined
        ? this.appearance.locale.describeRun
        : this.appearance.locale.describeHeldOut;
    return format(sentence, { step, total, loss: brief(validationLoss ?? loss, 0.001) });
  }

  #showReadout(lines: Node[] = []): void {
    // Late in a run the numbers seldom change, and then the page need not be laid out again.
    const isSame = lines.map((line) => line.textContent).join("") === this.#readout.textContent;
    if (!isSame || lines.length !== this.#readout.childNodes.length) this.#readout.replaceChildren(...lines);
  }
}
