// The data lab: from a table to a fit to files. What is on show only changes once the next thing has worked.

import { download, h } from "../../dom.js";
import {
  type Attributes,
  attributesOf,
  OPTIONS,
  optionAttributes,
  PICTURE,
  setAttributes,
} from "../../element/settings/attributes.js";
import { asNotice } from "../../engine/errors.js";
import { format, numeral } from "../../format.js";
import type { Data, Model, Rows, Table, TableOptions } from "../../index.js";
import { readText } from "../../text.js";
import { internal } from "../internal.js";
import { explain, locale, onLanguage, words } from "../language.js";
import { predictions, samples } from "./exports.js";
import { chooseOptions, compareComponents, follow } from "./fitting.js";
import { button, catchDrops, fileButton, inlets } from "./inlets.js";
import PENGUINS from "./penguins.csv";
import { type Choice, type Import, preview } from "./preview.js";
import { Tasks, type Work } from "./task.js";

/** An error whose message is already in the page's language. */
const refusal = (message: string) => Object.assign(new Error(message), { code: "lab" });

const FOR_TABLES: Attributes = { panels: "slices calibration", pace: "instant", controls: "full" };
const PENGUIN_CHOICE: Choice = { x: ["bill length (mm)"], t: ["bill depth (mm)"] };

interface Shown {
  attributes: Attributes;
  data: Data | null;
  imported?: Import;
  model?: Model;
}

export class Lab {
  #tasks = new Tasks();
  #figure = h("mixture-density");
  #inlets = h("div", { class: "dropzone" });
  #message = h("div", { role: "status" });
  #preview = h("div", { class: "preview" });
  #outlets = h("div", { class: "row" });
  /** The table that the figure shows, and the one in the preview, which may be waiting for its fit. */
  #fitted: Import | undefined;
  #previewed: Import | undefined;
  #data: Data | null = null;
  #loaded: Model | undefined;

  constructor(root: HTMLElement) {
    root.append(this.#inlets, this.#preview, this.#tasks.element, this.#message, this.#outlets);
    catchDrops(this.#inlets, (file) => this.#open(file));
    onLanguage(() => this.#build());
    this.#build();
  }

  #build(): void {
    const text = words();
    const penguins = () => this.#open(new File([PENGUINS], "penguins.csv"), {}, PENGUIN_CHOICE);
    this.#inlets.replaceChildren(
      ...inlets({ open: (file) => this.#open(file), draw: () => this.#draw(), penguins }),
    );
    const needingModel = [
      button(text.chooseComponents, () => this.#chooseComponents()),
      button(text.predictions, () => this.#export("predictions.csv", predictions)),
      button(text.samples, () => this.#export("samples.csv", samples)),
      ...fileButton(text.predictFile, (file) => this.#predictFor(file)),
      button(text.saveModel, () =>
        this.#run("", async () => download("model.json", new Blob([JSON.stringify(this.#model())]))),
      ),
    ];
    const load = fileButton(text.loadModel, (file) =>
      this.#run(text.reading, async (work) => this.#loadModel(file, await this.#read(file, work))),
    );
    this.#outlets.replaceChildren(...(this.#figure.isConnected ? needingModel : []), ...load);
    this.#message.replaceChildren();
    this.#buildPreview();
  }

  #say(text: string, ...choices: Node[]): void {
    this.#message.replaceChildren(h("div", { class: "row problem" }, h("span", {}, text), ...choices));
  }

  /** `retry` reads the table again, with the option that settles an ambiguity. */
  #run(label: string, task: (work: Work) => Promise<void>, retry?: (options: TableOptions) => void): void {
    this.#message.replaceChildren();
    // Whatever table was waiting for its fit is dropped with its task.
    if (label !== words().fitting) this.#showPreview(this.#fitted);
    void this.#tasks.run(label, task, (error) => {
      this.#showPreview(this.#fitted);
      if (error instanceof DOMException && error.name === "AbortError") return this.#say(words().cancelled);
      const notice = asNotice(error);
      if (notice.code !== "ambiguous-table" || !retry) return this.#say(explain(notice));
      const meanings = (notice.meanings as string[]).map(locale().translate);
      const choices = (notice.choices as string[]).map((value, i) => {
        const options = { [notice.option as string]: notice.option === "header" ? value === "true" : value };
        return button(format(words().readAs, { meaning: meanings[i] }), () => retry(options));
      });
      this.#say(
        format(words().ambiguous, { ...notice, first: meanings[0], second: meanings[1] }),
        ...choices,
      );
    });
  }

  async #read(file: File, work: Work): Promise<string> {
    await MixtureDensity.init();
    internal.checkTableSize(file.size);
    const text = await readText(file);
    await work.breathe();
    return text;
  }

  #open(file: File, options: TableOptions = {}, example?: Choice): void {
    const task = async (work: Work) => {
      const text = await this.#read(file, work);
      if (/^\s*{/.test(text.slice(0, 100))) return this.#loadModel(file, text);
      const table = MixtureDensity.readTable(text, options);
      await work.breathe();
      await this.#fit(
        { name: file.name, table, choice: example ?? table.suggestion, hasCredit: Boolean(example) },
        work,
      );
    };
    this.#run(words().reading, task, (more) => this.#open(file, { ...options, ...more }));
  }

  async #fit(imported: Import, work: Work): Promise<void> {
    const { table, choice } = imported;
    this.#showPreview(imported);
    if (choice.x.length === 0 || choice.t.length === 0) {
      const numeric = table.columns.filter(({ kind }) => kind === "number");
      const still = this.#fitted
        ? format(words().stillShown, { name: this.#fitted.name, ...this.#fitted.choice })
        : "";
      return this.#say(`${numeric.length < 2 ? words().oneColumn : words().needColumns} ${still}`);
    }
    work.report(0, words().fitting);
    await work.breathe();
    const data = table.select(choice);
    await work.breathe();
    const options = await chooseOptions(data, work);
    const before = this.#shown;
    // Given those options, the figure repeats the fit with its history, beside a single Gaussian's.
    this.#show({ ...FOR_TABLES, ...optionAttributes(options) }, data, imported);
    await follow(this.#figure, work).catch((error) => {
      if (this.#fitted === imported) this.#restore(before);
      throw error;
    });
  }

  /** What is on show, so that it can be put back. */
  get #shown(): Shown | undefined {
    const figure = this.#figure;
    const attributes = attributesOf(figure);
    return figure.isConnected
      ? { attributes, data: this.#data, imported: this.#fitted, model: this.#loaded }
      : undefined;
  }

  #restore(shown: Shown | undefined): void {
    if (shown) {
      this.#show(shown.attributes, shown.data, shown.imported, shown.model);
      return;
    }
    this.#figure.remove();
    this.#fitted = undefined;
    this.#build();
  }

  #show(attributes: Attributes, data: Data | null, imported: Import | undefined, model?: Model): void {
    const cleared = Object.fromEntries(["figure", ...OPTIONS, ...PICTURE].map((name) => [name, undefined]));
    setAttributes(this.#figure, { ...cleared, ...attributes });
    this.#figure.data = data;
    this.#figure.model = model ?? null;
    [this.#fitted, this.#data, this.#loaded] = [imported, data, model];
    this.#showPreview(imported);
    if (!this.#figure.isConnected) {
      this.#outlets.before(this.#figure);
      this.#build();
    }
    // It may be below the edge of the window, where it would otherwise wait to be seen.
    this.#figure.play();
  }

  #showPreview(imported: Import | undefined): void {
    if (imported === this.#previewed) return;
    this.#previewed = imported;
    this.#buildPreview();
  }

  #buildPreview(): void {
    const imported = this.#previewed;
    const choose = (choice: Choice, focusId: string) => {
      const scroll = this.#preview.querySelector(".scroller")?.scrollLeft ?? 0;
      if (imported) this.#run(words().fitting, (work) => this.#fit({ ...imported, choice }, work));
      this.#preview.querySelector(".scroller")?.scrollTo(scroll, 0);
      document.getElementById(focusId)?.focus({ preventScroll: true });
    };
    this.#preview.replaceChildren(...(imported ? preview(imported, choose) : []));
  }

  #draw(): void {
    this.#tasks.abandon();
    this.#message.replaceChildren();
    this.#show({ figure: "sketch", controls: "full" }, null, undefined);
  }

  #loadModel(file: File, text: string): void {
    const model = MixtureDensity.Model.fromJSON(text);
    const [present, choice] = [this.#fitted, { x: model.xNames, t: model.tNames }];
    const has = (name: string) =>
      present?.table.columns.some((column) => column.name === name && column.kind === "number");
    const imported = present && [...choice.x, ...choice.t].every(has) ? { ...present, choice } : undefined;
    this.#show(
      { ...FOR_TABLES, ...optionAttributes(model.options) },
      imported?.table.select(choice) ?? null,
      imported,
      model,
    );
    this.#say(format(words().loaded, { name: file.name }));
  }

  #model(): Model {
    const { model, status } = this.#figure;
    if (!model || status !== "done") throw refusal(words().notReady);
    return model;
  }

  #rows(): Data {
    const { data } = this.#figure;
    if (!data) throw refusal(words().noRows);
    return data;
  }

  #chooseComponents(): void {
    this.#run(words().comparing, async (work) => {
      const { options } = this.#model();
      const { losses, count } = await compareComponents(this.#rows(), options, work);
      if (count !== options.components) {
        this.#figure.setAttribute("components", `${count}`);
        this.#figure.play();
      }
      this.#say(format(words().chosen, { losses: losses.map((loss) => numeral(loss)), count }));
    });
  }

  #export(name: string, write: (model: Model, x: Rows, work: Work) => Promise<Blob>): void {
    this.#run(words().predicting, async (work) =>
      download(name, await write(this.#model(), this.#rows().x, work)),
    );
  }

  #predictFor(file: File, options: TableOptions = {}): void {
    const task = async (work: Work) => {
      const model = this.#model();
      const table = MixtureDensity.readTable(await this.#read(file, work), options);
      download("predictions.csv", await predictions(model, inputsOf(table, model), work));
      const dropped = table.notices.filter(({ column }) => column === undefined);
      if (dropped.length > 0) this.#say(dropped.map(explain).join(" "));
    };
    this.#run(words().predicting, task, (more) => this.#predictFor(file, { ...options, ...more }));
  }
}

/** The model's inputs in every row of another table, found by name whatever its letter case. */
function inputsOf(table: Table, { xNames }: Model): number[][] {
  const numeric = table.columns.filter(({ kind }) => kind === "number").map(({ name }) => name);
  const columns = xNames.map((name) => {
    const found = numeric.includes(name)
      ? name
      : numeric.find((other) => other.toLowerCase() === name.toLowerCase());
    if (found === undefined) throw refusal(format(words().lacksColumn, { name }));
    return table.values(found);
  });
  return Array.from({ length: table.rowCount }, (_, n) => columns.map((values) => values[n] as number));
}
