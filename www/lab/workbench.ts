// The data lab: from a table to a fit to files. A finished fit is never lost to the next one.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import { readText } from "../common/text.js";
import { internal } from "../site/internal.js";
import { onLanguage } from "../site/language.js";
import type { Sheet } from "../training/files.js";
import { penguins, showExample, withTwoAnswers } from "./example.js";
import { Inlets } from "./inlets.js";
import { NetworkResult } from "./network/result.js";
import { button, fileButton, labelled, menu, rebuild } from "./parts/controls.js";
import { type Outlet, type Result, ResultHistory } from "./parts/result.js";
import { type Book, firstSetup, type Setup } from "./parts/setup.js";
import { isCancellation, type Retry, StatusLine } from "./parts/status.js";
import { Tasks, type Work } from "./parts/task.js";
import { inWorker } from "./parts/worker.js";
import { PredictorResult } from "./predictor/result.js";
import { setupForm } from "./setup-form.js";
import { words } from "./words.js";
import { fullest, isZip, type Worksheet, worksheetsOf } from "./workbook/workbook.js";

const sheetOf = (content: Blob): Sheet => ({ content, layout: {}, missing: [] });
const settled = (sheet: Sheet, option: string, value: unknown): Sheet => ({
  ...sheet,
  ...(option === "dates"
    ? { [option]: value as Sheet["dates"] }
    : { layout: { ...sheet.layout, [option]: value } }),
});

const labelOf = ({ name, isHidden }: Worksheet) => (isHidden ? format(words().hidden, { name }) : name);

export class Workbench {
  /** Neither a file that cannot be read nor an export ends a fit, so each has its own line of work. */
  #reads = new Tasks();
  #fits = new Tasks();
  #exports = new Tasks();
  /** Exports take turns. */
  #lastExport: Promise<void> = Promise.resolve();
  #status = new StatusLine();
  #history = new ResultHistory(
    () => this.#showForm(this.#setup),
    () => this.#returnToShown(),
  );
  #inlets = new Inlets({
    open: (file) => this.#open(file),
    draw: () => this.#draw(),
    penguins: () => this.#read("penguins.csv", () => penguins, withTwoAnswers),
  });
  #form = h("div", { class: "setup" });
  #outlets = h("div", { class: "row" });
  /** The one in the form. It may be waiting for its fit, or for the user to mend it. */
  #setup: Setup | undefined;
  /** The last one whose fit failed. */
  #failed: Setup | undefined;
  /** One whose fit gave way to the table in the form, which may turn out to have no fit at all. */
  #interrupted: Setup | undefined;
  /** The choice of sheet, while the table that was last opened or shown is a workbook's. */
  #sheets = h("div", { class: "row" });
  #book: Book | undefined;
  /** The example goes as soon as the user starts on anything. */
  #example = new AbortController();

  constructor(root: HTMLElement) {
    const tasks = [this.#reads, this.#fits, this.#exports].map(({ element }) => element);
    const dock = h("div", { class: "dock" }, ...tasks, this.#status.element);
    root.append(this.#inlets.element, this.#sheets, this.#form, this.#history.element, this.#outlets, dock);
    onLanguage(() => {
      this.#inlets.build();
      this.#status.clear();
      this.#showSheets(this.#book);
      this.#history.build();
    });
    showExample(root, this.#example.signal).catch(
      (error) => isCancellation(error) || this.#status.fail(error),
    );
    // Nothing is stored, since the data must not outlive the tab. So the browser asks before it is left.
    addEventListener("beforeunload", (event) => {
      if (!this.#history.hasOwnWork && (!this.#setup || this.#setup.example)) return;
      event.preventDefault();
      // Chrome before version 119 only asks if this is set.
      event.returnValue = true;
    });
  }

  /** Starts work in the place of any that is under way among these `tasks`. */
  #start(
    tasks: Tasks,
    label: string,
    task: (work: Work) => Promise<void>,
    again: () => void,
    retry?: Retry,
  ): void {
    this.#example.abort();
    this.#status.clear();
    void tasks.run(label, task, (error) => {
      if (!isCancellation(error)) return this.#status.fail(error, retry);
      // With no fit to go back to, the table stays, so that it can be set up in another way.
      if (tasks === this.#fits && this.#history.shown) this.#returnToShown();
      else this.#showSheets(this.#setup?.book);
      this.#status.cancelled(again);
    });
  }

  #returnToShown(): void {
    this.#fits.abandon();
    this.#interrupted = undefined;
    this.#showSheets(this.#history.shown?.setup?.book);
    this.#showForm(this.#history.shown?.setup);
  }

  #open(file: File): void {
    const task = async (work: Work) => {
      await MixtureDensity.init();
      internal.checkTableSize(file.size);
      if (await isZip(file)) {
        const sheets = await worksheetsOf(file);
        await work.breathe();
        return this.#openSheet({ name: file.name, sheets, chosen: fullest(sheets) });
      }
      const isJson = /^\s*{/.test(await readText(file.slice(0, 200)));
      const text = isJson && (await readText(file));
      await work.breathe();
      if (!text) return this.#read(file.name, () => sheetOf(file));
      const isPredictor = text.includes('"mixture-density-predictor"');
      this.#add(
        isPredictor
          ? PredictorResult.load(file.name, text)
          : NetworkResult.load(file.name, text, this.#setup),
      );
      this.#status.say(format(words().loaded, { name: file.name }));
    };
    this.#start(this.#reads, words().reading, task, () => this.#open(file));
  }

  #openSheet(book: Book): void {
    const { name, sheets, chosen } = book;
    // If this sheet cannot be read, another can be chosen.
    if (sheets.length > 1) this.#showSheets(book);
    this.#read(sheets.length > 1 ? `${name} (${chosen.name})` : name, chosen.open, (setup) => ({
      ...setup,
      book,
    }));
  }

  #showSheets(book: Book | undefined): void {
    this.#book = book;
    if (!book || book.sheets.length < 2) return void this.#sheets.replaceChildren();
    const { name, sheets, chosen } = book;
    const options = sheets.map((sheet, k): [string, string] => [`${k}`, labelOf(sheet)]);
    const list = menu("sheet", options, `${sheets.indexOf(chosen)}`, (k) =>
      this.#openSheet({ ...book, chosen: sheets[Number(k)] ?? chosen }),
    );
    rebuild(this.#sheets, [labelled(format(words().sheetOf, { name }), list)]);
  }

  /** `adjust` turns the first guess at a setup into the one to fit. */
  #read(name: string, open: () => Sheet, adjust = (setup: Setup) => setup): void {
    const task = async (work: Work) => {
      await MixtureDensity.init();
      const sheet = open();
      const read = await inWorker(work, (channel) => channel.call("readSheet", sheet));
      this.#fit(adjust(firstSetup(name, sheet, read)));
    };
    const again = () => this.#read(name, open, adjust);
    this.#start(this.#reads, words().reading, task, again, (option, value) =>
      this.#read(name, () => settled(open(), option, value), adjust),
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
        this.#interrupted = undefined;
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
    const isOtherTable = this.#setup?.sheet.content !== setup.sheet.content;
    if (isOtherTable && this.#fits.isBusy) this.#interrupted = this.#setup;
    this.#start(
      this.#fits,
      words().fitting,
      task,
      () => this.#fit(setup),
      (_, value) => this.#fit({ ...setup, plan: { ...setup.plan, dates: dates(value) } }),
    );
    this.#failed = undefined;
    this.#showSheets(setup.book);
    this.#showForm(setup);
  }

  #draw(): void {
    this.#example.abort();
    this.#reads.abandon();
    this.#status.clear();
    this.#add(NetworkResult.sketch());
  }

  #add(result: Result): void {
    this.#fits.abandon();
    this.#history.keep(result);
    this.#showSheets(result.setup?.book);
    this.#showForm(result.setup);
  }

  #showForm(setup: Setup | undefined): void {
    this.#setup = setup;
    const { shown } = this.#history;
    const fitted = shown instanceof PredictorResult && shown.setup === setup ? shown : undefined;
    const form = (setup: Setup) =>
      setupForm(setup, fitted, {
        refit: (next) => {
          this.#reads.abandon();
          this.#fit(next);
        },
        markMissing: (code) => {
          const sheet = { ...setup.sheet, missing: [...setup.sheet.missing, code] };
          this.#read(
            setup.name,
            () => sheet,
            ({ table, sample }) => ({ ...setup, sheet, table, sample }),
          );
        },
      });
    rebuild(this.#form, setup ? form(setup) : []);
    this.#showOutlets();
  }

  #showOutlets(): void {
    const text = words();
    const { shown } = this.#history;
    // The fit on show is then not of the table in the form, and must not pass for it.
    const isStale = this.#failed !== undefined && this.#failed === this.#setup;
    this.#history.element.classList.toggle("stale", isStale);
    if (isStale) {
      const interrupted = this.#interrupted;
      const back = (title: string, go: () => void) => button(format(text.backTo, { title }), go);
      const ways = [
        ...(interrupted ? [back(interrupted.name, () => this.#fit(interrupted))] : []),
        ...(shown ? [back(shown.title(), () => this.#returnToShown())] : []),
      ];
      rebuild(this.#outlets, ways);
      return;
    }
    const outlet = (name: Outlet) => {
      const control = button(text.outlets[name], () =>
        this.#takeAway((result, work) => result.outlets[name]?.(work)),
      );
      return Object.assign(control, { id: `outlet-${name}` });
    };
    const predictFor = fileButton(text.predictFile, (file) => this.#predictForFile(file));
    rebuild(
      this.#outlets,
      shown ? [...predictFor, ...(Object.keys(shown.outlets) as Outlet[]).map(outlet)] : [],
    );
  }

  #predictForFile(file: File): void {
    this.#takeAway(async () => {
      internal.checkTableSize(file.size);
      if (!(await isZip(file))) return void this.#predictFor(() => sheetOf(file));
      const sheets = await worksheetsOf(file);
      if (sheets.filter(({ isHidden }) => !isHidden).length < 2)
        return void this.#predictFor(fullest(sheets).open);
      const choices = sheets.map((sheet) => button(labelOf(sheet), () => this.#predictFor(sheet.open)));
      this.#status.say(format(words().whichSheet, { name: file.name }), ...choices);
    });
  }

  #predictFor(open: () => Sheet): void {
    this.#takeAway(
      (result, work) => result.predictFor(open(), work),
      (option, value) => this.#predictFor(() => settled(open(), option, value)),
    );
  }

  /** Waits for a fit that is under way, so that what is taken away belongs to the table in the form. */
  #takeAway(use: (result: Result, work: Work) => Promise<void> | undefined, retry?: Retry): void {
    const task = async (work: Work) => {
      const hasEndedWell = (await this.#reads.ending(work.signal)) && (await this.#fits.ending(work.signal));
      if (!hasEndedWell || !this.#history.shown) return;
      work.report(0, words().working);
      await use(this.#history.shown, work);
    };
    this.#status.clear();
    const fail = (error: unknown) =>
      isCancellation(error)
        ? this.#status.cancelled(() => this.#takeAway(use, retry))
        : this.#status.fail(error, retry);
    this.#lastExport = this.#lastExport.then(() => this.#exports.run(words().waiting, task, fail));
  }
}
