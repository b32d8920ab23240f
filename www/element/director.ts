// One element's life on a page: from its attributes to a run, and from the run to the stage and to events.

import { asNotice } from "../engine/errors.js";
import { init, isReady } from "../engine/load.js";
import type { Packed } from "../engine/packed.js";
import { explained } from "../engine/traps.js";
import type { Data, Notice, Status } from "../engine/types.js";
import type { Model } from "../library/model.js";
import { FIGURES, figureOf } from "./figures/index.js";
import { Announcer } from "./run/announcer.js";
import { NO_RUN } from "./run/finished.js";
import { Figures } from "./run/followers.js";
import { FollowingRun, following } from "./run/following.js";
import { isInWindow, nextPaint, pageParsed, prefersStill, watchHost } from "./run/host.js";
import { Intent, type PlayMode } from "./run/intent.js";
import type { Loader } from "./run/loader.js";
import { plannedRuns } from "./run/plan.js";
import type { Run } from "./run/run.js";
import { dataOf, type Source } from "./run/source.js";
import { divergenceOf, TrainingRun } from "./run/training.js";
import { Updates } from "./run/updates.js";
import { attributesOf } from "./settings/attributes.js";
import { slips } from "./settings/near-miss.js";
import { inAttributeTerms, readSettings, type Settings } from "./settings/settings.js";
import { drawSoon } from "./view/picture.js";
import type { Stage } from "./view/stage.js";

/** Connecting an element, or any change to its data or its options, leads to "loading". That ends in "ready" or "failed". */
type Phase = { name: "detached" | "loading" | "ready" } | { name: "failed"; error: Notice };

const figures = new Figures<Director>();

export class Director {
  settings: Settings = readSettings({}, FIGURES);
  /** The run on the stage, and its settings. They lag behind the attributes while other data is being loaded. */
  run: Run = NO_RUN;
  #shown = this.settings;
  #phase: Phase = { name: "detached" };
  /** A step that was asked for before there was a run to go to it. */
  #pendingStep: number | undefined;
  /** The figure whose run this one shows, and the settings of that one which it has taken in. */
  leader: Director | undefined;
  #followed: Settings | undefined;
  readonly #announcer: Announcer;
  #connection = new AbortController();
  readonly #intent: Intent;
  readonly #updates = new Updates({
    prepare: () => this.#intent.turnToStart(() => Boolean(this.stage.picture.source) || this.#isDetached),
    update: () =>
      this.#update(this.#connection.signal).catch((error) => void (this.#updates.isDue || this.#fail(error))),
    settle: () => this.#settle(),
  });

  constructor(
    readonly host: HTMLElement,
    readonly stage: Stage,
    readonly loader: Loader,
  ) {
    [this.#intent, this.#announcer] = [new Intent(host), new Announcer(host)];
  }

  get status(): Status {
    return this.#phase.name === "ready" ? this.run.status : this.#error ? "error" : "loading";
  }

  /** A model that has just been set counts before it is shown. */
  get model(): Model | null {
    return (this.#owner.loader.finished ?? this.run).model;
  }

  get data(): Data | null {
    if (this.loader.data && this.status === "loading") return this.loader.data;
    return dataOf(this.stage.picture.source);
  }

  get step(): number {
    return this.#pendingStep ?? this.run.step ?? this.settings.atStep;
  }

  /** The figure that loads what this one shows. */
  get #owner(): Director {
    return this.leader ?? this;
  }

  get #error(): Notice | undefined {
    return this.#phase.name === "failed" ? this.#phase.error : undefined;
  }

  get #isInstant(): boolean {
    return this.#intent.isInstant(this.settings.pace);
  }

  get #isDetached(): boolean {
    return this.#phase.name === "detached";
  }

  /** Whether the picture is about to be replaced. An error in drawing it then says nothing of the new settings. */
  get #isStale(): boolean {
    return this.#updates.state !== "idle" && this.#shown !== this.settings;
  }

  connect(): void {
    [this.#phase, this.#connection] = [{ name: "loading" }, new AbortController()];
    this.stage.adoptStyles();
    const restyle = (width?: number) => {
      this.stage.followHost(this.settings.theme, width);
      this.render();
    };
    const setSeen = (isSeen: boolean) => {
      if (isSeen === this.#intent.isSeen) return;
      this.#intent.isSeen = isSeen;
      // A run that is there to be watched waits for its reader.
      if (!isSeen && !this.#isInstant) this.#intent.end("asked");
      this.#drive();
      if (this.leader) this.leader.#drive();
    };
    const listener = {
      restyle,
      setSeen,
      setPrinting: (is: boolean) => this.#print(is),
      reload: () => this.invalidate(),
      recheck: () => this.#showMessages(),
    };
    watchHost(this.host, this.stage.ruler, listener, this.#connection.signal);
    figures.add(this);
    this.invalidate();
    this.#readSettings();
    // While a page loads, measuring each figure would lay it out again each time. The first frame measures them all.
    if (document.readyState === "complete") restyle();
  }

  disconnect(): void {
    this.#connection.abort();
    this.#replace(NO_RUN);
    this.#phase = { name: "detached" };
    this.#intent.isSeen = false;
    this.leader = undefined;
    figures.delete(this);
    this.loader.forget();
    this.stage.clear();
  }

  /** Something has changed. Unless it is only the look, `status` says "loading" until the run is known. */
  invalidate({ isOnlyLook = false } = {}): void {
    if (this.#isDetached) return;
    if (!isOnlyLook || this.#phase.name === "failed") {
      this.#phase = { name: "loading" };
      this.#announcer.reset();
      this.#intent.end("refit");
    }
    this.#updates.request();
  }

  setMode(mode: PlayMode): void {
    this.run.setMode?.(mode);
    this.#intent.mode = mode;
    if (mode === "asked" && this.#phase.name === "ready" && this.run.hasEnded) this.seek(0);
    this.#drive();
  }

  seek(step: number): void {
    this.#intent.end("refit");
    if (this.#phase.name === "ready" && this.#updates.state === "idle") this.run.seek?.(step);
    else this.#pendingStep = step;
    this.render();
  }

  render(): void {
    if (this.#isDetached) return;
    if (this.#updates.isDue) this.#readAhead();
    const state = this.#state();
    this.#guard(() => this.stage.show(state, this.#shown), this.#isStale);
    this.#showMessages();
    if (this.stage.picture.source) drawSoon(this.#draw, this.#intent.isSeen || this.#intent.mode === "asked");
  }

  readonly #draw = (): void => {
    if (this.#isDetached) return;
    const state = { ...this.#state(), settings: this.#shown };
    this.#guard(() => this.stage.draw(state, this.#updates.state !== "idle"), this.#isStale);
  };

  #showMessages(): void {
    const messages = {
      error: this.#error ?? this.#owner.#error,
      warnings: isReady() ? slips(this.host, this.loader.hasOwnData) : [],
      ofModel: this.run.notices,
      awaited: this.loader.awaited,
    };
    this.stage.showMessages(messages, this.#shown, this.status);
  }

  #state() {
    const { finished } = this.#owner.loader;
    return {
      settings: this.settings,
      status: this.status,
      progress: this.run.progress,
      options: this.run.options,
      hasRun: !finished,
      canTrain: !finished || Boolean(finished.model && this.stage.picture.source?.data),
    };
  }

  /** What the attributes ask for, with those of the figure that this one follows. */
  #askedSettings(): Settings {
    const own = { ...this.#owner.loader.finished?.preset, ...attributesOf(this.host) };
    if (!("follows" in own)) return readSettings(own, FIGURES, this.loader.hasOwnData ? "own" : undefined);
    const { text = {}, origin } = this.leader ? this.leader.#shown : {};
    return readSettings(following(own, text), FIGURES, origin?.kind);
  }

  /** The controls do not wait for the worker, so that a second press goes on from the first. */
  #readAhead(): void {
    try {
      this.settings = this.#askedSettings();
    } catch {
      // The update that is due says what is wrong.
    }
  }

  #readSettings(): boolean {
    return this.#guard(() => {
      this.settings = this.#askedSettings();
      if (!this.stage.picture.source) this.#shown = this.settings;
    });
  }

  #settle(): void {
    if (this.#isDetached || this.#phase.name === "failed") return;
    const step = this.#pendingStep;
    [this.#phase, this.#pendingStep] = [{ name: "ready" }, undefined];
    if (step !== undefined && step !== this.run.step) this.run.seek?.(step);
    this.#drive();
  }

  async #update(signal: AbortSignal): Promise<void> {
    await init();
    if (this.host.hasAttribute("follows")) await pageParsed();
    if (signal.aborted) return;
    if (this.#phase.name === "failed") this.#phase = { name: "loading" };
    this.#findLeader();
    if (!this.#readSettings()) return;
    const { settings, loader, stage, leader } = this;
    stage.followHost(settings.theme);
    if (leader) {
      // This figure may need a network beside the main one.
      leader.invalidate({ isOnlyLook: true });
      return this.#mirror(leader);
    }
    const loading = loader.load(settings);
    this.#showMessages();
    const source = await loading;
    if (signal.aborted) return;
    if (source === stage.picture.source) this.#shown = settings;
    if (source.data && !loader.finished) return this.#train(source, source.data, settings, signal);
    this.#replace(loader.finished ?? NO_RUN, settings);
    this.#show(source);
  }

  #findLeader(): void {
    if (this.leader) this.#replace(NO_RUN);
    this.leader = this.#followed = undefined;
    figures.relink(this);
    this.leader = figures.leaderOf(this);
    if (this.leader) this.#replace(new FollowingRun(this.leader));
  }

  async #train(source: Source, data: Packed, settings: Settings, signal: AbortSignal): Promise<void> {
    const isOpening = !this.stage.picture.source && isInWindow(this.host);
    // The first picture need not wait for the worker, nor share the processor with its start.
    if (!this.stage.picture.source) this.#show(source);
    if (isOpening) {
      drawSoon(this.#draw, true);
      await nextPaint();
    }
    if (signal.aborted) return;
    const followers = figures.followersOf(this).map(({ settings }) => settings);
    const plan = { data, fresh: source.fresh, ...(await plannedRuns(settings, data, followers)) };
    if (signal.aborted) return;
    const run = await TrainingRun.start(
      { plan, old: this.run, intent: this.#intent, pendingStep: this.#pendingStep, atStep: settings.atStep },
      {
        isInstant: () => this.#isInstant,
        show: () => this.#show(source),
        fail: (error) => this.#fail(error),
      },
      signal,
    );
    if (!run) return;
    this.#replace(run, settings);
    this.#show(source);
    if (!isOpening) return;
    // The page's first layout and a figure's first drawing are slow. The run starts after them, and so is smooth.
    await pageParsed();
    await nextPaint();
  }

  /** Shows what the leader shows now. */
  #mirror(leader: Director): void {
    const { source } = leader.stage.picture;
    if (this.#followed !== leader.#shown) {
      this.#followed = leader.#shown;
      if (this.#error) this.#phase = { name: "ready" };
      if (this.#readSettings()) this.#shown = this.settings;
    }
    if (source && !this.#error) this.#guard(() => this.#show(source), Boolean(leader.#error));
    else this.render();
  }

  #replace(run: Run, settings = this.#shown): void {
    this.run.stop?.();
    [this.run, this.#shown] = [run, settings];
  }

  #show(source: Source): void {
    this.stage.picture.setSource(source);
    this.stage.picture.setRuns(this.run.networks);
    this.stage.picture.setGiven(this.run.given, this.#shown);
    this.#drive();
  }

  /** Brings the stage, the run and the listeners in line with the state. */
  #drive(): void {
    const followers = figures.followersOf(this);
    this.#intent.isFollowed = followers.some((follower) => follower.#intent.isSeen);
    this.#intent.wakeIfWanted();
    this.render();
    this.run.setPlaying?.(this.status === "training");
    for (const follower of followers) follower.#mirror(this);
    if (this.#phase.name !== "ready") return;

    const { status, progress } = this.#state();
    // A listener may have changed or removed the element.
    if (!this.#announcer.update(status, progress) || status !== this.status) return;
    if (status === "done" && figureOf(this.settings).motion?.duration?.(this.settings) && !prefersStill()) {
      this.stage.move(true);
      this.render();
    }
    if (status === "done") this.#announcer.emit("done", this.model);
    const divergence = divergenceOf(this.run);
    if (status === "error" && divergence) this.#announcer.emit("error", divergence);
  }

  #print(isPrinting: boolean): void {
    const { stage } = this;
    stage.picture.setRuns(this.run.toPrint(isPrinting));
    stage.isPrinting = isPrinting;
    stage.followHost(this.settings.theme);
    this.render();
    this.#draw();
  }

  #guard(action: () => void, isForgiven = false): boolean {
    try {
      action();
      return true;
    } catch (error) {
      if (!isForgiven) this.#fail(error);
      return false;
    }
  }

  /** Says what went wrong, over whatever picture there is. */
  #fail(error: unknown): void {
    const notice = inAttributeTerms(asNotice(explained(error)), this.settings.text);
    if (this.#isDetached || this.#phase.name === "failed") return;
    const failure: Phase = { name: "failed", error: notice };
    this.#phase = failure;
    this.run.setPlaying?.(false);
    for (const figure of [this, ...figures.followersOf(this)]) figure.render();
    // The event waits a moment, for listeners that are added right after the change.
    queueMicrotask(() => this.#phase === failure && this.#announcer.emit("error", notice));
  }
}
