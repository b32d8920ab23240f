// One network, which trains in a figure: on a table's numbers, on a drawing, or from a model file.

import { lineOf } from "../../common/csv.js";
import { download, h } from "../../common/dom.js";
import { format } from "../../common/format.js";
import { type Attributes, optionAttributes, setAttributes } from "../../element/settings/attributes.js";
import type { Data, Model } from "../../index.js";
import type { Sheet } from "../../training/files.js";
import { Notation } from "../parts/notation.js";
import type { Result } from "../parts/result.js";
import { numericNames, type Setup } from "../parts/setup.js";
import { refusal } from "../parts/status.js";
import type { Work } from "../parts/task.js";
import { saveExport } from "../parts/worker.js";
import { words } from "../words.js";
import { chooseOptions, follow } from "./fitting.js";

const SUMMARIES = ["mean", "sd", "mode", "q05", "q25", "q50", "q75", "q95"];
const FOR_TABLES: Attributes = { panels: "slices calibration", pace: "instant", controls: "full" };

const dataOf = ({ table, choice }: Setup): Data =>
  new MixtureDensity.Table(undefined, undefined, table).select(choice);

export class NetworkResult implements Result {
  #figure = h("mixture-density");
  readonly element = h("div", { class: "result" }, this.#figure);
  readonly setup: Setup | undefined;
  readonly title: () => string;
  outlets: Result["outlets"] = {
    predictions: (work) => this.predictFor(this.setup?.sheet ?? this.#inputs(), work),
    samples: (work) => this.#export("samples", this.#inputs(), this.#model().tNames, work),
    save: async () => void download("model.json", new Blob([JSON.stringify(this.#model())])),
  };

  private constructor(title: () => string, attributes: Attributes, setup?: Setup) {
    this.title = title;
    this.setup = setup;
    setAttributes(this.#figure, attributes);
  }

  static sketch(): NetworkResult {
    return new NetworkResult(() => words().drawing, { figure: "sketch", controls: "full" });
  }

  /** It is shown with the table at hand, if that has its columns. */
  static load(name: string, text: string, present: Setup | undefined): NetworkResult {
    const model = MixtureDensity.Model.fromJSON(text);
    const choice = { x: model.xNames, t: model.tNames };
    const suits =
      present && [...choice.x, ...choice.t].every((name) => numericNames(present.table).includes(name));
    const setup: Setup | undefined = suits ? { ...present, choice, method: "network" } : undefined;
    const result = new NetworkResult(
      () => name,
      { ...FOR_TABLES, ...optionAttributes(model.options) },
      setup,
    );
    // Without rows there is nothing to predict for, or to draw samples at.
    if (!setup) result.outlets = { save: result.outlets.save };
    Object.assign(result.#figure, { data: setup ? dataOf(setup) : null, model });
    return result;
  }

  static async fit(setup: Setup, work: Work, show: (result: Result) => void): Promise<NetworkResult> {
    const { table, choice, name } = setup;
    if (choice.x.length === 0 || choice.t.length === 0)
      throw refusal(numericNames(table).length < 2 ? words().oneColumn : words().needColumns);
    await work.breathe();
    const data = dataOf(setup);
    await work.breathe();
    // Given these options, the figure repeats the fit with its history, beside a single Gaussian's.
    const options = optionAttributes(await chooseOptions(data, work));
    const title = () => format(words().networkTitle, { name, ...choice });
    const result = new NetworkResult(title, { ...FOR_TABLES, ...options }, setup);
    result.#figure.data = data;
    show(result);
    // It may be below the edge of the window, where it would otherwise wait to be seen.
    result.#figure.play();
    await follow(result.#figure, work);
    return result;
  }

  predictFor(sheet: Sheet, work: Work): Promise<undefined> {
    const columns = this.#model().tNames.flatMap((name) => SUMMARIES.map((kind) => `${name} ${kind}`));
    return this.#export("network", { ...sheet, missing: this.setup?.sheet.missing ?? [] }, columns, work);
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

  /** The figure's inputs, as a file in the notation of its table. */
  #inputs(): Sheet {
    const notation = new Notation(Boolean(this.setup?.table.hasDecimalCommas));
    const [delimiter, decimal] = notation.hasCommas ? ([";", ","] as const) : ([",", "."] as const);
    const rows = Array.from(
      this.#rows().x as ArrayLike<number | number[]>,
      (x) =>
        `${[x]
          .flat()
          .map((value) => notation.write(`${value}`))
          .join(delimiter)}\n`,
    );
    return {
      content: new Blob([lineOf(this.#model().xNames, delimiter), rows.join("")]),
      layout: { delimiter, decimal, header: true },
      missing: [],
    };
  }

  #export(kind: "network" | "samples", sheet: Sheet, columns: string[], work: Work): Promise<undefined> {
    const model = this.#model();
    const { note, notes, noNumber } = words();
    const wording = { columns: [...columns, note], notes: { ...notes, "unreadable-cell": noNumber } };
    return saveExport(sheet, { kind, file: JSON.stringify(model), inputs: model.xNames, ...wording }, work);
  }
}
