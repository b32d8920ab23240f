// Everything inside the shadow root. It shows a state, and knows nothing of how training goes on.

import { h } from "../../common/dom.js";
import { brief, format } from "../../common/format.js";
import { failure } from "../../engine/errors.js";
import { MOST_COMPONENTS } from "../../engine/limits.js";
import type { Status } from "../../engine/types.js";
import type { Progress, Report } from "../../engine/wasm.js";
import { ENGLISH, localeOf } from "../../locales/index.js";
import type { Plan } from "../../training/runner.js";
import type { Context, Scores } from "../figures/figure.js";
import { figureOf } from "../figures/index.js";
import { backdropOf, languageOf, windowOf } from "../run/host.js";
import type { Settings } from "../settings/settings.js";
import { ControlBars } from "./control-bars.js";
import type { Urgency } from "../run/frames.js";
import { type GifOptions, gifOf } from "./gif.js";
import { type HandleListener, Handles } from "./handles.js";
import { layOut, NARROW, SQUEEZE, squeezed } from "./layout.js";
import { MessageBoard, type Messages } from "./messages.js";
import { Notes } from "./notes.js";
import { type Content, orderOf } from "./order.js";
import { HURRIED, type Order, Picture, pixelsOf } from "./picture.js";
import { Screen } from "./screen.js";
import { type Commands, READABLE, type State } from "./widgets.js";

/** The keys that the controls use. Slide shows and books would also turn their pages on them. */
const OWN_KEYS = /^(Arrow|Page|Home|End|Enter| )/;

/** The size of text that the figures are laid out for, in pixels. */
const FONT_SIZE = 13;

/** A screen may have more pixels than these to a unit of the layout, but no eye could tell. */
const FINEST = 4;

/** The width of a journal's column in millimetres, and the layout whose smallest labels are over 7 pt there. */
const [COLUMN, PRINT_WIDTH] = [85, 340];

/** A style sheet belongs to one document, and an element can be moved to another. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

export class Stage {
  readonly #screen = new Screen();
  readonly picture = new Picture(this.#screen.canvas);
  /** As wide as the figure and as high as its text, but it takes no room. */
  readonly ruler = h("div", { class: "ruler" });
  /** What was last shown. */
  state: State | undefined;
  isPrinting = false;

  #handles: Handles;
  #slot = h("slot");
  #notes: Notes;
  #controls: ControlBars;
  #readout = h("div", { class: "readout" });
  #messages = new MessageBoard();
  #plot: HTMLElement;
  #root: HTMLElement;
  #locale = ENGLISH;
  /** In units of which the text is 13 high. The canvas is stretched to the width on the page. */
  #width = 0;
  #zoom = 1;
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
  /** When the figure's motion began, if it is in motion. */
  #movingSince: number | undefined;
  /** How many times it has begun, for this fit. */
  #takes = 0;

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
    const parts = [
      this.ruler,
      this.#messages.warnings,
      this.#controls.bar,
      this.#controls.more,
      this.#plot,
      this.#readout,
      this.#controls.columns,
      this.#messages.notices,
    ];
    this.#root = h("div", { class: "root palette", onkeydown, "data-prevent-swipe": true }, ...parts);
    host.attachShadow({ mode: "open" }).append(this.#root);
  }

  /** Unlike a style element, an adopted sheet is allowed under a strict Content Security Policy. */
  adoptStyles(): void {
    const { ownerDocument, shadowRoot } = this.host;
    const sheet = sheets.get(ownerDocument) ?? new (windowOf(this.host).CSSStyleSheet)();
    if (!sheets.has(ownerDocument)) sheet.replaceSync(ELEMENT_STYLES);
    sheets.set(ownerDocument, sheet);
    if (ownerDocument.defaultView) (shadowRoot as ShadowRoot).adoptedStyleSheets = [sheet];
  }

  /** Takes the theme, the language and the width from the page. */
  followHost(theme = "auto", width = this.ruler.clientWidth): void {
    const isOwn = theme === "light" || theme === "dark";
    const { isDark, color } = this.isPrinting
      ? { isDark: false, color: undefined }
      : isOwn
        ? { isDark: theme === "dark", color: undefined }
        : backdropOf(this.host);
    this.#root.classList.toggle("dark", isDark);
    this.#root.classList.toggle("card", isOwn);
    this.#root.style.setProperty("--backdrop", color ?? "");
    this.#locale = localeOf(languageOf(this.host));
    // Setting it, even to what it is, makes the browser work out every style inside again.
    if (this.#root.lang !== this.#locale.tag) this.#root.lang = this.#locale.tag;
    // A figure that is not displayed has no width, and keeps the one it had.
    this.#zoom = Number.parseFloat(getComputedStyle(this.#root).fontSize) / FONT_SIZE || 1;
    this.#width = Math.max(Math.round(width / this.#zoom) || this.#width || 720, 240);
  }

  /**
   * Brings everything but the canvas up to date. `settings` are those of the picture, and the controls
   * may be ahead of them. It throws if they do not suit the data.
   */
  show(
    partial: Omit<State, "view" | "landmarks" | "source" | "look" | "isMoving" | "notes">,
    settings: Settings,
  ): void {
    const { progress } = partial;
    this.#pictured = settings;
    const [{ source, landmarks }, figure] = [this.picture, figureOf(settings)];
    const layout = layOut(settings, this.#width);
    this.#plot.style.aspectRatio = `${layout.width} / ${layout.height}`;
    this.#plot.style.minHeight = `${SQUEEZE * layout.height * this.#zoom}px`;
    this.#root.classList.toggle("reserved", figure.whenHealthy !== undefined);
    this.#root.classList.toggle("narrow", this.#width < NARROW);

    // If the settings do not suit the data, the last order does not either.
    this.#order = undefined;
    if (!progress?.done)
      [this.#takes, this.#movingSince] = [0, figure.motion?.duration ? undefined : this.#movingSince];
    this.#content = {
      picture: this.picture,
      // Ink follows the hand, and does not wait for the fit.
      settings: { ...settings, strokes: partial.settings.strokes },
      locale: this.#locale,
      moment: { seconds: this.#seconds, take: Math.max(this.#takes, 1), progress },
    };
    this.#order = orderOf(this.#content, this.#width);
    const view = this.#order?.view;
    const look = { theme: this.#root.classList.contains("dark") ? "dark" : "light", lang: this.#locale.tag };
    const facts =
      this.#drawn?.context.settings.figure === partial.settings.figure ? this.#drawn?.facts : undefined;
    const isMoving = this.#seconds < Infinity;
    this.state = { ...partial, source, landmarks, view, look, facts, isMoving, notes: this.#notes.markup };
    this.#controls.show(this.state, this.#locale);
    // A figure that is out of view may wait long for its next drawing, and is read out all the same.
    if (source && this.#drawn?.context.locale !== this.#locale) this.#describe();
    // Until there is a drawing, an empty readout holds its room.
    if (!this.#drawn) this.#showReadout(figure.readout?.(undefined, this.#context(settings, layout)));
  }

  get isMeasured(): boolean {
    return this.#width > 0;
  }

  /** Why the next drawing is wanted, if the figure is in view. */
  get urgency(): Urgency {
    const isSame = this.#pictured === this.#drawn?.context.settings && this.#screen.canvas.width > 0;
    const isMoving = this.state?.status === "training" || this.#movingSince !== undefined;
    return isSame && isMoving && !this.isPrinting ? "passing" : "changed";
  }

  /** Stops all work, and gives the canvas back, until the next drawing. */
  release(): void {
    clearTimeout(this.#turn);
    this.#screen.release();
  }

  /** Draws the state that was last shown. It `isBehind` while later changes are still being taken in. */
  draw(isBehind: boolean): void {
    const settings = this.#pictured;
    const isPassing = this.urgency === "passing";
    if (!settings || (isPassing && this.#screen.isBusy(this.commands.refresh))) return;
    // In training, most frames only change the picture. Measuring the page and rewriting its text can wait.
    const isBrief =
      isPassing && this.state?.status === "training" && performance.now() < (this.#drawn?.time ?? 0) + READABLE;
    if (!isBrief) this.#box = this.#plot.getBoundingClientRect();
    const order = this.#fitted();
    const drawing = order && this.picture.draw(order, this.isPrinting ? Infinity : HURRIED);
    if (!drawing) return;
    const report = drawing.report();
    const { view } = order;
    const size = pixelsOf(view, Math.min(((this.#box.width || view.width) / view.width) * devicePixelRatio, FINEST));
    if (isPassing) void this.#screen.showSoon(drawing, size, this.picture.palette);
    else this.#screen.show(drawing, size, this.picture.palette);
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
    this.#handles.update(view, report, figure.handle, knobs, this.#locale);
    this.#notes.pin(report.frame, view);
    this.#showReadout(figure.readout?.(facts, context));
    this.#drawn = { facts, context, progress, time: performance.now() };
    this.#describe();
    this.#controls.setFacts(facts);
    if (this.#movingSince === undefined) return;
    const { duration, next: step } = figure.motion ?? {};
    const next = facts && (this.#seconds < (duration?.(settings) ?? 0) ? {} : step?.(facts, this.#seconds));
    if (next) this.commands.set(next);
    else this.move(false);
    this.commands.refresh();
  }

  move(isOn: boolean): void {
    this.#takes += Number(isOn);
    this.#movingSince = isOn ? performance.now() : undefined;
  }

  get #seconds(): number {
    return this.#movingSince === undefined || this.isPrinting
      ? Infinity
      : (performance.now() - this.#movingSince) / 1000;
  }

  #describe(): void {
    const { facts, progress } = this.#drawn ?? {};
    const context =
      this.#drawn?.context ?? (this.#pictured && this.#order && this.#context(this.#pictured, this.#order.view));
    if (!context) return;
    context.locale = this.#locale;
    const [about, ...details] = figureOf(context.settings).describe(facts, context);
    this.#screen.canvas.ariaLabel = [about, this.#describeRun(progress), ...details]
      .filter(Boolean)
      .join(" ");
  }

  showMessages(messages: Messages, settings: Settings, status: Status): void {
    const [{ source }, { options } = {}] = [this.picture, this.state];
    this.#messages.show(messages, { settings, status, source, options, locale: this.#locale });
  }

  /** How each method has done, on a figure that has rivals. */
  scores(): Scores | null {
    const figure = this.state && figureOf(this.state.settings);
    if (!figure?.scores || !this.#order || !(figure.draws in this.#order.request)) return null;
    const facts = Reflect.get(
      this.picture.facts(this.#order, this.state?.status === "training" ? HURRIED : Infinity) ?? {},
      figure.draws,
    );
    return facts ? figure.scores(facts) : null;
  }

  toSvg(): string {
    const order = this.#fitted();
    return order ? this.picture.toSvg(order) : "";
  }

  /** For a column of a journal, and so always light. */
  toPrint(): string {
    const content = this.#order && this.#content;
    const order =
      content && orderOf({ ...content, moment: { ...content.moment, seconds: Infinity } }, PRINT_WIDTH);
    if (!order) return "";
    const [wasPrinting, { width, height }] = [this.isPrinting, order.view];
    const restyle = (isPrinting: boolean) => {
      this.isPrinting = isPrinting;
      this.followHost(content.settings.theme);
    };
    restyle(true);
    const size = `width="${COLUMN}mm" height="${((COLUMN * height) / width).toFixed(1)}mm"`;
    try {
      const svg = this.picture.toSvg({ ...order, view: { ...order.view, isPaper: true } });
      return svg.replace(`width="${width}" height="${height}"`, size);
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

  /** Frees the picture, and shows the fallback content again. */
  clear(): void {
    this.picture.setSource(undefined);
    this.release();
    this.#root.classList.remove("ready");
    this.state = this.#pictured = this.#content = this.#order = this.#drawn = this.#movingSince = undefined;
    this.#screen.canvas.ariaLabel = null;
    this.#messages.clear();
  }

  get #isFullScreen(): boolean {
    return (this.host.getRootNode() as Document).fullscreenElement === this.host;
  }

  /** The order, for the height that the element's `max-height`, or the full screen, has left the plot. */
  #fitted(): Order | undefined {
    return (
      this.#order && {
        ...this.#order,
        view: squeezed(this.#order.view, this.#box.height / this.#box.width, this.#isFullScreen),
      }
    );
  }

  #context(settings: Settings, layout: Context["layout"], resolved = 3): Context {
    const [{ source }, { plotX = 0, plotT = 0 } = {}, { text }] = [this.picture, this.#order?.view, settings];
    const asked = Math.min(Math.floor(Number(text.components)) || resolved, MOST_COMPONENTS);
    const [xName, tName] = [source?.xNames[plotX] ?? "x", source?.tNames[plotT] ?? "t"];
    const components = text.loss === "squared-error" ? 0 : asked;
    const { low = 0, high = 1 } = this.picture.landmarks[plotX] ?? {};
    return { settings, layout, components, xName, tName, xSpan: high - low || 1, locale: this.#locale };
  }

  #describeRun(progress: Progress | undefined): string {
    if (!progress) return "";
    const { step, totalSteps: total, loss, validationLoss } = progress;
    const sentence = validationLoss === undefined ? this.#locale.describeRun : this.#locale.describeHeldOut;
    return format(sentence, { step, total, loss: brief(validationLoss ?? loss, 0.001) });
  }

  #showReadout(lines: Node[] = []): void {
    // Late in a run the numbers seldom change, and then the page need not be laid out again.
    const isSame = lines.map((line) => line.textContent).join("") === this.#readout.textContent;
    if (!isSame || lines.length !== this.#readout.childNodes.length) this.#readout.replaceChildren(...lines);
  }
}
