import { failure, invalid, shown } from "../engine/errors.js";
import * as phrase from "../engine/phrase.js";
import type { Data, Notice, Status } from "../engine/types.js";
import type { Part, Progress } from "../engine/wasm.js";
import type { Model } from "../library/model.js";
import { zipForPyTorch } from "../pytorch/zip.js";
import { Director } from "./director.js";
import type { Scores } from "./figures/figure.js";
import { figureOf } from "./figures/index.js";
import type { Predict } from "./run/given.js";
import type { PlayMode } from "./run/run.js";
import {
  ATTRIBUTES,
  type Attributes,
  DATA,
  DATA_CHOICES,
  DATA_VIEWS,
  MANNER,
  NAMES,
  OPTIONS,
  PICTURE,
  SHARED,
  setAttributes,
  without,
} from "./settings/attributes.js";
import { type Properties, readProperty, writeProperty } from "./settings/properties.js";
import { type Resolved, resolved } from "./settings/resolved.js";
import { withMark } from "./settings/strokes.js";
import { isOn, kebabCase } from "./settings/values.js";
import type { GifOptions } from "./view/gif.js";
import type { HandleListener } from "./view/handles.js";
import { Stage } from "./view/stage.js";
import type { Commands } from "./view/widgets.js";

/** None of them bubbles. */
export interface MixtureDensityEventMap extends Omit<HTMLElementEventMap, "progress" | "error" | "change"> {
  /** The reader has changed a setting. Its name and value are those of the property. */
  change: CustomEvent<{ name: keyof Properties; value: unknown }>;
  progress: CustomEvent<Progress>;
  /** Under `predict` there is no network, and the detail is null. */
  done: CustomEvent<Model>;
  error: CustomEvent<Notice>;
}

/** On a server there is no HTMLElement, and the package must still import. */
const Base = (globalThis.HTMLElement ?? class {}) as new () => HTMLElement & Properties;

/** `<mixture-density>`: a figure that trains its own network. */
export class MixtureDensityElement extends Base {
  static readonly observedAttributes = ATTRIBUTES;

  declare addEventListener: (<K extends keyof MixtureDensityEventMap>(
    type: K,
    listener: (this: MixtureDensityElement, event: MixtureDensityEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement["addEventListener"];

  static {
    for (const name of NAMES) {
      Object.defineProperty(MixtureDensityElement.prototype, name, {
        configurable: true,
        get(this: MixtureDensityElement) {
          return readProperty(this, name);
        },
        set(this: MixtureDensityElement, value: unknown) {
          writeProperty(this, name, value);
          // The reader may have pressed Play or Pause since the attribute last changed.
          if (name === "paused") this.#setMode(this.paused ? "paused" : "auto");
        },
      });
    }
  }

  #stage = new Stage(this, this.#commands(), this.#handleListener());
  #director = new Director(this, this.#stage);
  #loader = this.#director.own.loader;
  #readers = this.#director.readers;

  get status(): Status {
    return this.#director.status;
  }

  /**
   * The model as it is now. Setting it, to a `Model` or to a parsed model file, shows that model with no training,
   * until the data or an option changes.
   */
  get model(): Model | null {
    return this.#director.model;
  }

  set model(model: Model | object | null) {
    this.#loader.model.set(model);
    this.#director.invalidate();
  }

  /** The data that is shown. Setting it takes the place of `example` and `src`; null gives that back. */
  get data(): Data | null {
    return this.#director.data;
  }

  set data(data: Data | null) {
    // The copy makes the same object count as new, in case its arrays have changed.
    this.#loader.data = data ? { ...data } : undefined;
    this.#loader.model.end();
    this.#forgetView();
    this.#director.invalidate();
  }

  /** A model of your own, for one input and one target. It is shown in place of a network, until this is null. */
  get predict(): Predict | null {
    return this.#loader.predict ?? null;
  }

  set predict(predict: Predict | null) {
    if (predict && typeof predict !== "function")
      throw invalid("argument", "predict", shown(predict), phrase.a_function());
    this.#loader.predict = predict ?? undefined;
    this.#director.invalidate();
  }

  /** Every setting as it is on the screen, with the defaults filled in. */
  get settings(): Resolved {
    this.#director.refreshWithModel();
    return resolved(this.#stage.state ?? { settings: this.#director.settings });
  }

  /** On the throw, the race, the arm and the fork: how the mixture and each of its rivals has done so far. */
  get scores(): Scores | null {
    this.#director.refresh();
    if (figureOf(this.#director.settings).scores) this.#director.refreshWithModel();
    return this.status === "loading" || this.status === "error" ? null : this.#stage.scores();
  }

  /** The present picture, which is empty until there is one. For `paper` it is 85 mm wide, and all vectors. */
  toSVG({ paper = false } = {}): string {
    this.#director.refreshWithModel();
    return paper ? this.#stage.toPrint() : this.#stage.toSvg();
  }

  /** The run from its first step to its last or, if the figure has one, its own motion. It waits for the data. */
  async toGIF(options: GifOptions = {}): Promise<Blob> {
    await this.#loaded(options.signal);
    return this.#stage.toGif(this.#director.run.loaded?.playback?.plan, options);
  }

  /** A zip with the model as it is now, its data, the module `mdn.py` and a `train.py`. It waits for the data. */
  async toPyTorch(): Promise<Blob> {
    await this.#loaded();
    const { model } = this;
    const { source } = this.#director.run.loaded ?? {};
    if (!model || !source?.data || this.#director.error) throw failure({ code: "no-network" });
    return zipForPyTorch(model, source.data, source.whole && source.fresh);
  }

  /** Trains on, or from the start if the run is done. */
  play(): void {
    this.#release();
    this.#setMode("asked");
  }

  pause(): void {
    this.#setMode("paused");
  }

  /** Pauses, and makes one update, unless the run is done. */
  step(): void {
    this.#director.refresh();
    if (this.status !== "done") this.#pauseAt(this.#director.run.step + 1);
  }

  /** Goes back to step 0. A run that had ended waits there for Play. */
  reset(): void {
    if (["done", "error"].includes(this.status) || this.hasAttribute("sigma")) this.#pauseAt(0);
    else this.#director.run.seek(0);
  }

  /** @internal Sets these attributes for a reader who has pressed a link, even those that have that value already. */
  static press(figure: MixtureDensityElement, attributes: Attributes): void {
    const { lang, ...settings } = attributes;
    // The run may have moved on since these were set.
    setAttributes(figure, without(["at-step", "paused"].filter((name) => name in settings)));
    if (lang !== undefined) figure.lang = lang;
    figure.#stage.motion.set(false);
    figure.#set(settings);
  }

  /** @internal The parts of the picture that are under a pointer. */
  static partsAt(figure: MixtureDensityElement, pointer: MouseEvent): Part[] {
    return figure.status === "error" ? [] : figure.#stage.partsAt(pointer);
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const name of [...NAMES, "data", "model", "predict"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#director.connect();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#director.disconnect();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const director = this.#director;
    const loader = this.#loader;
    // Until there is a picture, the attributes are only being set up, and undo no property.
    const { source } = this.#stage.picture;
    // The run may have moved on since the same step was last set.
    if (source && name === "at-step" && /^\d+$/.test(value ?? "")) director.run.seek(Number(value));
    if (value === before) return;
    if (name === "paused") this.#setMode(isOn(value) ? "paused" : "auto");
    if (name === "src") loader.forgetTable();
    this.#readers.delete(name);
    if (DATA_CHOICES.includes(name)) this.#forgetView();
    if (name === "formula" && this.#readers.has("noise")) this.removeAttribute("noise");
    if (source) {
      if (value !== null && ["example", "formula", "src"].includes(name)) {
        loader.data = undefined;
        loader.model.end();
      }
      // A model that came without its data stays, because there is nothing to train on.
      if (source.data && [...OPTIONS, ...DATA].includes(name)) loader.model.end();
    }
    director.invalidate({ isOnlyLook: [...PICTURE, ...MANNER].includes(name) });
  }

  async #loaded(signal?: AbortSignal): Promise<void> {
    this.#director.refresh();
    this.#director.run.want();
    while (this.isConnected && this.status === "loading") {
      signal?.throwIfAborted();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    this.#director.refresh();
  }

  /** A follower's controls are its leader's. It keeps the mode too, in case it leads one day. */
  #setMode(mode: PlayMode): void {
    for (const run of new Set([this.#director.own, this.#director.run])) run.setMode(mode);
  }

  /** Whoever moves the run takes it from the σ at which it was held. */
  #release(): void {
    this.#set({ sigma: undefined });
  }

  #pauseAt(step: number): void {
    this.#release();
    this.pause();
    this.#director.run.seek(step);
  }

  /** What the reader chose for the old data would not suit the new. What the author chose is theirs to change. */
  #forgetView(): void {
    setAttributes(this, without(DATA_VIEWS.filter((name) => this.#readers.has(name))));
  }

  /** Makes a change for the reader, and tells listeners. What this figure shares with another is changed there. */
  #set(attributes: Attributes): void {
    const leader = (this.#director.leader?.host ?? this) as MixtureDensityElement;
    const changed = NAMES.flatMap((name) => {
      const attribute = kebabCase(name);
      const owner = SHARED.includes(attribute) ? leader : this;
      const value = attributes[attribute];
      if (!(attribute in attributes) || owner.getAttribute(attribute) === (value ?? null)) return [];
      setAttributes(owner, { [attribute]: value });
      owner.#readers.add(attribute);
      return [{ name, owner }];
    });
    for (const { name, owner } of changed)
      for (const target of new Set([owner, this]))
        target.dispatchEvent(new CustomEvent("change", { detail: { name, value: owner[name] } }));
  }

  #refit(attributes: Attributes): void {
    if (Object.keys(attributes).every((name) => PICTURE.includes(name))) {
      this.#set(attributes);
      return;
    }
    this.#set({ ...attributes, "at-step": undefined });
    this.#director.invalidate();
    this.#setMode("refit");
  }

  #commands(): Commands {
    return {
      play: () => this.play(),
      pause: () => this.pause(),
      step: () => this.step(),
      reset: () => this.reset(),
      seek: (step) => this.#pauseAt(step),
      set: (attributes) => this.#set(attributes),
      retrain: (attributes) => {
        this.#set({ ...attributes, "at-step": undefined });
        this.#setMode("auto");
      },
      refit: (attributes) => this.#refit(attributes),
      refresh: () => this.#director.refresh(),
      move: (isOn) => {
        this.#stage.motion.set(isOn);
        this.#director.refresh();
      },
      // A host may forbid it, and then nothing changes.
      toggleFullScreen: () =>
        void (
          this.matches(":fullscreen") ? this.ownerDocument.exitFullscreen() : this.requestFullscreen()
        ).catch(() => {}),
      toSvg: (options) => this.toSVG(options),
      toPng: () => this.#stage.toPng(),
      toPyTorch: () => this.toPyTorch(),
      saveGif: () => this.#stage.saveGif((options) => this.toGIF(options)),
    };
  }

  #handleListener(): HandleListener {
    return {
      change: (attributes) => {
        // The reader's hand takes over from any motion.
        this.#stage.motion.set(false);
        this.#refit(attributes);
      },
      turn: (degrees) =>
        this.#set({
          turn: `${Math.round(10 * (Number(this.getAttribute("turn")) + degrees)) / 10}`,
        }),
      mark: (point, startsStroke) => {
        const before = this.strokes ?? "";
        const strokes = withMark(before, point, startsStroke);
        if (strokes !== before) this.#refit({ strokes });
      },
    };
  }
}
