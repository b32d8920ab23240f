// Everything inside the shadow root. It shows a state, and knows nothing of how training goes on.

import type { Notice } from "../engine/types.js";
import { bar, columns } from "./controls.js";
import { download, h, setText } from "./dom.js";
import { type HandleListener, Handles } from "./handles.js";
import { backdropOf, languageOf } from "./host.js";
import { layOut, NARROW } from "./layout.js";
import { morePanel } from "./more.js";
import { type Drawing, Picture, type View } from "./picture.js";
import { description, readout } from "./readout.js";
import type { Settings } from "./settings.js";
import { ENGLISH, type Strings, translate } from "./strings.js";
import { CHINESE } from "./strings-zh.js";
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
  #strings: Strings = ENGLISH;
  #width = 0;
  #view: View | undefined;
  #facts: Drawing["facts"] = {};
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
    this.#root = h("div", { class: "root", onkeydown, "data-prevent-swipe": true }, ...parts);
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
    const language = languageOf(this.host);
    this.#root.lang = language === "zh" ? "zh-Hans" : "en";
    this.#strings = language === "zh" ? CHINESE : ENGLISH;
    // A figure that is not displayed has no width, and keeps the one it had.
    this.#width = Math.max(Math.round(width) || this.#width || 720, 240);
  }

  /** Brings everything but the canvas up to date. It throws if the settings do not suit the data. */
  show(partial: Omit<State, "view" | "landmarks" | "source">): void {
    const { settings, progress } = partial;
    const [{ source, landmarks }, strings] = [this.picture, this.#strings];
    const layout = layOut(settings, this.#width);
    this.#plot.style.aspectRatio = `${layout.width} / ${layout.height}`;
    this.#root.classList.toggle("narrow", this.#width < NARROW);

    const placed = source && this.picture.place(settings, source);
    const active = Math.min(
      this.active ?? ((placed?.slices.length ?? 1) - 1) >> 1,
      Math.max(0, (placed?.slices.length ?? 1) - 1),
    );
    // The scatter turns as it trains, and so stands still when the run does.
    const turn = 142 + settings.turn + 180 * ((progress?.step ?? 0) / (progress?.totalSteps ?? 1)) ** (1 / 3);
    const pick =
      settings.figure === "clusters" ? [((turn % 360) + 360) % 360, 0] : (settings.point ?? [0.5, 0.5]);
    const { figure, panels } = settings;
    this.#view = placed && { ...layout, ...placed, figure, panels, active, pick, words: strings.words };
    this.#showControls({ ...partial, source, landmarks, view: this.#view });
    // Until there is a picture, an empty readout holds its room.
    if (!source) this.#showReadout(settings, layout.show);
  }

  /** Draws the state that was last shown. */
  draw({ settings, progress, options }: Pick<State, "settings" | "progress" | "options">): void {
    const view = this.#view;
    const drawing = view && this.picture.draw(view);
    if (!view || !drawing) return;
    this.#facts = drawing.facts;
    this.#root.classList.add("ready");
    this.#handles.update(view, drawing, this.#strings);
    this.#showReadout(settings, view.show, options?.components);
    this.picture.canvas.ariaLabel = description(view, drawing.facts, progress, this.#names(), this.#strings);
  }

  showMessages(
    error: Notice | undefined,
    ofModel: Notice[],
    { settings, status }: Pick<State, "settings" | "status">,
  ): void {
    const { figure, text } = settings;
    // The faults and the sketch have few points on purpose.
    const isExpected = (code: string) => code === "too-few-points" && ["faults", "sketch"].includes(figure);
    const notices = [...(this.picture.source?.notices ?? []), ...ofModel].filter(
      ({ code }) => code === "diverged" || (text.controls !== "none" && !isExpected(code)),
    );
    const isHealthy = figure === "faults" && status === "done" && notices.length === 0;
    const say = (notice: Notice) => translate(notice, this.#strings.notices);
    const lines = isHealthy ? [this.#strings.healthy] : notices.map(say);
    setText(this.#error, error ? say(error) : "");
    if (this.#notices.textContent === lines.join("")) return;
    this.#notices.replaceChildren(
      ...lines.map((line) => h("p", { class: isHealthy ? "healthy" : "notice" }, line)),
    );
  }

  async saveImage(kind: "svg" | "png"): Promise<void> {
    const file =
      this.#view && (kind === "svg" ? this.picture.toSvg(this.#view) : await this.picture.toPng(this.#view));
    if (file) download(`mixture-density.${kind}`, file);
  }

  /** Frees the picture, and shows the fallback content again. */
  clear(): void {
    this.picture.setSource(undefined);
    Object.assign(this.picture.canvas, { width: 0, height: 0 });
    this.#root.classList.remove("ready");
    [this.#view, this.#facts] = [undefined, {}];
  }

  #names(): string[] {
    const [source, view] = [this.picture.source, this.#view];
    return [source?.xNames[view?.plotX ?? 0] ?? "x", source?.tNames[view?.plotT ?? 0] ?? "t"];
  }

  #showReadout({ figure, panels, text }: Settings, show: string[], resolved = 3): void {
    const count =
      text.loss === "squared-error" ? 0 : Math.min(Math.floor(Number(text.components)) || resolved, 64);
    const lines = readout(
      { figure, show, panels },
      this.#facts,
      count,
      this.#names()[0] as string,
      this.#strings,
    );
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
        built = { key, ui: new Widgets(this.#strings, this.commands) };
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
    const hasColumns = source && text.controls !== "none" && !["arm", "clusters"].includes(figure);
    rebuild(this.#columns, [source?.xNames, source?.tNames, landmarks], (ui) =>
      hasColumns ? columns(ui, source, landmarks) : [],
    );
    this.#notices.classList.toggle("reserved", figure === "faults");
  }
}
