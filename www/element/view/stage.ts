// Everything inside the shadow root. It shows a state, and knows nothing of how training goes on.

import { download, h, setText } from "../../dom.js";
import type { Notice } from "../../engine/types.js";
import type { Progress, Request } from "../../engine/wasm.js";
import { format, numeral } from "../../format.js";
import { ENGLISH, explain, localeOf } from "../../locales/index.js";
import type { Context } from "../figures/figure.js";
import { figureOf } from "../figures/index.js";
import type { Settings } from "../settings/settings.js";
import { bar, columns } from "./controls.js";
import { type HandleListener, Handles } from "./handles.js";
import { backdropOf, languageOf } from "./host.js";
import { layOut, NARROW } from "./layout.js";
import { morePanel } from "./more.js";
import { type Order, Picture } from "./picture.js";
import { type Commands, type State, Widgets } from "./widgets.js";

/** The keys that the controls use. Slide shows and books would also turn their pages on them. */
const OWN_KEYS = /^(Arrow|Page|Home|End|Enter| )/;

let sheet: CSSStyleSheet | undefined;

export class Stage {
  readonly picture = new Picture();
  /** As wide as the figure, and of no height. */
  readonly ruler = h("div");
  /** The slice whose numbers are shown. */
  active: number | undefined;
  isPrinting = false;

  #handles: Handles;
  #slot = h("slot");
  #bar = h("div", { class: "bar" });
  #columns = h("div", { class: "columns" });
  #more = h("div", { class: "more", hidden: true });
  #readout = h("div", { class: "readout" });
  #error = h("p", { class: "error", role: "alert" });
  #notices = h("div", { class: "notices", role: "status" });
  #plot: HTMLElement;
  #root: HTMLElement;
  #locale = ENGLISH;
  #width = 0;
  #order: Order | undefined;
  /** Each set of controls, with what it was built for. */
  #built = new Map<HTMLElement, { key: string; ui: Widgets }>();

  constructor(
    readonly host: HTMLElement,
    readonly commands: Commands,
    listener: HandleListener,
  ) {
    this.#handles = new Handles(listener);
    this.#plot = h(
      "div",
      { class: "plot" },
      this.picture.canvas,
      this.#handles.element,
      this.#slot,
      this.#error,
    );
    const onkeydown = (event: KeyboardEvent) => OWN_KEYS.test(event.key) && event.stopPropagation();
    const parts = [
      this.ruler,
      this.#bar,
      this.#more,
      this.#plot,
      this.#readout,
      this.#columns,
      this.#notices,
    ];
    this.#root = h("div", { class: "root palette", onkeydown, "data-prevent-swipe": true }, ...parts);
    if (!sheet) {
      // Unlike a style element, this is allowed under a strict Content Security Policy.
      sheet = new CSSStyleSheet();
      sheet.replaceSync(ELEMENT_STYLES);
    }
    const shadow = host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#root);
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
    this.#root.lang = this.#locale.tag;
    // A figure that is not displayed has no width, and keeps the one it had.
    this.#width = Math.max(Math.round(width) || this.#width || 720, 240);
  }

  /** Brings everything but the canvas up to date. It throws if the settings do not suit the data. */
  show(partial: Omit<State, "view" | "landmarks" | "source">): void {
    const { settings, progress } = partial;
    const [{ source, landmarks }, figure] = [this.picture, figureOf(settings)];
    const layout = layOut(settings, this.#width);
    this.#plot.style.aspectRatio = `${layout.width} / ${layout.height}`;
    this.#root.classList.toggle("narrow", this.#width < NARROW);

    const placed = source && this.picture.place(settings, source);
    const active = Math.min(
      this.active ?? ((placed?.slices.length ?? 1) - 1) >> 1,
      Math.max(0, (placed?.slices.length ?? 1) - 1),
    );
    const pick = figure.pick?.(settings, progress) ?? settings.point ?? [0.5, 0.5];
    const view = placed && { ...layout, ...placed, panels: settings.panels, active, pick };
    this.#order = view && { view, request: { [figure.draws]: figure.labels(this.#locale) } as Request };
    this.#showControls({ ...partial, source, landmarks, view });
    // Until there is a picture, an empty readout holds its room.
    if (!source) this.#showReadout(figure.readout?.(undefined, this.#context(settings, layout)));
  }

  /** Draws the state that was last shown. */
  draw({ settings, progress, options }: Pick<State, "settings" | "progress" | "options">): void {
    const [order, figure] = [this.#order, figureOf(settings)];
    // The settings may already name the next figure, which will ask for a drawing of its own.
    const report = order && figure.draws in order.request && this.picture.draw(order);
    if (!report) return;
    const facts = Reflect.get(report.facts ?? {}, figure.draws);
    const context = this.#context(settings, order.view, options?.components);
    this.#root.classList.add("ready");
    this.#handles.update(order.view, report, figure.handle, this.#locale);
    this.#showReadout(figure.readout?.(facts, context));
    const [about, ...details] = figure.describe(facts, context);
    this.picture.canvas.ariaLabel = [about, this.#describeRun(progress), ...details]
      .filter(Boolean)
      .join(" ");
  }

  showMessages(
    error: Notice | undefined,
    ofModel: Notice[],
    { settings, status }: Pick<State, "settings" | "status">,
  ): void {
    const { expects = [], whenHealthy } = figureOf(settings);
    // An example that is fitted badly is fitted so on purpose, and its picture shows it.
    const hidden = [...expects, ...(this.picture.source?.size ? ["underfit"] : [])];
    const notices = [...(this.picture.source?.notices ?? []), ...ofModel].filter(
      ({ code }) => code === "diverged" || (settings.text.controls !== "none" && !hidden.includes(code)),
    );
    const healthy = status === "done" && notices.length === 0 && whenHealthy?.(this.#locale);
    const lines = healthy ? [healthy] : notices.map((notice) => explain(notice, this.#locale));
    setText(this.#error, error ? explain(error, this.#locale) : "");
    if (this.#notices.textContent === lines.join("")) return;
    this.#notices.replaceChildren(
      ...lines.map((line) => h("p", { class: healthy ? "healthy" : "notice" }, line)),
    );
  }

  async saveImage(kind: "svg" | "png"): Promise<void> {
    const file =
      this.#order &&
      (kind === "svg" ? this.picture.toSvg(this.#order) : await this.picture.toPng(this.#order));
    if (file) download(`mixture-density.${kind}`, file);
  }

  /** Frees the picture, and shows the fallback content again. */
  clear(): void {
    this.picture.setSource(undefined);
    Object.assign(this.picture.canvas, { width: 0, height: 0 });
    this.#root.classList.remove("ready");
    this.#order = undefined;
  }

  #context(settings: Settings, layout: Context["layout"], resolved = 3): Context {
    const [{ source }, { plotX = 0, plotT = 0 } = {}, { text }] = [this.picture, this.#order?.view, settings];
    const asked = Math.min(Math.floor(Number(text.components)) || resolved, 64);
    const [xName, tName] = [source?.xNames[plotX] ?? "x", source?.tNames[plotT] ?? "t"];
    const components = text.loss === "squared-error" ? 0 : asked;
    return { settings, layout, components, xName, tName, locale: this.#locale };
  }

  #describeRun(progress: Progress | undefined): string {
    if (!progress) return "";
    const { step, totalSteps: total, loss, validationLoss } = progress;
    const sentence = validationLoss === undefined ? this.#locale.describeRun : this.#locale.describeHeldOut;
    return format(sentence, { step, total, loss: numeral(validationLoss ?? loss, 0.001) });
  }

  #showReadout(lines: Node[] = []): void {
    // Late in a run the numbers seldom change, and then the page need not be laid out again.
    const isSame = lines.map((line) => line.textContent).join("") === this.#readout.textContent;
    if (!isSame || lines.length !== this.#readout.childNodes.length) this.#readout.replaceChildren(...lines);
  }

  #showControls(state: State): void {
    const { settings, source, landmarks, isLoaded } = state;
    const { figure, hasOwnData, text } = settings;
    const rebuild = (box: HTMLElement, reasons: unknown[], build: (ui: Widgets) => Node[]) => {
      const key = JSON.stringify([this.#root.lang, figure, text.controls, reasons]);
      let built = this.#built.get(box);
      if (built?.key !== key) {
        built = { key, ui: new Widgets(this.#locale, this.commands) };
        this.#built.set(box, built);
        box.replaceChildren(...build(built.ui));
      }
      built.ui.update(state);
    };
    const more = text.controls === "full" ? this.#more : undefined;
    const canTrain = !isLoaded || Boolean(source?.data);
    const kind = [hasOwnData, isLoaded, canTrain];
    rebuild(this.#bar, [kind, text.loss === "squared-error"], (ui) => bar(ui, state, canTrain, more));
    rebuild(this.#more, [kind, text["link-base"], more?.hidden], (ui) =>
      more?.hidden === false ? morePanel(ui, state, canTrain) : [],
    );
    const hasColumns = source && text.controls !== "none" && !figureOf(settings).omits?.includes("columns");
    rebuild(this.#columns, [source?.xNames, source?.tNames, landmarks], (ui) =>
      hasColumns ? columns(ui, source, landmarks) : [],
    );
    this.#notices.classList.toggle("reserved", "whenHealthy" in figureOf(settings));
  }
}
