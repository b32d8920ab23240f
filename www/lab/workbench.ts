// The data lab: from a table to a fit to files. A finished fit is never lost to the next one.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import { readText } from "../common/text.js";
import { internal } from "../site/internal.js";
import { onLanguage } from "../site/language.js";
import type { Sheet } from "../training/files.js";
import { Inlets } from "./inlets.js";
import { NetworkResult } from "./network/result.js";
import { button, fileButton, rebuild } from "./parts/controls.js";
import { type Outlet, type Result, Shelf } from "./parts/result.js";
import { numericNames, type Setup } from "./parts/setup.js";
import { isCancellation, type Retry, Status } from "./parts/status.js";
import { Tasks, type Work } from "./parts/task.js";
import { inWorker } from "./parts/worker.js";
import PENGUINS from "./penguins.csv";
import { PredictorResult } from "./predictor/result.js";
import { setupForm } from "./setup-form.js";
import { words } from "./words.js";

const PENGUIN_CHOICE = { x: ["bill length (mm)"], t: ["bill depth (mm)"] };

const sheetOf = (file: Blob): Sheet => ({ file, layout: {}, missing: [] });
const settled = (sheet: Sheet, option: string, value: unknown): Sheet => ({
  ...sheet,
  layout: { ...sheet.layout, [option]: value },
});

export class Workbench {
  /** Taking something away never ends a fit, so each has its own line of work. */
  #fits = new Tasks();
  #exports = new Tasks();
  #status = new Status();
  #shelf = new Shelf(
    () => this.#showResult(),
    () => this.#returnToShown(),
  );
  #inlets = new Inlets({
    open: (file) => this.#open(file),
    draw: () => this.#draw(),
    penguins: () =>
      this.#read("penguins.csv", sheetOf(new Blob([PENGUINS])), (setup) => ({
        ...setup,
        ...{ choice: PENGUIN_CHOICE, hasCredit: true },
      })),
  });
  #form = h("div", { class: "setup" });
  #outlets = h("div", { class: "row" });
  /** The one in the form. It may be waiting for its fit, or for the user to mend it. */
  #setup: Setup | undefined;

  constructor(root: HTMLElement) {
    const dock = h("div", { class: "dock" }, this.#fits.element, this.#exports.element, this.#status.element);
    root.append(this.#inlets.element, this.#form, this.#shelf.element, this.#outlets, dock);
    onLanguage(() => {
      this.#inlets.build();
      this.#status.clear();
      this.#shelf.build();
    });
  }

  /** Starts work toward a new result, in the place of any that is under way. */
  #start(label: string, task: (work: Work) => Promise<void>, retry?: Retry): void {
    this.#status.clear();
    void this.#fits.run(label, task, (error) => {
      if (!isCancellation(error)) return this.#status.fail(error, retry);
      const setup = this.#setup;
      // With no fit to go back to, the table stays, so that it can be set up in another way.
      if (this.#shelf.shown) this.#returnToShown();
      this.#status.cancelled(() => {
        this.#start(label, task, retry);
        this.#showForm(setup);
      });
    });
  }

  #returnToShown(): void {
    this.#fits.abandon();
    this.#showForm(this.#shelf.shown?.setup);
  }

  #open(file: File): void {
    this.#start(words().reading, async (work) => {
      await MixtureDensity.init();
      internal.checkTableSize(file.size);
      const isJson = /^\s*{/.test(await readText(file.slice(0, 200)));
      const text = isJson && (await readText(file));
      await work.breathe();
      if (!text) return this.#read(file.name, sheetOf(file));
      const isPredictor = text.includes('"mixture-density-predictor"');
      this.#add(
        isPredictor
          ? PredictorResult.load(file.name, text)
          : NetworkResult.load(file.name, text, this.#setup),
      );
      this.#status.say(format(words().loaded, { name: file.name }));
    });
  }

  /** `adjust` turns the first guess at a setup into the one to fit. */
  #read(name: string, sheet: Sheet, adjust = (setup: Setup) => setup): void {
    const task = async (work: Work) => {
      await MixtureDensity.init();
      const { table, sample } = await inWorker(work, (channel) => channel.call("readSheet", sheet));
      const plan = { t: table.t[0] ?? (numericNames(table).at(-1) as string), uses: new Map() };
      const method = this.#setup?.method ?? "predictor";
      this.#fit(adjust({ name, sheet, table, sample, method, plan, choice: { x: table.x, t: table.t } }));
    };
    this.#start(words().reading, task, (option, value) =>
      this.#read(name, settled(sheet, option, value), adjust),
    );
  }

  #fit(setup: Setup): void {
    const task = async (work: Work) => {
      let draft: Result | undefined;
      const show = (result: Result) => {
        draft = result;
        this.#shelf.preview(result);
      };
      // It has to go before whatever takes this work's place looks at the shelf.
      work.signal.addEventListener("abort", () => this.#shelf.drop(draft));
      try {
        const fit = setup.method === "predictor" ? PredictorResult.fit : NetworkResult.fit;
        const result = await fit(setup, work, show, this.#shelf.shown);
        work.signal.throwIfAborted();
        this.#shelf.keep(result);
      } finally {
        this.#shelf.drop(draft);
      }
    };
    const dates = (value: unknown) => value as Setup["plan"]["dates"];
    this.#start(words().fitting, task, (_, value) =>
      this.#fit({ ...setup, plan: { ...setup.plan, dates: dates(value) } }),
    );
    this.#showForm(setup);
  }

  #draw(): void {
    this.#fits.abandon();
    this.#status.clear();
    this.#add(NetworkResult.sketch());
  }

  #add(result: Result): void {
    this.#shelf.keep(result);
    this.#showForm(result.setup);
  }

  #showForm(setup: Setup | undefined): void {
    this.#setup = setup;
    const { shown } = this.#shelf;
    const fitted = shown instanceof PredictorResult && shown.setup === setup ? shown.predictor : undefined;
    const form = (setup: Setup) =>
      setupForm(setup, fitted, {
        refit: (next) => this.#fit(next),
        markMissing: (code) => {
          const sheet = { ...setup.sheet, missing: [...setup.sheet.missing, code] };
          this.#read(setup.name, sheet, ({ table, sample }) => ({ ...setup, sheet, table, sample }));
        },
      });
    rebuild(this.#form, setup ? form(setup) : []);
  }

  #showResult(): void {
    const [text, { shown }] = [words(), this.#shelf];
    const outlet = (name: Outlet) => {
      const control = button(text.outlets[name], () =>
        this.#takeAway((result, work) => result.outlets[name]?.(work)),
      );
      return Object.assign(control, { id: `outlet-${name}` });
    };
    const predictFor = fileButton(text.predictFile, (file) => this.#predictFor(sheetOf(file)));
    rebuild(
      this.#outlets,
      shown ? [...predictFor, ...(Object.keys(shown.outlets) as Outlet[]).map(outlet)] : [],
    );
    this.#showForm(this.#setup);
  }

  #predictFor(sheet: Sheet): void {
    const predict = (result: Result, work: Work) => {
      internal.checkTableSize(sheet.file.size);
      return result.predictFor(sheet, work);
    };
    this.#takeAway(predict, (option, value) => this.#predictFor(settled(sheet, option, value)));
  }

  /** Waits for a fit that is under way, so that what is taken away belongs to the table in the form. */
  #takeAway(
    use: (result: Result, work: Work) => Promise<string | undefined> | undefined,
    retry?: Retry,
  ): void {
    const task = async (work: Work) => {
      const hasEndedWell = await this.#fits.ending(work.signal);
      if (!hasEndedWell || !this.#shelf.shown) return;
      work.report(0, words().working);
      const remark = await use(this.#shelf.shown, work);
      if (remark) this.#status.say(remark);
    };
    this.#status.clear();
    void this.#exports.run(words().waiting, task, (error) =>
      isCancellation(error)
        ? this.#status.cancelled(() => this.#takeAway(use, retry))
        : this.#status.fail(error, retry),
    );
  }
}
