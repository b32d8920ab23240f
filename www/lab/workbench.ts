// The data lab: from a table to a fit to files. A finished fit is never lost to the next one.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import { readText } from "../common/text.js";
import { internal } from "../site/internal.js";
import { onLanguage } from "../site/language.js";
import type { Sheet } from "../training/files.js";
import { Inlets } from "./inlets.js";
import { NetworkResult } from "./network/result.js";
import { button, fileButton, labelled, menu, rebuild } from "./parts/controls.js";
import { type Outlet, type Result, ResultHistory } from "./parts/result.js";
import { numericNames, type Setup } from "./parts/setup.js";
import { isCancellation, type Retry, Status } from "./parts/status.js";
import { Tasks, type Work } from "./parts/task.js";
import { inWorker } from "./parts/worker.js";
import PENGUINS from "./penguins.csv";
import { PredictorResult } from "./predictor/result.js";
import { setupForm } from "./setup-form.js";
import { words } from "./words.js";
import { fullest, isZip, type Worksheet, worksheetsOf } from "./workbook.js";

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
  /** Exports take turns. */
  #lastExport: Promise<void> = Promise.resolve();
  #status = new Status();
  #history = new ResultHistory(
    () => this.#showForm(this.#setup),
    () => this.#returnToShown(),
  );
  #inlets = new Inlets({
    open: (file) => this.#open(file),
    draw: () => this.#draw(),
    penguins: () => {
      this.#sheets.replaceChildren();
      return this.#read("penguins.csv", sheetOf(new Blob([PENGUINS])), (setup) => ({
        ...setup,
        choice: PENGUIN_CHOICE,
        hasCredit: true,
      }));
    },
  });
  #form = h("div", { class: "setup" });
  #outlets = h("div", { class: "row" });
  /** The one in the form. It may be waiting for its fit, or for the user to mend it. */
  #setup: Setup | undefined;
  /** The last one whose fit failed. */
  #failed: Setup | undefined;
  /** The choice of sheet, while the last file that was opened is a workbook. */
  #sheets = h("div", { class: "row" });

  constructor(root: HTMLElement) {
    const dock = h("div", { class: "dock" }, this.#fits.element, this.#exports.element, this.#status.element);
    root.append(this.#inlets.element, this.#sheets, this.#form, this.#history.element, this.#outlets, dock);
    onLanguage(() => {
      this.#inlets.build();
      this.#status.clear();
      this.#history.build();
    });
  }

  /** Starts work toward a new result, in the place of any that is under way. */
  #start(label: string, task: (work: Work) => Promise<void>, retry?: Retry): void {
    this.#status.clear();
    void this.#fits.run(label, task, (error) => {
      if (!isCancellation(error)) return this.#status.fail(error, retry);
      const setup = this.#setup;
      // With no fit to go back to, the table stays, so that it can be set up in another way.
      if (this.#history.shown) this.#returnToShown();
      this.#status.cancelled(() => {
        this.#start(label, task, retry);
        this.#showForm(setup);
      });
    });
  }

  #returnToShown(): void {
    this.#fits.abandon();
    this.#showForm(this.#history.shown?.setup);
  }

  #open(file: File): void {
    this.#start(words().reading, async (work) => {
      await MixtureDensity.init();
      internal.checkTableSize(file.size);
      if (await isZip(file)) {
        const sheets = await worksheetsOf(file);
        await work.breathe();
        return this.#openSheet(file.name, sheets, fullest(sheets));
      }
      this.#sheets.replaceChildren();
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

  #openSheet(name: string, sheets: Worksheet[], chosen: Worksheet): void {
    const options = sheets.map(({ name }, k): [string, string] => [`${k}`, name]);
    const list = menu("sheet", options, `${sheets.indexOf(chosen)}`, (k) =>
      this.#openSheet(name, sheets, sheets[Number(k)] ?? chosen),
    );
    rebuild(this.#sheets, sheets.length > 1 ? [labelled(format(words().sheetOf, { name }), list)] : []);
    this.#read(sheets.length > 1 ? `${name} (${chosen.name})` : name, chosen.sheet);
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
        this.#history.preview(result);
      };
      // It has to go before whatever takes this work's place looks at the history.
      work.signal.addEventListener("abort", () => this.#history.drop(draft));
      try {
        const fit = setup.method === "predictor" ? PredictorResult.fit : NetworkResult.fit;
        const result = await fit(setup, work, show, this.#history.shown);
        work.signal.throwIfAborted();
        this.#history.keep(result);
      } catch (error) {
        if (!work.signal.aborted) this.#failed = setup;
        throw error;
      } finally {
        this.#history.drop(draft);
        this.#showOutlets();
      }
    };
    const dates = (value: unknown) => value as Setup["plan"]["dates"];
    this.#start(words().fitting, task, (_, value) =>
      this.#fit({ ...setup, plan: { ...setup.plan, dates: dates(value) } }),
    );
    this.#failed = undefined;
    this.#showForm(setup);
  }

  #draw(): void {
    this.#sheets.replaceChildren();
    this.#fits.abandon();
    this.#status.clear();
    this.#add(NetworkResult.sketch());
  }

  #add(result: Result): void {
    this.#history.keep(result);
    this.#showForm(result.setup);
  }

  #showForm(setup: Setup | undefined): void {
    this.#setup = setup;
    const { shown } = this.#history;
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
    this.#showOutlets();
  }

  #showOutlets(): void {
    const [text, { shown }] = [words(), this.#history];
    // The fit on show is then not of the table in the form, and must not pass for it.
    const isStale = this.#failed !== undefined && this.#failed === this.#setup;
    this.#history.element.classList.toggle("stale", isStale);
    if (shown && isStale) {
      rebuild(this.#outlets, [
        button(format(text.backTo, { title: shown.title() }), () => this.#returnToShown()),
      ]);
      return;
    }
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
  }

  #predictFor(sheet: Sheet): void {
    const predict = async (result: Result, work: Work) => {
      internal.checkTableSize(sheet.file.size);
      if (!(await isZip(sheet.file))) return result.predictFor(sheet, work);
      const sheets = await worksheetsOf(sheet.file);
      const { name, sheet: own } = fullest(sheets);
      await result.predictFor({ ...own, layout: { ...own.layout, ...sheet.layout } }, work);
      return sheets.length > 1 ? format(words().usedSheet, { name }) : undefined;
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
      if (!hasEndedWell || !this.#history.shown) return;
      work.report(0, words().working);
      const remark = await use(this.#history.shown, work);
      if (remark) this.#status.say(remark);
    };
    this.#status.clear();
    const fail = (error: unknown) =>
      isCancellation(error)
        ? this.#status.cancelled(() => this.#takeAway(use, retry))
        : this.#status.fail(error, retry);
    this.#lastExport = this.#lastExport.then(() => this.#exports.run(words().waiting, task, fail));
  }
}
