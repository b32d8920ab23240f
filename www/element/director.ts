// One element's life on a page: from its attributes to a run, and from the run to the stage and to events.

import { asNotice } from "../engine/errors.js";
import { init, isReady } from "../engine/load.js";
import { explained } from "../engine/traps.js";
import type { Data, Notice, Status } from "../engine/types.js";
import { Model } from "../library/model.js";
import type { Snapshot } from "../training/runner.js";
import { FIGURES, figureOf } from "./figures/index.js";
import { Announcer } from "./run/announcer.js";
import { Figures, following } from "./run/following.js";
import type { Given } from "./run/given.js";
import { isInWindow, nextPaint, pageParsed, prefersStill, watchHost } from "./run/host.js";
import { Intent, type Wish } from "./run/intent.js";
import type { Loader } from "./run/loader.js";
import { plannedRuns } from "./run/plan.js";
import type { Audience } from "./run/playback.js";
import { dataOf, type Source } from "./run/source.js";
import { start, turnToStart } from "./run/start.js";
import type { Phase, Showing } from "./run/state.js";
import { Updates } from "./run/updates.js";
import { attributesOf } from "./settings/attributes.js";
import { slips } from "./settings/near-miss.js";
import { inAttributeTerms, readSettings, type Settings } from "./settings/settings.js";
import { drawSoon } from "./view/picture.js";
import type { Stage } from "./view/stage.js";

const figures = new Figures<Director>();

export class Director {
  settings: Settings = readSettings({}, FIGURES);
  #phase: Phase = { name: "detached" };
  #showing: Showing = { settings: this.settings };
  /** A step that was asked for before there was a run to go to it. */
  #pendingStep: number | undefined;
  /** The figure whose run this one shows, and the settings of that one which it has taken in. */
  leader: Director | undefined;
  #followed: Settings | undefined;
  readonly #announcer: Announcer;
  #connection = new AbortController();
  readonly #intent: Intent;
  readonly #updates = new Updates({
    prepare: () =>
      turnToStart(this.host, this.#intent, () => Boolean(this.stage.picture.source) || this.#isDetached),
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
    const { playback } = this.#showing;
    if (this.#phase.name !== "ready") return this.#phase.name === "failed" ? "error" : "loading";
    if (this.leader) return this.leader.status;
    if (!playback) return this.stage.picture.hasModel ? "done" : "paused";
    if (playback.isFinished) return this.#divergence ? "error" : "done";
    return this.#intent.shouldRun ? "training" : "paused";
  }

  get model(): Model | null {
    const [{ kept }, shown] = [this.#showing, this.leader ?? this.loader.finished];
    if (shown) return shown.model;
    if (kept) kept.model ??= Model.of(kept);
    return kept?.model ?? null;
  }

  get data(): Data | null {
    if (this.loader.data && this.status === "loading") return this.loader.data;
    return dataOf(this.stage.picture.source);
  }

  get step(): number {
    return this.leader?.step ?? this.#pendingStep ?? this.#showing.playback?.step ?? this.settings.atStep;
  }

  /** The figure that trains what this one shows. */
  get #trainer(): Director {
    return this.leader ?? this;
  }

  get #error(): Notice | undefined {
    return this.#phase.name === "failed" ? this.#phase.error : undefined;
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

  /** A picture that is about to be replaced may be at fault, and the new settings not. */
  get #isStale(): boolean {
    return this.#updates.state !== "idle" && this.#showing.settings !== this.settings;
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
    this.#showing.playback?.stop();
    this.#phase = { name: "detached" };
    this.#showing = { settings: this.#showing.settings };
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

  wish(wish: Wish): void {
    this.leader?.wish(wish);
    this.#intent.wish = wish;
    if (wish === "asked" && this.#phase.name === "ready" && this.#showing.playback?.isFinished) this.seek(0);
    this.#drive();
  }

  seek(step: number): void {
    this.leader?.seek(step);
    this.#intent.end("refit");
    if (this.#phase.name === "ready" && this.#updates.state === "idle") this.#showing.playback?.seek(step);
    else this.#pendingStep = step;
    this.render();
  }

  render(): void {
    if (this.#isDetached) return;
    if (this.#updates.isDue) this.#readAhead();
    const state = this.#state();
    this.#guard(() => this.stage.show(state, this.#showing.settings), this.#isStale);
    this.#showMessages();
    if (this.stage.picture.source) drawSoon(this.#draw, this.#intent.isSeen || this.#intent.wish === "asked");
  }

  readonly #draw = (): void => {
    if (this.#isDetached) return;
    const state = { ...this.#state(), settings: this.#showing.settings };
    this.#guard(() => this.stage.draw(state, this.#updates.state !== "idle"), this.#isStale);
  };

  #showMessages(): void {
    const { settings, kept } = this.#showing;
    const messages = {
      error: this.#error ?? this.#trainer.#error,
      warnings: isReady() ? slips(this.host, this.loader.hasOwnData) : [],
      ofModel: (!this.leader && kept?.notices) || [],
      awaited: this.loader.awaited,
    };
    this.stage.showMessages(messages, settings, this.status);
  }

  #state() {
    const [{ playback, kept }, { finished }] = [this.#trainer.#showing, this.#trainer.loader];
    return {
      settings: this.settings,
      status: this.status,
      progress: playback?.snapshot.progress,
      options: kept?.options,
      hasRun: !finished,
      canTrain: !finished || Boolean(finished.model && this.stage.picture.source?.data),
    };
  }

  /** What the attributes ask for, with those of the figure that this one follows. */
  #askedSettings(): Settings {
    const own = { ...this.#trainer.loader.finished?.preset, ...attributesOf(this.host) };
    if (!("follows" in own)) return readSettings(own, FIGURES, this.loader.hasOwnData ? "own" : undefined);
    const { text = {}, origin } = this.leader ? this.leader.#showing.settings : {};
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

  async #update(signal: AbortSignal): Promise<void> {
    await init();
    if (this.host.hasAttribute("follows")) await pageParsed();
    if (signal.aborted) return;
    if (this.#phase.name === "failed") this.#phase = { name: "loading" };
    this.leader = this.#followed = undefined;
    figures.relink(this);
    this.leader = figures.leaderOf(this);
    if (!this.#readSettings()) return;
    const { settings, loader, stage, leader } = this;
    stage.followHost(settings.text.theme);
    if (leader) {
      this.#showing.playback?.stop();
      // This figure may need a run beside the main one.
      leader.invalidate({ isOnlyLook: true });
      return this.#mirror(leader);
    }
    const loading = loader.load(settings);
    this.#showMessages();
    const source = await loading;
    if (signal.aborted) return;
    if (source === stage.picture.source) this.#showing.settings = settings;
    const [{ finished }, { data }, old] = [loader, source, this.#showing.playback];
    if (finished || !data) {
      old?.stop();
      this.#showing = { settings };
      return this.#show(source, finished?.runs ?? [], finished?.given);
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
    const followers = figures.followersOf(this).map(({ settings }) => settings);
    const plan = { data, fresh: source.fresh, runs: await plannedRuns(settings, data, followers) };
    if (signal.aborted) return;
    const audience: Audience = {
      isInstant: () => this.#isInstant,
      show: ({ runs }) => this.#show(source, runs),
      fail: (error, playback) => playback === this.#showing.playback && this.#fail(error),
    };
    const [pendingStep, { atStep }] = [this.#pendingStep, settings];
    const goesToEnd = this.#isInstant && this.#intent.shouldRun && pendingStep === undefined;
    const playback = await start({ plan, old, pendingStep, atStep, goesToEnd }, audience, signal);
    if (!playback) return;
    this.#showing = { playback, settings };
    this.#show(source, playback.snapshot.runs);
    if (!isOpening) return;
    // The page's first layout and a figure's first drawing are slow. The run starts after them, and so is smooth.
    await pageParsed();
    await nextPaint();
  }

  /** Shows what the leader shows now. */
  #mirror(leader: Director): void {
    const { source, runs, given } = leader.stage.picture;
    if (this.#followed !== leader.#showing.settings) {
      this.#followed = leader.#showing.settings;
      if (this.#error) this.#phase = { name: "ready" };
      if (this.#readSettings()) this.#showing = { settings: this.settings };
    }
    if (source && !this.#error) this.#guard(() => this.#show(source, runs, given));
    else this.render();
  }

  #show(source: Source, runs: Snapshot["runs"], given?: Given): void {
    this.stage.picture.setSource(source);
    this.stage.picture.setRuns(runs);
    this.stage.picture.setGiven(given, this.#showing.settings);
    this.#showing.kept = runs[0] && { ...runs[0].model };
    this.#drive();
  }

  /** Brings the stage, the run and the listeners in line with the state. */
  #drive(): void {
    const followers = figures.followersOf(this);
    this.#intent.isFollowed = followers.some((follower) => follower.#intent.isSeen);
    this.#intent.wakeIfWanted();
    this.render();
    if (this.status === "training") this.#showing.playback?.play();
    else this.#showing.playback?.rest();
    for (const follower of followers) follower.#mirror(this);
    if (this.#phase.name !== "ready") return;

    const { status, progress } = this.#state();
    // A listener may have changed or removed the element.
    if (!this.#announcer.update(status, progress) || status !== this.status) return;
    if (status === "done" && figureOf(this.settings).motion?.startsWhenDone && !prefersStill()) {
      this.stage.move(true);
      this.render();
    }
    if (status === "done") this.#announcer.emit("done", this.model);
    if (status === "error" && !this.leader) this.#announcer.emit("error", this.#divergence);
  }

  /** On paper a figure is light, and finished unless it was paused on purpose. */
  #print(isPrinting: boolean): void {
    const { leader = this, stage } = this;
    const runs = leader.#showing.playback?.runsNow(isPrinting && leader.#intent.wish !== "paused");
    if (runs) stage.picture.setRuns(runs);
    stage.isPrinting = isPrinting;
    stage.followHost(this.settings.text.theme);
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
    this.#showing.playback?.rest();
    for (const figure of [this, ...figures.followersOf(this)]) figure.render();
    // The event waits a moment, for listeners that are added right after the change.
    queueMicrotask(() => this.#phase === failure && this.#announcer.emit("error", notice));
  }
}
