import { invalid, shown } from "../engine/errors.js";
import type { Data, Notice, Progress } from "../engine/types.js";
import { Model } from "../library/model.js";
import { ATTRIBUTES, EXAMPLE, OPTIONS, PICTURE, setAttributes } from "./attributes.js";
import { Director } from "./director.js";
import type { HandleListener } from "./handles.js";
import { Loader } from "./loader.js";
import type { Status } from "./playback.js";
import { Stage } from "./stage.js";
import type { Commands } from "./widgets.js";

/** None of them bubbles. */
export interface MixtureDensityEventMap extends Omit<HTMLElementEventMap, "progress" | "error"> {
  progress: CustomEvent<Progress>;
  done: CustomEvent<Model>;
  error: CustomEvent<Notice>;
}

/** On a server there is no HTMLElement, and the package must still import. */
const Base = (globalThis.HTMLElement ?? class {}) as typeof HTMLElement;

/** `<mixture-density>`: a figure that trains its own network. Its attributes are its whole state. */
export class MixtureDensityElement extends Base {
  static readonly observedAttributes = ATTRIBUTES;

  declare addEventListener: (<K extends keyof MixtureDensityEventMap>(
    type: K,
    listener: (this: MixtureDensityElement, event: MixtureDensityEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement["addEventListener"];

  #loader = new Loader(this);
  #stage = new Stage(this, this.#commands(), this.#handleListener());
  #director = new Director(this, this.#stage, this.#loader);
  #isConnected = false;

  get status(): Status {
    return this.#director.status;
  }

  /** The model as it is now. Setting it shows that model, with no training, until the data or an option changes. */
  get model(): Model | null {
    return this.#director.model;
  }

  set model(model: Model | null) {
    if (model && !(model instanceof Model))
      throw invalid("argument", "model", shown(model), "a Model, as from Model.fromJSON");
    this.#loader.model = model ?? undefined;
    this.#director.invalidate();
  }

  /** The data that is shown. Setting it takes the place of `example` and `src`; null gives that back. */
  get data(): Data | null {
    return this.#director.data ?? this.#loader.data ?? null;
  }

  set data(data: Data | null) {
    // The copy makes the same object count as new, in case its arrays have changed.
    this.#loader.data = data ? { ...data } : undefined;
    this.#loader.model = undefined;
    this.#director.invalidate();
  }

  /** Trains on, or from the start if the run is done. */
  play(): void {
    this.#director.setPlaying(true);
  }

  pause(): void {
    this.#director.setPlaying(false);
  }

  /** Pauses, and makes one update. */
  step(): void {
    this.#director.seek(this.#director.step + 1);
  }

  /** Goes back to step 0. A run that was training goes on from there. */
  reset(): void {
    this.#director.seek(0, this.status === "training");
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const name of ["data", "model"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#isConnected = true;
    this.#director.connect();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#isConnected = false;
    this.#director.disconnect();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const director = this.#director;
    if (!this.#isConnected || value === before) return;
    if (name === "paused") director.setPlaying(value === null, false);
    if (name === "at-step" && /^\d+$/.test(value ?? ""))
      director.seek(Number(value), director.status === "training");
    if (value !== null && (name === "example" || name === "src")) this.#loader.data = undefined;
    if ([...OPTIONS, ...EXAMPLE, "src"].includes(name)) this.#loader.model = undefined;
    const isOnlyLook = [
      ...PICTURE,
      "controls",
      "lang",
      "theme",
      "link-base",
      "paused",
      "at-step",
      "pace",
    ].includes(name);
    director.invalidate({ mayRetrain: !isOnlyLook });
  }

  #commands(): Commands {
    return {
      play: () => this.play(),
      pause: () => this.pause(),
      step: () => this.step(),
      reset: () => this.reset(),
      seek: (step) => this.#director.seek(step),
      set: (attributes) => setAttributes(this, attributes),
      retrain: (attributes) => {
        setAttributes(this, { ...attributes, "at-step": undefined });
        this.#director.setPlaying(true, false);
      },
      refit: (attributes) => {
        setAttributes(this, { ...attributes, "at-step": undefined });
        this.#director.invalidate({ isRefit: true });
      },
      undo: (isAll) => {
        this.#loader.sketch.undo(isAll);
        this.#director.invalidate({ isRefit: true });
      },
      saveImage: (kind) => this.#stage.saveImage(kind),
    };
  }

  #handleListener(): HandleListener {
    return {
      pickSlice: (index) => {
        this.#stage.active = index;
        this.#director.render();
      },
      moveSlices: (xs) => setAttributes(this, { slices: xs.join(" ") }),
      movePoint: (point) => setAttributes(this, { point: point.join(" ") }),
      turn: (degrees) =>
        setAttributes(this, {
          turn: `${Math.round(10 * (Number(this.getAttribute("turn")) + degrees)) / 10}`,
        }),
      mark: (point, startsStroke) => {
        if (this.#loader.sketch.mark(point, startsStroke)) this.#director.invalidate({ isRefit: true });
      },
    };
  }
}
