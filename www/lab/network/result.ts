// One network, which trains in a figure: on a table's numbers, on a drawing, or from a model file.

import { download, h } from "../../common/dom.js";
import { format, numeral } from "../../common/format.js";
import { readText } from "../../common/text.js";
import { type Attributes, optionAttributes, setAttributes } from "../../element/settings/attributes.js";
import type { Data, Model } from "../../index.js";
import type { Sheet } from "../../training/files.js";
import type { Result } from "../parts/result.js";
import { numericNames, type Setup } from "../parts/setup.js";
import { refusal } from "../parts/status.js";
import type { Work } from "../parts/task.js";
import { words } from "../words.js";
import { predictions, predictionsFor, samples } from "./exports.js";
import { chooseOptions, compareComponents, follow } from "./fitting.js";

const FOR_TABLES: Attributes = { panels: "slices calibration", pace: "instant", controls: "full" };

const dataOf = ({ table, choice }: Setup): Data =>
  new MixtureDensity.Table(undefined, undefined, table).select(choice);

export class NetworkResult implements Result {
  #figure = h("mixture-density");
  readonly element = h("div", { class: "result" }, this.#figure);
  readonly setup: Setup | undefined;
  readonly title: () => string;
  readonly outlets: Result["outlets"] = {
    predictions: (work) => this.#export("predictions.csv", predictions, work),
    samples: (work) => this.#export("samples.csv", samples, work),
    save: async () => void download("model.json", new Blob([JSON.stringify(this.#model())])),
    chooseComponents: (work) => this.#chooseComponents(work),
  };

  private constructor(title: () => string, attributes: Attributes, setup?: Setup) {
    [this.title, this.setup] = [title, setup];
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
    const title = () => format(words().networkTitle, { name, t: choice.t });
    const result = new NetworkResult(title, { ...FOR_TABLES, ...options }, setup);
    result.#figure.data = data;
    show(result);
    // It may be below the edge of the window, where it would otherwise wait to be seen.
    result.#figure.play();
    await follow(result.#figure, work);
    return result;
  }

  async predictFor({ file, layout }: Sheet, work: Work): Promise<undefined> {
    const reading = { layout, missing: this.setup?.sheet.missing ?? [] };
    download("predictions.csv", await predictionsFor(this.#model(), await readText(file), reading, work));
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

  async #export(name: string, write: typeof predictions, work: Work): Promise<undefined> {
    download(name, await write(this.#model(), this.#rows().x, work));
  }

  async #chooseComponents(work: Work): Promise<string> {
    work.report(0, words().comparing);
    const { options } = this.#model();
    const { losses, count } = await compareComponents(this.#rows(), options, work);
    if (count !== options.components) {
      this.#figure.setAttribute("components", `${count}`);
      this.#figure.play();
    }
    return format(words().chosen, { losses: losses.map((loss) => numeral(loss)), count });
  }
}
