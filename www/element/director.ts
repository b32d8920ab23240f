// One element's life on a page: from its attributes to a run, and from the run to the stage and to events.

import { asNotice } from "../engine/errors.js";
import type { Kept } from "../engine/kept.js";
import { init, isReady } from "../engine/load.js";
import { explained } from "../engine/traps.js";
import type { Data, Notice, Status } from "../engine/types.js";
import type { Progress } from "../engine/wasm.js";
import { Model } from "../library/model.js";
import { Job } from "../training/job.js";
import type { Snapshot } from "../training/runner.js";
import { FIGURES, figureOf } from "./figures/index.js";
import { Intent, type Wish } from "./run/intent.js";
import type { Loader } from "./run/loader.js";
import { plannedRuns } from "./run/plan.js";
import { BUDGET, Playback } from "./run/playback.js";
import { dataOf, type Source } from "./run/source.js";
import { Updates } from "./run/updates.js";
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
 * Where an element is in its life. Connecting it, or any change to its data or its options, leads to "loading".
 * That ends in "ready" or "failed".
 */
type Phase = { name: "detached" | "loading" | "ready" } | { name: "failed"; error: Notice };

/** What is on the stage. It lags behind the attributes while other data is being loaded. */
interface Showing {
  settings: Settings;
  /** There is none where nothing trains. */
  playback?: Playback;
  /** The main run's model. */
  kept?: Kept & { model?: Model };
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export class Director {
  settings: Settings = readSettings({}, false, FIGURES);
  #phase: Phase = { name: "detached" };
  #showing: Showing = { settings: this.settings };
  /** A step that was asked for before there was a run to go to it. */
  #pendingStep: number | undefined;
  /** What listeners were last told. */
  #announced: { status: Status; progress?: Progress } = { status: "loading" };
  #connection = new AbortController();
  readonly #intent: Intent;
  readonly #updates = new Updates({
    prepare: () => this.#turnToStart(),
    update: () =>
      this.#update(this.#connection.signal).catch((error) => void (this.#updates.isDue || this.#fail(error))),
    settle: () => this.#settle(),
  });

  constructor(
    readonly host: HTMLElement,
    readonly stage: Stage,
    readonly loader: Loader,
  ) {
    this.#intent = new Intent(host);
  }

  get status(): Status {
    const { playback, kept } = this.#showing;
    if (this.#phase.name !== "ready") return this.#phase.name === "failed" ? "error" : "loading";
    if (!playback) return kept ? "done" : "paused";
    if (playback.isFinished) return this.#divergence ? "error" : "done";
    return this.#intent.shouldRun ? "training" : "paused";
  }

  get model(): Model | null {
    const { kept } = this.#showing;
    if (kept) kept.model ??= Model.of(kept);
    return this.loader.model ?? kept?.model ?? null;
  }

  get data(): Data | null {
    if (this.loader.data && this.status === "loading") return this.loader.data;
    return dataOf(this.stage.picture.source);
  }

  get step(): number {
    return this.#pendingStep ?? this.#showing.playback?.step ?? this.settings.atStep;
  }

  get #divergence(): Notice | undefined {
    return this.#showing.kept?.notices.find(({ code }) => code === "diverged");
  }

  get #isInstant(): boolean {
    return this.#intent.isInstant(this.settings.text.pace);
  }

  get #isDetached(): boolean {
    return this.#phase.name === "detached";
  }

  connect(): void {
    [this.#phase, this.#connection] = [{ name: "loading" }, new AbortController()];
    this.stage.adoptStyles();
    const restyle = (width?: number) => {
      this.stage.followHost(this.settings.text.theme, width);
      this.render();
    };
    const setSeen = (isSeen: boolean) => {
      if (isSeen === this.#intent.isSeen) return;
      this.#intent.isSeen = isSeen;
      // A run that is there to be watched waits for its reader.
      if (!isSeen && !this.#isInstant) this.#intent.end("asked");
      this.#drive();
    };
    const listener = {
      restyle,
      setSeen,
      setPrinting: (is: boolean) => this.#print(is),
      reload: () => this.invalidate(),
      recheck: () => this.#showMessages(),
    };
    watchHost(this.host, this.stage.ruler, listener, this.#connection.signal);
    this.invalidate();
    this.#readSettings();
    // While a page loads, measuring each figure would lay it out again each time. The first frame measures them all.
    if (document.readyState === "complete") restyle();
  }

  disconnect(): void {
    this.#connection.abort();
    this.#showing.playback?.stop();
    this.#phase = { name: "detached" };
    this.#showing = { settings: this.#showing.settings };
    this.#intent.isSeen = false;
    this.loader.forget();
    this.stage.clear();
  }

  /** Something has changed. Unless it is only the look, `status` says "loading" until the run is known. */
  invalidate({ isOnlyLook = false } = {}): void {
    if (this.#isDetached) return;
    if (!isOnlyLook || this.#phase.name === "failed") {
      [this.#phase, this.#announced.status] = [{ name: "loading" }, "loading"];
      this.#intent.end("refit");
    }
    this.#updates.request();
  }

  wish(wish: Wish): void {
    this.#intent.wish = wish;
    if (wish === "asked" && this.#phase.name === "ready" && this.#showing.playback?.isFinished) this.seek(0);
    this.#drive();
  }

  seek(step: number): void {
    this.#intent.end("refit");
    if (this.#phase.name === "ready" && this.#updates.state === "idle") this.#showing.playback?.seek(step);
    else this.#pendingStep = step;
    this.render();
  }

  render(): void {
    if (this.#isDetached) return;
    if (this.#updates.isDue) this.#readAhead();
    const state = this.#state();
    this.#guard(() => this.stage.show(state, this.#showing.settings));
    this.#showMessages();
    if (this.stage.picture.source) drawSoon(this.#draw, this.#intent.isSeen || this.#intent.wish === "asked");
  }

  readonly #draw = (): void => {
    if (this.#isDetached) return;
    const state = { ...this.#state(), settings: this.#showing.settings };
    this.#guard(() => this.stage.draw(state, this.#updates.state !== "idle"));
  };

  #showMessages(): void {
    const { settings, kept } = this.#showing;
    const messages = {
      error: this.#phase.name === "failed" ? this.#phase.error : undefined,
      warnings: isReady() ? nearMisses(this.host.getAttributeNames()) : [],
      ofModel: kept?.notices ?? [],
      awaited: this.loader.awaited,
    };
    this.stage.showMessages(messages, settings, this.status);
  }

  #state() {
    const { settings, status, loader } = this;
    const progress = this.#showing.playback?.snapshot.progress;
    return {
      settings,
      status,
      progress,
      options: this.#showing.kept?.options,
      isLoaded: Boolean(loader.model),
    };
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
      if (!this.stage.picture.source) this.#showing.settings = this.settings;
    });
  }

  #settle(): void {
    if (this.#isDetached || this.#phase.name === "failed") return;
    const [step, { playback }] = [this.#pendingStep, this.#showing];
    if (step !== undefined && step !== playback?.step) playback?.seek(step);
    [this.#phase, this.#pendingStep] = [{ name: "ready" }, undefined];
    this.#drive();
  }

  async #turnToStart(): Promise<void> {
    // If this fails, the update says why.
    await init().catch(() => {});
    if (this.stage.picture.source || this.#isDetached) return;
    await childrenParsed(this.host);
    await this.#intent.wait(this.#intent.wish === "asked" ? 0 : startingDelay(this.host));
  }

  async #update(signal: AbortSignal): Promise<void> {
    await init();
    if (signal.aborted) return;
    if (this.#phase.name === "failed") this.#phase = { name: "loading" };
    if (!this.#readSettings()) return;
    const { settings, loader, stage } = this;
    stage.followHost(settings.text.theme);
    const loading = loader.load(settings);
    this.#showMessages();
    const source = await loading;
    if (signal.aborted) return;
    if (source === stage.picture.source) this.#showing.settings = settings;
    const [data, old] = [loader.model ? undefined : source.data, this.#showing.playback];
    if (!data) {
      old?.stop();
      const given = loader.model && {
        model: Model.kept(loader.model),
        history: new Float64Array(),
        totalSteps: 1,
      };
      this.#showing = { settings };
      return this.#show(source, given ? [given] : []);
    }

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
    const runs = await plannedRuns(settings, data);
    if (signal.aborted) return;
    const same = old?.job.plan.data === data && isSame(old.job.plan.runs[0], runs[0]) ? old : undefined;
    if (same && isSame(same.job.plan.runs, runs) && !same.job.hasFailed) return;
    old?.rest();
    const job = new Job({ kind: "watched", data, fresh: source.fresh, runs });
    const goesToEnd = this.#isInstant && this.#intent.shouldRun && this.#pendingStep === undefined;
    // If only the runs beside the main one have changed, they all catch up with where it was.
    const to = goesToEnd ? Infinity : (this.#pendingStep ?? same?.step ?? settings.atStep);
    const snapshot = await job.advance({ to, budget: goesToEnd ? REFIT_BUDGET : BUDGET });
    if (signal.aborted) return job.stop();
    old?.stop();
    const playback: Playback = new Playback(job, snapshot, {
      isInstant: () => this.#isInstant,
      show: ({ runs }) => this.#show(source, runs),
      fail: (error) => playback === this.#showing.playback && this.#fail(error),
    });
    this.#showing = { playback, settings };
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
    this.#showing.kept = runs[0] && { ...runs[0].model };
    this.#drive();
  }

  /** Brings the stage, the run and the listeners in line with the state. */
  #drive(): void {
    this.#intent.wakeIfWanted();
    this.render();
    if (this.status === "training") this.#showing.playback?.play();
    else this.#showing.playback?.rest();
    if (this.#phase.name !== "ready") return;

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
    const [playback, { stage }] = [this.#showing.playback, this];
    const shouldFinish = isPrinting && this.#intent.wish !== "paused" && !playback?.isFinished;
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
    if (this.#isDetached || this.#phase.name === "failed") return;
    const failure: Phase = { name: "failed", error: notice };
    this.#phase = failure;
    this.#showing.playback?.rest();
    this.#showMessages();
    // The event waits a moment, for listeners that are added right after the change.
    queueMicrotask(() => this.#phase === failure && this.#emit("error", notice));
  }

  #emit(type: string, detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
