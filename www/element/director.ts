// One element's life on a page: from its attributes to a run, and from the run to the stage and to events.

import { asNotice } from "../engine/errors.js";
import type { Kept } from "../engine/kept.js";
import { init, isReady } from "../engine/load.js";
import { unpack } from "../engine/packed.js";
import { explained } from "../engine/traps.js";
import type { Data, Notice, Status } from "../engine/types.js";
import type { Progress } from "../engine/wasm.js";
import { Model } from "../library/model.js";
import { Job } from "../training/job.js";
import type { Snapshot } from "../training/runner.js";
import { FIGURES, figureOf } from "./figures/index.js";
import type { Loader } from "./run/loader.js";
import { plannedRuns } from "./run/plan.js";
import { BUDGET, Playback } from "./run/playback.js";
import type { Source } from "./run/source.js";
import { attributesOf } from "./settings/attributes.js";
import { nearMisses } from "./settings/near-miss.js";
import { inAttributeTerms, readSettings, type Settings } from "./settings/settings.js";
import {
  childrenParsed,
  isInWindow,
  nextPaint,
  pageParsed,
  prefersStill,
  startingDelay,
  watchHost,
} from "./view/host.js";
import { drawSoon } from "./view/picture.js";
import type { Stage } from "./view/stage.js";

/** The longest that printing waits for a fit, in milliseconds. */
const PRINT_BUDGET = 1000;
/** A refit shows nothing for this long, so that a quick one never flickers through its early steps. */
const REFIT_BUDGET = 120;

/**
 * What the reader wants of the run. "auto" runs while it is seen, "asked" follows a press of Play,
 * and "refit" goes straight to the end.
 */
export type Wish = "paused" | "auto" | "asked" | "refit";

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export class Director {
  settings: Settings = readSettings({}, false, FIGURES);
  /** The settings that go with the picture. They lag behind while other data is being loaded. */
  #pictured = this.settings;
  #warnings: Notice[] = [];
  #connection: AbortController | undefined;
  #playback: Playback | undefined;
  #error: Notice | undefined;
  /** The main run's model. */
  #shown: (Kept & { model?: Model }) | undefined;
  #unpacked: { source: Source; data: Data } | undefined;
  /** What listeners were last told. */
  #announced: { status: Status; progress?: Progress } = { status: "loading" };

  #wish: Wish = "auto";
  #isSeen = false;
  /** A step that was asked for during an update, or before there was a run. */
  #pendingStep: number | undefined;
  /** Whether there are changes to take in, whether that is under way, and whether they may change the run. */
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
    if (this.#error) return "error";
    if (this.#isLoading) return "loading";
    if (!this.#playback) return this.#shown ? "done" : "paused";
    if (this.#playback.isFinished) return this.#divergence ? "error" : "done";
    return this.#shouldRun ? "training" : "paused";
  }

  get model(): Model | null {
    if (this.#shown) this.#shown.model ??= Model.of(this.#shown);
    return this.loader.model ?? this.#shown?.model ?? null;
  }

  get data(): Data | null {
    const { source } = this.stage.picture;
    if (this.loader.data && this.status === "loading") return this.loader.data;
    if (!source?.data) return null;
    if (this.#unpacked?.source !== source) this.#unpacked = { source, data: unpack(source.data) };
    return this.#unpacked.data;
  }

  get step(): number {
    return this.#pendingStep ?? this.#playback?.step ?? this.settings.atStep;
  }

  get #divergence(): Notice | undefined {
    return this.#shown?.notices.find(({ code }) => code === "diverged");
  }

  get #shouldRun(): boolean {
    return this.#wish === "asked" ? !this.host.ownerDocument.hidden : this.#wish !== "paused" && this.#isSeen;
  }

  get #isInstant(): boolean {
    const isStill = this.#wish === "auto" && prefersStill();
    return isStill || this.#wish === "refit" || this.settings.text.pace === "instant";
  }

  connect(): void {
    this.#connection = new AbortController();
    this.stage.adoptStyles();
    const restyle = (width?: number) => {
      this.stage.followHost(this.settings.text.theme, width);
      this.render();
    };
    const setSeen = (isSeen: boolean) => {
      if (isSeen === this.#isSeen) return;
      this.#isSeen = isSeen;
      // A run that is there to be watched waits for its reader.
      if (!isSeen && this.#wish === "asked" && !this.#isInstant) this.#wish = "auto";
      this.#drive();
    };
    const listener = {
      restyle,
      setSeen,
      setPrinting: (is: boolean) => this.#print(is),
      reload: () => this.invalidate(),
      recheck: () => {
        this.#findWarnings();
        this.#showMessages();
      },
    };
    watchHost(this.host, this.stage.ruler, listener, this.#connection.signal);
    this.invalidate();
    this.#readSettings();
    // While a page loads, measuring each figure would lay it out again each time. The first frame measures them all.
    if (document.readyState === "complete") restyle();
  }

  disconnect(): void {
    this.#connection?.abort();
    this.#playback?.stop();
    this.#connection = this.#playback = this.#shown = this.#unpacked = this.#error = undefined;
    [this.#isLoading, this.#isSeen] = [true, false];
    this.loader.forget();
    this.stage.clear();
  }

  /** Something has changed. Unless it is only the look, `status` says "loading" until the run is known. */
  invalidate({ isOnlyLook = false } = {}): void {
    this.#isStale = true;
    if (!isOnlyLook || this.#error) {
      [this.#isLoading, this.#error, this.#announced.status] = [true, undefined, "loading"];
      if (this.#wish === "refit") this.#wish = "auto";
    }
    if (!this.#isUpdating) void this.#updateWhileStale();
  }

  wish(wish: Wish): void {
    this.#wish = wish;
    if (wish === "asked" && !this.#isLoading && this.#playback?.isFinished) this.seek(0);
    this.#drive();
  }

  seek(step: number): void {
    if (this.#wish === "refit") this.#wish = "auto";
    if (this.#isUpdating || this.#isLoading) this.#pendingStep = step;
    else this.#playback?.seek(step);
    this.render();
  }

  render(): void {
    if (!this.#connection) return;
    if (this.#isStale) this.#readAhead();
    const state = this.#state();
    this.#guard(() => this.stage.show(state, this.#pictured));
    this.#showMessages();
    if (this.stage.picture.source) drawSoon(this.#draw, this.#isSeen || this.#wish === "asked");
  }

  #draw = (): void => {
    if (!this.#connection) return;
    this.#guard(() => this.stage.draw({ ...this.#state(), settings: this.#pictured }, this.#isUpdating));
  };

  #findWarnings(): void {
    if (isReady()) this.#warnings = nearMisses(this.host.getAttributeNames());
  }

  #showMessages(): void {
    const [error, warnings, ofModel] = [this.#error, this.#warnings, this.#shown?.notices ?? []];
    const messages = { error, warnings, ofModel, awaited: this.loader.awaited };
    this.stage.showMessages(messages, this.#pictured, this.status);
  }

  #state() {
    const { settings, status, loader } = this;
    const progress = this.#playback?.snapshot.progress;
    return { settings, status, progress, options: this.#shown?.options, isLoaded: Boolean(loader.model) };
  }

  #givenSettings(): Settings {
    return readSettings(attributesOf(this.host), this.loader.hasOwnData, FIGURES);
  }

  /** The controls do not wait for the worker, so that a second press goes on from the first. */
  #readAhead(): void {
    try {
      this.settings = this.#givenSettings();
    } catch {
      // The update that is due says what is wrong.
    }
  }

  #readSettings(): boolean {
    return this.#guard(() => {
      this.settings = this.#givenSettings();
      if (!this.stage.picture.source) this.#pictured = this.settings;
    });
  }

  /** Changes that come while the worker is busy are taken together, so a dragged slider never queues up work. */
  async #updateWhileStale(): Promise<void> {
    this.#isUpdating = true;
    await this.#turnToStart();
    while (this.#isStale && this.#connection) {
      this.#isStale = false;
      await this.#update(this.#connection.signal).catch((error) => this.#isStale || this.#fail(error));
    }
    this.#isUpdating = false;
    if (!this.#connection || this.#error) return;
    if (this.#pendingStep !== undefined && this.#pendingStep !== this.#playback?.step)
      this.#playback?.seek(this.#pendingStep);
    [this.#isLoading, this.#pendingStep] = [false, undefined];
    this.#drive();
  }

  async #turnToStart(): Promise<void> {
    // If this fails, the update says why.
    await init().catch(() => {});
    if (this.stage.picture.source || !this.#connection) return;
    await childrenParsed(this.host);
    const delay = this.#wish === "asked" ? 0 : startingDelay(this.host);
    await new Promise<void>((resolve) => {
      this.#startNow = resolve;
      if (delay > 0) setTimeout(resolve, delay);
      else resolve();
    });
  }

  async #update(signal: AbortSignal): Promise<void> {
    await init();
    this.#error = undefined;
    this.#findWarnings();
    if (!this.#readSettings()) return;
    const { settings, loader, stage } = this;
    stage.followHost(settings.text.theme);
    const loading = loader.load(settings);
    this.#showMessages();
    const source = await loading;
    if (signal.aborted) return;
    if (source === stage.picture.source) this.#pictured = settings;
    const [data, old] = [loader.model ? undefined : source.data, this.#playback];
    if (!data) {
      old?.stop();
      this.#playback = undefined;
      const given = loader.model && {
        model: Model.kept(loader.model),
        history: new Float64Array(),
        totalSteps: 1,
      };
      this.#pictured = settings;
      return this.#show(source, given ? [given] : []);
    }

    const runs = plannedRuns(settings, data.x.values.length / data.x.width);
    const same = old?.job.plan.data === data && isSame(old.job.plan.runs[0], runs[0]) ? old : undefined;
    if (same && isSame(same.job.plan.runs, runs) && !same.job.hasFailed) return;
    const isOpening = !stage.picture.source && isInWindow(this.host);
    if (!stage.picture.source) {
      // The first picture need not wait for the worker, nor share the processor with its start.
      this.#show(source, []);
      if (isOpening) {
        drawSoon(this.#draw, true);
        await nextPaint();
      }
      if (signal.aborted) return;
    }
    old?.rest();
    const job = new Job({ kind: "watched", data, fresh: source.fresh, runs });
    const goesToEnd = this.#isInstant && this.#shouldRun && this.#pendingStep === undefined;
    // If only the runs beside the main one have changed, they all catch up with where it was.
    const to = goesToEnd ? Infinity : (this.#pendingStep ?? same?.step ?? settings.atStep);
    const snapshot = await job.advance({ to, budget: goesToEnd ? REFIT_BUDGET : BUDGET });
    if (signal.aborted) return job.stop();
    old?.stop();
    const playback: Playback = new Playback(job, snapshot, {
      isInstant: () => this.#isInstant,
      show: ({ runs }) => this.#show(source, runs),
      fail: (error) => playback === this.#playback && this.#fail(error),
    });
    [this.#playback, this.#pictured] = [playback, settings];
    if (!snapshot.hasArrived && !goesToEnd) playback.seek(to);
    this.#show(source, snapshot.runs);
    if (!isOpening) return;
    // The page's first layout and a figure's first drawing are slow. The run starts after them, and so is smooth.
    await pageParsed();
    await nextPaint();
  }

  #show(source: Source, runs: Snapshot["runs"]): void {
    this.stage.picture.setSource(source);
    this.stage.picture.setRuns(runs);
    this.#shown = runs[0] && { ...runs[0].model };
    this.#drive();
  }

  /** Brings the stage, the run and the listeners in line with the state. */
  #drive(): void {
    if (this.#isSeen || this.#shouldRun) this.#startNow?.();
    this.render();
    if (this.status === "training") this.#playback?.play();
    else this.#playback?.rest();
    if (this.#isLoading || this.#error) return;

    const [before, { status, progress }] = [this.#announced, this.#state()];
    this.#announced = { status, progress };
    if (progress && progress !== before.progress) this.#emit("progress", { ...progress });
    // That listener may have changed or removed the element.
    if (status === before.status || status !== this.status) return;
    if (status === "done" && figureOf(this.settings).motion?.startsWhenDone && !prefersStill()) {
      this.stage.move(true);
      this.render();
    }
    if (status === "done") this.#emit("done", this.model);
    if (status === "error") this.#emit("error", this.#divergence);
  }

  /** On paper a figure is light, and finished unless it was paused on purpose. */
  #print(isPrinting: boolean): void {
    const [playback, { stage }] = [this.#playback, this];
    const shouldFinish = isPrinting && this.#wish !== "paused" && !playback?.isFinished;
    if (playback)
      stage.picture.setRuns(
        ((shouldFinish && playback.job.finishNow(PRINT_BUDGET)) || playback.snapshot).runs,
      );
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
    const notice = inAttributeTerms(asNotice(explained(error)), this.settings.text);
    if (!this.#connection || this.#error) return;
    this.#error = notice;
    this.#playback?.rest();
    this.#showMessages();
    // The event waits a moment, for listeners that are added right after the change.
    queueMicrotask(() => this.#error === notice && this.#emit("error", notice));
  }

  #emit(type: string, detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
