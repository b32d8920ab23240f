// One element's life on a page: from its attributes to a run, and from the run to the stage and to events.

import { init, isReady } from "../engine/load.js";
import * as phrase from "../engine/phrase.js";
import type { Data, Notice, Status } from "../engine/types.js";
import type { Kept, Progress } from "../engine/wasm.js";
import { Model } from "../library/model.js";
import type { Snapshot } from "../training/runner.js";
import { FIGURES, figureOf } from "./figures/index.js";
import { Figures, following } from "./run/followers.js";
import { drawSoon } from "./run/frames.js";
import { isSkipped, type Presence, pageParsed, prefersStill, watchHost } from "./run/host.js";
import { needsCompanions } from "./run/plan.js";
import { Run, type Viewer } from "./run/run.js";
import { dataOf } from "./run/source.js";
import { attributesOf } from "./settings/attributes.js";
import { badAttribute, readSettings, type Settings } from "./settings/settings.js";
import { slips } from "./settings/slips.js";
import { adopt } from "./view/appearance.js";
import type { FigureMessages } from "./view/messages.js";
import type { Stage } from "./view/stage.js";

const DEFAULTS: Settings = readSettings({}, FIGURES);

const figures = new Figures<Director>();

/** So that the property `model` gives the same object until the weights change. */
const models = new WeakMap<Kept, Model>();

export class Director implements Viewer {
  /** What the attributes ask for, which the controls show at once. */
  settings = DEFAULTS;
  presence: Presence = "far";
  /** The figure whose run this one shows in place of its own. */
  leader: Director | undefined;
  /** A follower's own run loads nothing. It only holds that figure's errors. */
  readonly own: Run;
  /** The attributes that the reader has set, and that a program has not set since. */
  readonly readers = new Set<string>();
  /** There is none while the element is not in a page. */
  #connection: AbortController | undefined;
  /** Whether attributes have changed since they were last read. */
  #isUnread = false;
  /** The end of the run, from `beforeprint` to `afterprint`. */
  #onPaper: Snapshot | undefined;
  /** What listeners were last told. */
  #told: { status: Status; progress?: Progress; error?: Notice } = { status: "loading" };

  constructor(
    readonly host: HTMLElement,
    readonly stage: Stage,
  ) {
    this.own = new Run(host);
  }

  get run(): Run {
    return this.leader?.own ?? this.own;
  }

  get status(): Status {
    return this.own.error ? "error" : this.run.status;
  }

  /** Its own error, or its leader's. While there is one, any picture is of earlier settings. */
  get error(): Notice | undefined {
    return this.own.error ?? this.run.error;
  }

  /** A model that has just been set counts before it is shown. */
  get model(): Model | null {
    if (this.run.loaded?.putOff && !this.run.networks) this.refreshWithModel();
    const { finished } = this.run.loader;
    const { main } = this.run;
    if (finished || !main) return finished?.model ?? null;
    if (!models.has(main)) models.set(main, this.run.loaded?.finished?.model ?? Model.of(main));
    return models.get(main) ?? null;
  }

  get data(): Data | null {
    if (this.own.loader.data && this.status === "loading") return this.own.loader.data;
    return dataOf(this.run.loaded?.source);
  }

  /** The picture keeps its old settings until the data and the run for the new ones are there. */
  get #pictured(): Settings {
    return this.own.loaded?.settings ?? this.settings;
  }

  connect(): void {
    this.#connection = new AbortController();
    adopt(this.host, ELEMENT_STYLES);
    const listener = {
      restyle: (width?: number) => this.restyle(width),
      setPresence: (presence: Presence) => this.#setPresence(presence),
      setPrinting: (isPrinting: boolean) => this.#print(isPrinting),
      reload: () => this.invalidate(),
      recheck: () => this.#showMessages(),
    };
    watchHost(this.host, this.stage.appearance.ruler, listener, this.#connection.signal);
    figures.add(this);
    this.own.subscribe(this);
    this.invalidate();
    // A figure holds its height from the start. While a page loads, measuring each one would lay it out again each
    // time, so the first frame measures them all.
    if (document.readyState !== "complete" || isSkipped(this.host)) return;
    this.#guard(() => this.#readSettings());
    this.restyle();
  }

  disconnect(): void {
    this.#connection?.abort();
    this.#connection = undefined;
    this.#isUnread = false;
    this.presence = "far";
    this.run.unsubscribe(this);
    this.leader = undefined;
    this.own.close();
    figures.delete(this);
    this.stage.clear();
  }

  /** Something has changed. Unless it is only the look, `status` says "loading" until the run is known. */
  invalidate({ isOnlyLook = false } = {}): void {
    if (!this.#connection) return;
    if (!isOnlyLook || this.own.error) {
      this.own.outdate();
      this.#told.status = "loading";
    }
    // Attributes are often set several at a time, and need only make sense together.
    if (!this.#isUnread) queueMicrotask(() => this.#takeChanges());
    this.#isUnread = true;
  }

  /** Takes the theme, the language and the width from the page again. */
  restyle(width?: number): void {
    this.stage.appearance.followHost(this.settings.theme, width);
    this.#render();
  }

  /** Shows everything that has changed, without waiting for a microtask. The canvas follows in the next frame. */
  refresh(): void {
    if (this.#isUnread) this.#takeChanges();
    else this.#render();
  }

  /** The same for a program that is about to read something of the model, whose search may have been put off. */
  refreshWithModel(): void {
    this.#takeChanges();
    this.#guard(() => this.run.searchNow());
    this.#render();
  }

  update(hasNewSettings: boolean): void {
    if (this.leader && hasNewSettings) {
      // A follower's error may not hold with its leader's new settings.
      this.own.outdate();
      this.#isUnread = true;
      this.#takeChanges();
    } else this.#render();
    this.#announce();
  }

  #takeChanges(): void {
    if (!this.#isUnread || !this.#connection) return;
    const awaited = this.#awaited();
    if (awaited) {
      // Until then, its own settings give it its height.
      this.#guard(() => this.#readSettings());
      return void awaited.then(
        () => this.#takeChanges(),
        (error) => this.own.fail(error),
      );
    }
    this.#isUnread = false;
    const { theme, lang } = this.settings.text;
    this.#guard(() => {
      this.own.loader.model.read();
      this.#findLeader();
      this.#readSettings();
      if (this.leader) this.run.checkCompanions();
      else this.own.ask(this.settings);
    });
    if (this.settings.text.theme === theme && this.settings.text.lang === lang) this.#render();
    else this.restyle();
    if (this.leader) queueMicrotask(() => this.#announce());
  }

  /** The figure that this one follows, and the end of a model file, may come later in the page. Reading that file needs the wasm. */
  #awaited(): Promise<void> | undefined {
    const hasModelFile = this.own.loader.model.check();
    if ((hasModelFile || this.host.hasAttribute("follows")) && document.readyState === "loading")
      return pageParsed();
    return hasModelFile && !isReady() ? init() : undefined;
  }

  #findLeader(): void {
    const before = this.leader;
    let found: Director | undefined;
    try {
      found = figures.leaderOf(this);
    } finally {
      if (found !== before) {
        const old = this.run;
        this.leader = found;
        this.own.close();
        this.run.subscribe(this);
        old.unsubscribe(this);
        figures.relink(this);
      }
    }
  }

  /** A follower takes its leader's attributes as they are in that one's picture. */
  #readSettings(): void {
    const own = { ...this.run.loader.finished?.preset, ...attributesOf(this.host) };
    const leader = this.leader ? this.leader.#pictured : undefined;
    const { loader } = this.own;
    if ("follows" in own)
      this.settings = readSettings(following(own, leader?.text ?? {}), FIGURES, leader?.origin.kind);
    else {
      this.settings = readSettings(own, FIGURES, loader.hasOwnData ? "own" : undefined);
      if (loader.isReplacedByModel(this.settings)) this.settings = readSettings(own, FIGURES, "own");
    }
    if (leader && figureOf(this.settings).annealing && !figureOf(leader).annealing)
      throw badAttribute("follows", own.follows, phrase.id_of_an_unzip());
  }

  #setPresence(presence: Presence): void {
    const before = this.presence;
    if (presence === before) return;
    this.presence = presence;
    this.run.checkPresence({ hasLeft: before === "seen" && !this.leader });
  }

  #render(): void {
    if (!this.#connection) return;
    const { run, stage } = this;
    const { source, finished } = run.loaded ?? {};
    if (stage.appearance.width === 0) {
      // The browser reports the size of a figure that it lays out. Any other is measured once it has something to show.
      if (this.status === "loading" && !source) return;
      stage.appearance.followHost(this.settings.theme);
    }
    this.#guard(() => {
      if (source) stage.picture.setSource(source);
      stage.picture.setNetworks(this.#onPaper?.networks ?? run.networks);
      stage.picture.setGiven(finished?.given, this.#pictured);
      stage.show(this.#state(), this.#pictured, this.#onPaper?.progress);
    }, this.#isStale);
    this.#showMessages();
    if (this.presence === "far" && !stage.appearance.isPrinting) stage.release();
    else if (source) drawSoon(this.#draw, this.presence === "seen" ? stage.urgency : "ahead");
  }

  readonly #draw = (): void => {
    if (!this.#connection || (this.presence === "far" && !this.stage.appearance.isPrinting)) return;
    this.#guard(() => this.stage.draw(this.run.isBehind), this.#isStale);
  };

  /** Whether the picture is about to be replaced. An error in drawing it then says nothing of the new settings. */
  get #isStale(): boolean {
    return this.#isUnread || this.#pictured !== this.settings || Boolean(this.leader?.own.error);
  }

  #state() {
    const { loader, loaded, main } = this.run;
    const { finished } = loader;
    return {
      settings: this.settings,
      status: this.status,
      progress: loaded?.playback?.snapshot.progress,
      options: main?.summary.options,
      hasRun: !finished,
      canTrain: !finished || Boolean(finished.model && loaded?.source.data),
    };
  }

  #showMessages(): void {
    const { loader, main } = this.own;
    const { settings, readers } = this;
    const hasOwnData = loader.hasOwnData || settings.origin.kind === "own";
    const slices = figureOf(settings).hasOneSlice ? undefined : this.stage.state?.view?.slices.length;
    const messages = {
      error: this.error,
      warnings: isReady() ? slips(this.host, { settings, hasOwnData, readers, slices }) : [],
      // A follower has none, since its leader shows them once for both.
      ofModel: main?.summary.notices ?? [],
      awaited: loader.awaited,
      isAlone: Boolean(this.run.loaded?.finished?.model) && needsCompanions(this.#pictured),
      unfinished: this.stage.appearance.isPrinting ? this.#unfinished() : undefined,
    };
    this.stage.showMessages(messages, this.#pictured, this.status);
  }

  /** How far the run on paper has got, unless that is its end or the σ at which it is held. An error speaks for itself. */
  #unfinished(): FigureMessages["unfinished"] {
    const { status, run } = this;
    if (status === "done" || status === "error" || figureOf(this.#pictured).ignoresRun) return undefined;
    const progress = (this.#onPaper ?? run.loaded?.playback?.snapshot)?.progress;
    const hasNoRun = run.loaded && !run.loaded.source.data;
    if (hasNoRun || (status !== "loading" && (progress?.done || run.isHeld))) return undefined;
    return progress && status !== "loading" ? progress : { step: 0 };
  }

  /** Sends each event once. */
  #announce(): void {
    const { status, run } = this;
    const told = this.#told;
    const error = status === "error" ? (this.error ?? run.divergence) : undefined;
    // A follower has not finished loading until its leader has the networks that it asks for.
    if (status === "loading" || (told.status === "loading" && run.isBehind && !error))
      told.status = "loading";
    else if (this.#connection) this.#tell(status, error);
  }

  #tell(status: Status, error: Notice | undefined): void {
    const told = this.#told;
    const progress = this.own.error ? told.progress : this.run.loaded?.playback?.snapshot.progress;
    this.#told = { status, progress, error };
    if (progress && progress !== told.progress) this.#emit("progress", { ...progress });
    if (error && error !== told.error) void this.#tellError(error);
    // A listener may have changed or removed the element.
    if (status !== "done" || told.status === "done" || this.status !== "done") return;
    if (figureOf(this.settings).motion?.duration?.(this.settings) && !prefersStill()) {
      this.stage.motion.set(true);
      this.#render();
    }
    this.#emit("done", this.model);
  }

  /** The event waits for listeners that are added right after the change, or by a later script of the page. */
  async #tellError(error: Notice): Promise<void> {
    await Promise.allSettled([init(), pageParsed()]);
    if (this.status === "error" && this.#told.error === error) this.#emit("error", error);
  }

  #emit(type: string, detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #print(isPrinting: boolean): void {
    this.stage.appearance.isPrinting = isPrinting;
    this.#guard(() => {
      this.#onPaper = isPrinting ? this.run.onPaper() : undefined;
    });
    this.restyle();
    this.#draw();
  }

  #guard(action: () => void, isForgiven = false): void {
    try {
      action();
    } catch (error) {
      if (isForgiven || this.own.error) return;
      this.own.fail(error, this.settings);
      // A follower does not subscribe to its own run.
      if (this.leader) this.update(false);
    }
  }
}
