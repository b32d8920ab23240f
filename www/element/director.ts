// One element's life on a page: from its attributes to a run, and from the run to the stage and to events.

import { asNotice, optionsJson } from "../engine/errors.js";
import { init } from "../engine/load.js";
import { unpack } from "../engine/packed.js";
import type { Data, Notice } from "../engine/types.js";
import { Model } from "../library/model.js";
import { Job } from "../training/job.js";
import type { Snapshot } from "../training/runner.js";
import { ATTRIBUTES, type Attributes } from "./attributes.js";
import { isLaidOut, prefersStill, startingDelay, watchHost } from "./host.js";
import type { Loader } from "./loader.js";
import { drawSoon } from "./picture.js";
import { BUDGET, Playback, type Status } from "./playback.js";
import { inAttributeTerms, plannedRuns, readSettings, type Settings } from "./settings.js";
import type { Source } from "./source.js";
import type { Stage } from "./stage.js";

/** The longest that printing waits for a fit, in milliseconds. */
const PRINT_BUDGET = 1000;
/** A refit shows nothing for this long, so that a quick one never flickers through its early steps. */
const REFIT_BUDGET = 120;

export class Director {
  settings: Settings = readSettings({}, false);
  #connection: AbortController | undefined;
  #playback: Playback | undefined;
  #error: Notice | undefined;
  /** The main run's model file, with what is read from it. */
  #shown: { file: string; options: Model["options"]; notices: Notice[]; model?: Model } | undefined;
  #unpacked: { source: Source; data: Data } | undefined;

  /** Whether the reader wants it to run, and whether they said so themselves. */
  #wantsToPlay = true;
  #wasAsked = false;
  #isSeen = false;
  #isRefit = false;
  /** A step that was asked for before there was a run to go to it. */
  #pendingStep: number | undefined;
  #isStale = false;
  #isUpdating = false;
  #isLoading = true;
  /** Ends the wait of a figure that was out of view. */
  #startNow: (() => void) | undefined;

  constructor(
    readonly host: HTMLElement,
    readonly stage: Stage,
    readonly loader: Loader,
  ) {}

  get status(): Status {
    if (this.#error || this.#divergence) return "error";
    if (this.#isLoading) return "loading";
    if (!this.#playback) return this.#shown ? "done" : "paused";
    return this.#playback.isFinished ? "done" : this.#shouldRun ? "training" : "paused";
  }

  get model(): Model | null {
    if (this.#shown) this.#shown.model ??= Model.fromJSON(this.#shown.file);
    return this.loader.model ?? this.#shown?.model ?? null;
  }

  get data(): Data | null {
    const { source } = this.stage.picture;
    if (!source?.data) return null;
    if (this.#unpacked?.source !== source) this.#unpacked = { source, data: unpack(source.data) };
    return this.#unpacked.data;
  }

  get step(): number {
    return this.#pendingStep ?? this.#playback?.step ?? this.settings.atStep;
  }

  get #divergence(): Notice | undefined {
    const isCurrent = this.#playback?.isFinished && !this.#isLoading;
    return isCurrent ? this.#shown?.notices.find(({ code }) => code === "diverged") : undefined;
  }

  get #shouldRun(): boolean {
    return this.#wantsToPlay && (this.#isSeen || (this.#wasAsked && !document.hidden));
  }

  get #isInstant(): boolean {
    return this.#isRefit || this.settings.text.pace === "instant" || (prefersStill() && !this.#wasAsked);
  }

  connect(): void {
    this.#connection = new AbortController();
    const restyle = () => {
      if (!this.stage.picture.source && !isLaidOut(this.host)) return;
      this.stage.followHost(this.settings.text.theme);
      this.render();
    };
    const setSeen = (isSeen: boolean) => {
      if (isSeen === this.#isSeen) return;
      [this.#isSeen, this.#wasAsked] = [isSeen, this.#wasAsked && isSeen];
      this.#drive();
    };
    const setPrinting = (isPrinting: boolean) => this.#print(isPrinting);
    watchHost(this.host, this.stage.ruler, { restyle, setSeen, setPrinting }, this.#connection.signal);
    this.#wantsToPlay =
      this.#wasAsked || (!this.host.hasAttribute("paused") && this.#pendingStep === undefined);
    this.#readSettings();
    this.invalidate();
    if (isLaidOut(this.host)) restyle();
  }

  disconnect(): void {
    this.#connection?.abort();
    this.#playback?.stop();
    this.#connection = this.#playback = this.#shown = this.#unpacked = this.#error = undefined;
    [this.#isLoading, this.#isSeen, this.#wasAsked] = [true, false, false];
    this.loader.forget();
    this.stage.clear();
  }

  /** Something has changed. If it may change the run, `status` says "loading" until that is known. */
  invalidate({ isRefit = false, mayRetrain = true } = {}): void {
    this.#isStale = true;
    if (mayRetrain) [this.#isLoading, this.#isRefit, this.#error] = [true, isRefit, undefined];
    if (isRefit) this.#wantsToPlay = true;
    if (!this.#isUpdating) void this.#updateWhileStale();
  }

  setPlaying(wantsToPlay: boolean, wasAsked = wantsToPlay): void {
    [this.#wantsToPlay, this.#wasAsked] = [wantsToPlay, wasAsked];
    if (wasAsked && !this.#isLoading) {
      this.#isRefit = false;
      if (this.#playback?.isFinished) this.#playback.seek(0);
    }
    this.#drive();
  }

  seek(step: number, keepsPlaying = false): void {
    this.#wantsToPlay = keepsPlaying;
    this.#isRefit = false;
    if (this.#playback && !this.#isLoading) this.#playback.seek(step);
    else this.#pendingStep = step;
    this.render();
  }

  render(): void {
    if (!this.#connection) return;
    this.#guard(() => this.stage.show(this.#state()));
    const notices = [...(this.stage.picture.source?.notices ?? []), ...(this.#shown?.notices ?? [])];
    const { figure, text } = this.settings;
    // The lesson's faults are judged by their own notice, and a sketch starts with too few points by nature.
    const isShown = ({ code }: Notice) => code !== "too-few-points" || !["faults", "sketch"].includes(figure);
    const relevant = notices.filter(
      (notice) => notice.code === "diverged" || (text.controls !== "none" && isShown(notice)),
    );
    this.stage.showMessages(
      this.#error,
      relevant,
      figure === "faults" && this.status === "done" && relevant.length === 0,
    );
    drawSoon(this.#draw);
  }

  #draw = (): void => {
    if (this.#connection) this.#guard(() => this.stage.draw(this.#state()));
  };

  #state() {
    const progress = this.#playback?.snapshot.progress;
    return { settings: this.settings, status: this.status, progress, options: this.#shown?.options };
  }

  #readSettings(): boolean {
    const entries = ATTRIBUTES.flatMap((name) =>
      this.host.hasAttribute(name) ? [[name, this.host.getAttribute(name)]] : [],
    );
    return this.#guard(() => {
      this.settings = readSettings(Object.fromEntries(entries) as Attributes, this.loader.hasOwnData);
    });
  }

  /** Changes that come while the worker is busy are taken together, so a dragged slider never queues up work. */
  async #updateWhileStale(): Promise<void> {
    this.#isUpdating = true;
    // An element that is still being parsed does not have its children yet.
    const isBeingParsed = () => document.readyState === "loading" && !this.host.nextSibling;
    await init().catch(() => {});
    if (isBeingParsed())
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
    const delay =
      this.stage.picture.source || this.#wasAsked || !this.#connection ? 0 : startingDelay(this.host);
    if (delay > 0) {
      await new Promise<void>((resolve) => {
        this.#startNow = resolve;
        setTimeout(resolve, delay);
      });
    }
    while (this.#isStale && this.#connection) {
      this.#isStale = false;
      await this.#update(this.#connection.signal).catch((error) => this.#isStale || this.#fail(error));
    }
    this.#isUpdating = false;
  }

  async #update(signal: AbortSignal): Promise<void> {
    await init();
    const wasInError = Boolean(this.#error);
    this.#error = undefined;
    if (!this.#readSettings()) return;
    const { settings, loader, stage } = this;
    stage.followHost(settings.text.theme);
    const source = await loader.load(settings);
    if (signal.aborted) return;
    const [data, old] = [loader.model ? undefined : source.data, this.#playback];
    const runs = data ? plannedRuns(settings, data.x.values.length / data.x.width).map(optionsJson) : [];
    const isSameMain = old !== undefined && old.job.plan.data === data && old.job.plan.runs[0] === runs[0];

    if (!data) {
      old?.stop();
      this.#playback = undefined;
      this.#setRuns(source, loader.model ? [[JSON.stringify(loader.model), new Float64Array(), 1]] : []);
    } else if (wasInError || !isSameMain || old.job.plan.runs.join() !== runs.join()) {
      if (!stage.picture.source) {
        // The first picture need not wait for the worker.
        stage.picture.setSource(source);
        this.render();
      }
      old?.rest();
      const job = new Job({ data, fresh: source.fresh, runs });
      const goesToEnd = this.#isInstant && this.#shouldRun;
      const from = isSameMain ? old.step : settings.atStep;
      const to = this.#pendingStep ?? (goesToEnd ? Infinity : from);
      const snapshot = await job.advance({ to, budget: goesToEnd ? REFIT_BUDGET : BUDGET });
      if (signal.aborted) return job.stop();
      old?.stop();
      const audience = {
        show: (next: Snapshot) => this.#show(source, next),
        fail: (error: unknown) => playback === this.#playback && this.#fail(error),
      };
      const playback: Playback = new Playback(job, snapshot, audience);
      this.#playback = playback;
      if (!snapshot.hasArrived && !goesToEnd) playback.seek(to);
      this.#settle(to);
      return this.#show(source, snapshot);
    }
    this.#settle();
    this.#drive();
  }

  /** Ends loading, unless more has changed meanwhile, and goes to a step that was asked for in it. */
  #settle(reached?: number): void {
    if (this.#isStale && this.#isLoading) return;
    if (this.#pendingStep !== undefined && this.#pendingStep !== reached)
      this.#playback?.seek(this.#pendingStep);
    [this.#isLoading, this.#pendingStep] = [false, undefined];
  }

  #setRuns(source: Source, runs: Snapshot["runs"]): void {
    this.stage.picture.setSource(source);
    this.stage.picture.setRuns(runs);
    const file = runs[0]?.[0];
    const { options, notices } = JSON.parse(file ?? '{"notices":[]}');
    this.#shown = file ? { file, options, notices } : undefined;
  }

  #show(source: Source, snapshot: Snapshot): void {
    const playback = this.#playback;
    this.#setRuns(source, snapshot.runs);
    this.#drive();
    if (this.#isLoading) return;
    this.#emit("progress", { ...snapshot.progress });
    // A listener may have changed or removed the element.
    if (playback !== this.#playback || this.#isLoading || !playback?.isFinished) return;
    if (this.#divergence) this.#emit("error", this.#divergence);
    else if (!this.#error) this.#emit("done", this.model);
  }

  #drive(): void {
    if (this.#isSeen || this.#wasAsked) this.#startNow?.();
    this.render();
    if (this.#shouldRun && !this.#error && !this.#isLoading) this.#playback?.play(this.#isInstant);
    else this.#playback?.rest();
  }

  /** On paper a figure is light, and finished unless it was paused on purpose. */
  #print(isPrinting: boolean): void {
    const [playback, { stage }] = [this.#playback, this];
    const finished =
      isPrinting && this.#wantsToPlay && !playback?.isFinished
        ? playback?.job.finishNow(PRINT_BUDGET)
        : undefined;
    if (playback) stage.picture.setRuns((finished ?? playback.snapshot).runs);
    stage.isPrinting = isPrinting;
    stage.followHost(this.settings.text.theme);
    this.render();
    this.#draw();
  }

  #guard(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.#fail(error);
      return false;
    }
  }

  /** Says what went wrong, over whatever picture there is. */
  #fail(error: unknown): void {
    const notice = inAttributeTerms(asNotice(error), this.settings.text);
    if (!this.#connection || this.#error) return;
    this.#error = notice;
    this.#playback?.rest();
    this.stage.showMessages(notice, [], false);
    // The event waits a moment, for listeners that are added right after the change.
    queueMicrotask(() => this.#error === notice && this.#emit("error", notice));
  }

  #emit(type: string, detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
