// One run: its data, its networks, and whether it goes on. Its own figure and those that follow that one subscribe to it.

import { asNotice } from "../../engine/errors.js";
import { init } from "../../engine/load.js";
import { explained } from "../../engine/traps.js";
import { nextPaint } from "../../engine/turns.js";
import type { Notice, Status } from "../../engine/types.js";
import type { Kept, Networks } from "../../engine/wasm.js";
import { type Plan, type Snapshot, trainNow } from "../../training/runner.js";
import { figureOf } from "../figures/index.js";
import { inAttributeTerms, type Settings } from "../settings/settings.js";
import { shareAt } from "./annealing.js";
import type { Finished } from "./finished.js";
import { childrenParsed, type Presence, pageParsed, prefersStill, startingDelay } from "./host.js";
import { Loader } from "./loader.js";
import { type Companions, companionsOf, needsSearch, planNow, planOf } from "./plan.js";
import { Playback } from "./playback.js";
import { type Source, withTestPoints } from "./source.js";

/**
 * What the reader wants of the run. "auto" runs while it is seen, "asked" follows a press of Play,
 * and "refit" goes straight to the end.
 */
export type PlayMode = "paused" | "auto" | "asked" | "refit";

/** A figure that shows the run. */
export interface Viewer {
  readonly settings: Settings;
  readonly presence: Presence;
  /** Something about the run has changed. */
  update(hasNewSettings: boolean): void;
}

/** What the figures show. It lags behind the attributes while other data or another run is being loaded. */
export interface Loaded {
  settings: Settings;
  source: Source;
  /** A model that is shown as it is, or networks that train. There may be neither. */
  finished?: Finished;
  playback?: Playback;
  /** The search and the training are put off until the figure is wanted. It has `networks` if a program could not wait. */
  putOff?: { networks?: Networks };
}

interface Loading {
  controller: AbortController;
  /** Whether something has changed since the load last began, so that it has to go round again. */
  isOvertaken: boolean;
  /** Ends a new figure's wait for its turn. */
  wake?(): void;
}

/**
 * The longest that printing waits for a run, in milliseconds, since the page is frozen meanwhile.
 * A search that was put off comes on top of that.
 */
const PRINT_BUDGET = 1000;

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export class Run {
  readonly loader: Loader;
  loaded: Loaded | undefined;
  error: Notice | undefined;
  #mode: PlayMode = "auto";
  /** The newest settings. There are none from a change until its attributes have been read. */
  #asked: Settings | undefined;
  /** The networks beside the main one that the figures had asked for when the last load began. */
  #companions: Companions | undefined;
  /** Whether the data or the options have changed, and their run is not there yet. */
  #isOutdated = true;
  /** The load that is under way. Changes that come meanwhile are taken together, so a dragged slider queues no work. */
  #loading: Loading | undefined;
  /** A step that was asked for before there were networks to go to it. */
  #pendingStep: number | undefined;
  #isAwaited = false;
  readonly #viewers = new Set<Viewer>();

  constructor(readonly host: HTMLElement) {
    this.loader = new Loader(host);
  }

  get status(): Status {
    if (this.error) return "error";
    if (this.#isOutdated) return "loading";
    const { finished, playback } = this.loaded ?? {};
    if (this.isHeld && playback?.isSeeking) return "loading";
    if (playback?.isFinished) return this.divergence ? "error" : "done";
    return finished ? "done" : playback && this.#shouldRun ? "training" : "paused";
  }

  get networks(): Networks | undefined {
    const { playback, finished, putOff } = this.loaded ?? {};
    return playback?.snapshot.networks ?? (finished ?? putOff)?.networks;
  }

  /** The main network. */
  get main(): Kept | undefined {
    return this.networks?.runs[0]?.model;
  }

  get divergence(): Notice | undefined {
    return this.main?.summary.notices.find(({ code }) => code === "diverged");
  }

  /** The step that is shown, or is about to be. */
  get step(): number {
    return this.#pendingStep ?? this.loaded?.playback?.step ?? this.#asked?.atStep ?? 0;
  }

  /** Whether there are changes that the picture does not show yet. */
  get isBehind(): boolean {
    return Boolean(this.#loading) || this.#asked !== this.loaded?.settings;
  }

  /** Whether the run goes to its end as fast as it can, and is not there to be watched. */
  get isInstant(): boolean {
    const pace = (this.#asked ?? this.loaded?.settings)?.pace;
    return pace === "instant" || this.#mode === "refit" || (this.#mode === "auto" && prefersStill());
  }

  /** Whether the attribute `sigma` holds an annealed run at one step. */
  get isHeld(): boolean {
    const settings = this.#asked ?? this.loaded?.settings;
    return settings?.sigma !== undefined && Boolean(figureOf(settings).annealing);
  }

  get #shouldRun(): boolean {
    if (this.isHeld) return false;
    if (this.#mode === "asked") return !this.host.ownerDocument.hidden;
    return this.#mode !== "paused" && this.#isAnywhere("seen");
  }

  /** Whether a reader or a program is about to need the networks. */
  get #isWanted(): boolean {
    const hasStep = this.#pendingStep !== undefined || this.step > 0;
    return (
      hasStep || this.#isAwaited || this.#shouldRun || this.#isAnywhere("seen") || this.#isAnywhere("near")
    );
  }

  subscribe(viewer: Viewer): void {
    this.#viewers.add(viewer);
  }

  unsubscribe(viewer: Viewer): void {
    if (this.#viewers.delete(viewer)) this.#notify();
  }

  /** The data or the options have changed. The status is "loading" from now on, and `ask` is to follow. */
  outdate(): void {
    this.#isOutdated = true;
    this.#asked = this.error = undefined;
    this.#leave("refit");
  }

  /** Takes in new settings. If only their look is new, nothing is loaded. */
  ask(settings: Settings): void {
    this.#asked = settings;
    if (this.#isOutdated || this.#loading || !this.loaded) this.#load();
    else this.#show({ ...this.loaded, settings });
    this.checkCompanions();
  }

  /** Trains any other networks that a figure now compares the main one with. */
  checkCompanions(): void {
    if (this.#companions && !isSame(this.#companions, this.#wantedCompanions())) this.#load();
  }

  /** A figure has come nearer to the reader, or gone further away. */
  checkPresence({ hasLeft }: { hasLeft: boolean }): void {
    // A run that is there to be watched waits for a reader who has left it.
    if (hasLeft && !this.isInstant) this.#leave("asked");
    this.#notify();
  }

  setMode(mode: PlayMode): void {
    this.#mode = mode;
    if (mode === "asked" && !this.#isOutdated && this.loaded?.playback?.isFinished) this.seek(0);
    else this.#notify();
  }

  seek(step: number): void {
    this.#leave("refit");
    if (this.#isOutdated || this.#loading || this.loaded?.putOff) this.#pendingStep = step;
    else if (!this.error) this.loaded?.playback?.seek(step);
    this.#notify();
  }

  /** A program that asks for the model cannot wait for a search that was put off, so this thread makes it. */
  searchNow(): void {
    const { putOff } = this.loaded ?? {};
    if (putOff && !putOff.networks && this.status === "paused") putOff.networks = this.#trainNow(0)?.networks;
  }

  /** A program will wait for the networks, so nothing is put off any more. */
  want(): void {
    this.#isAwaited = true;
    this.#notify();
  }

  /** On paper a run is at its end, unless it was paused on purpose. Gives that end, if the run is not there yet. */
  onPaper(): Snapshot | undefined {
    if (this.#mode === "paused" || this.isHeld) return void this.searchNow();
    return this.loaded?.playback?.isFinished ? undefined : this.#trainNow(Infinity);
  }

  /** Says what went wrong, over whatever picture there is. */
  fail(error: unknown, settings = this.#asked): void {
    if (this.error) return;
    this.error = inAttributeTerms(asNotice(explained(error)), settings?.text ?? {});
    this.#notify();
  }

  /** Stops all work and drops what was loaded, as for a figure that has left the page. */
  close(): void {
    this.#loading?.controller.abort();
    this.loaded?.playback?.stop();
    this.#loading = this.loaded = this.#companions = undefined;
    this.loader.forget();
    this.outdate();
  }

  #trainNow(to: number): Snapshot | undefined {
    if (!this.loaded) return undefined;
    const { settings, source, playback, putOff } = this.loaded;
    const plan = putOff ? planNow(settings, source, this.#wantedCompanions()) : playback?.plan;
    return plan && trainNow(plan, { to, budget: PRINT_BUDGET });
  }

  #isAnywhere(presence: Presence): boolean {
    return [...this.#viewers].some((viewer) => viewer.presence === presence);
  }

  #wantedCompanions(): Companions {
    return companionsOf([...this.#viewers].map(({ settings }) => settings));
  }

  /** Leaves this mode, which was meant for one run only. */
  #leave(mode: PlayMode): void {
    if (this.#mode === mode) this.#mode = "auto";
  }

  #show(loaded: Loaded): void {
    const before = this.loaded;
    if (before?.playback !== loaded.playback) before?.playback?.stop();
    this.loaded = loaded;
    this.#notify(before?.settings !== loaded.settings);
  }

  /** Brings the work in line with the state, and then tells the figures. */
  #notify(hasNewSettings = false): void {
    if (this.#shouldRun || this.#isAnywhere("seen")) this.#loading?.wake?.();
    if (this.loaded?.putOff && !this.#loading && this.#isWanted && !this.error) {
      this.#isOutdated = true;
      this.#load();
    }
    if (this.status === "training") this.loaded?.playback?.play();
    else this.loaded?.playback?.rest();
    for (const viewer of [...this.#viewers]) viewer.update(hasNewSettings);
  }

  #load(): void {
    if (this.#loading) this.#loading.isOvertaken = true;
    else if (this.#asked) void this.#loadUntilCurrent();
  }

  async #loadUntilCurrent(): Promise<void> {
    const loading = { controller: new AbortController(), isOvertaken: true };
    const { signal } = loading.controller;
    this.#loading = loading;
    // If this fails, the load says why.
    await init().catch(() => {});
    if (!this.loaded) await this.#turnToStart(loading);
    while (loading.isOvertaken && this.#asked && !signal.aborted) {
      loading.isOvertaken = false;
      await this.#loadOnce(this.#asked, signal).catch((error) => {
        if (!signal.aborted && this.#asked && !loading.isOvertaken) this.fail(error);
      });
    }
    if (signal.aborted) return;
    this.#loading = undefined;
    if (!this.#asked || this.error) return;
    const { playback, putOff } = this.loaded ?? {};
    if (this.#pendingStep !== undefined && this.#pendingStep !== playback?.step)
      playback?.seek(this.#pendingStep);
    if (!putOff) this.#pendingStep = undefined;
    this.#isOutdated = false;
    this.#notify();
  }

  /** A new figure waits until its children are there, and until those in view have gone first. */
  async #turnToStart(loading: Loading): Promise<void> {
    await childrenParsed(this.host);
    if (this.#shouldRun || this.#isAnywhere("seen")) return;
    await new Promise<void>((resolve) => {
      loading.wake = resolve;
      setTimeout(resolve, startingDelay());
    });
  }

  async #loadOnce(settings: Settings, signal: AbortSignal): Promise<void> {
    await init();
    const companions = this.#wantedCompanions();
    this.#companions = companions;
    const arrival = this.loader.load(settings);
    // A table may take a while to arrive, and the figure says so.
    if (this.loader.awaited) this.#notify();
    const given = await arrival;
    signal.throwIfAborted();
    const { finished } = this.loader;
    // Nobody knows which points a finished model has seen, and a drawing needs every one of its own.
    const isSplit = companions.needsTestPoints && !finished && !figureOf(settings).drawing;
    const source = isSplit ? withTestPoints(given) : given;
    if (finished || !source.data) return this.#show({ settings, source, finished });
    if (needsSearch(settings, source.data) && !this.#isWanted)
      return this.#show({ settings, source, putOff: {} });

    // The first picture need not wait for the worker, nor share the processor with its start.
    const isOpening = !this.loaded && this.#isAnywhere("seen");
    if (!this.loaded || source === this.loaded.source)
      this.#show({ settings, source, playback: this.loaded?.playback });
    if (isOpening) await nextPaint();
    const plan = await planOf(settings, source, companions);
    signal.throwIfAborted();
    const held = plan.isAnnealed && settings.sigma ? shareAt(plan.data, settings) : undefined;
    const playback = await this.#playbackOf(plan, settings);
    if (signal.aborted) return playback.stop();
    if (held !== undefined && this.isHeld)
      this.#pendingStep = Math.round(held * playback.snapshot.progress.totalSteps);
    this.#show({ settings, source, playback });
    if (!isOpening) return;
    // The page's first layout and a figure's first drawing are slow. The run starts after them, and so is smooth.
    await pageParsed();
    await nextPaint();
  }

  /** The present playback if it has this plan, and else a new one at the step where the reader expects it. */
  async #playbackOf(plan: Plan, { atStep }: Settings): Promise<Playback> {
    const old = this.loaded?.playback;
    const mainOf = ({ runs, isAnnealed }: Plan) => [runs[0], isAnnealed];
    const hasSameMain = old?.plan.data === plan.data && isSame(mainOf(old.plan), mainOf(plan));
    const hasSameOthers = isSame([old?.plan.runs, old?.plan.rivals], [plan.runs, plan.rivals]);
    if (hasSameMain && hasSameOthers && !old.hasFailed) return old;
    old?.rest();
    const goesToEnd = this.isInstant && this.#shouldRun && this.#pendingStep === undefined;
    // If only the networks beside the main one have changed, they all catch up with where it was.
    const step = this.#pendingStep ?? (hasSameMain ? old.step : atStep);
    return Playback.start(plan, goesToEnd ? Infinity : step, {
      isInstant: () => this.isInstant,
      show: () => this.#notify(),
      fail: (error) => this.fail(error),
    });
  }
}
