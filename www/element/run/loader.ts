// Chooses an element's source of data, and loads it again only when what it depends on has changed.

import { noticeOf } from "../../engine/errors.js";
import { type Packed, toPoints } from "../../engine/packed.js";
import type { Data } from "../../engine/types.js";
import { isFittedTo } from "../../engine/wasm.js";
import { Model } from "../../library/model.js";
import { figureOf } from "../figures/index.js";
import { DATA } from "../settings/attributes.js";
import type { Settings } from "../settings/settings.js";
import { type Finished, ofGiven, ofModel } from "./finished.js";
import { fromFunction, fromJson, type Given, type Predict } from "./given.js";
import { SetModel } from "./set-model.js";
import {
  fetchTable,
  fromData,
  fromExample,
  fromFormula,
  fromHandwriting,
  fromModel,
  fromSketch,
  fromTable,
  type Source,
  swapped,
} from "./source.js";

interface Fetched {
  text: Promise<string>;
  controller: AbortController;
  awaited?: string;
}

/** The kinds of data that follow from the settings alone. */
const MAKERS = {
  example: fromExample,
  formula: fromFormula,
  sketch: fromSketch,
  handwriting: fromHandwriting,
};

const turned = (source: Source, settings: Settings) => (settings.swapped ? swapped(source) : source);

const columnsOf = ({ xNames, tNames }: Source | Model) =>
  [xNames, tNames].map((names) => JSON.stringify(names).slice(1, -1)).join(" → ");

/** All that the points of an example or a formula depend on, and the model that they are shown with. */
const reasonsOf = (settings: Settings, model: Model | undefined): unknown[] => [
  settings.origin.kind,
  settings.origin.kind === "formula" && figureOf(settings).formulaPoints,
  model,
  ...DATA.map((name) => settings.text[name]),
];

const areSame = (a: unknown[], b: unknown[]) => a.every((each, i) => each === b[i]);

export class Loader {
  /** What a program has set the element's properties to. */
  data: Data | undefined;
  readonly model: SetModel;
  #predict: { own: Predict; given: Given } | undefined;
  #json: { text: string; given: Given } | undefined;
  #last: { reasons: unknown[]; source: Source } | undefined;
  /** The last comparison of a model with an example or a formula, and their points if it was `fitted` to those. */
  #compared: { reasons: unknown[]; fitted?: Source } | undefined;
  #fetched: Fetched | undefined;

  constructor(readonly host: HTMLElement) {
    this.model = new SetModel(host);
  }

  get hasOwnData(): boolean {
    return Boolean(this.data || this.host.hasAttribute("src") || this.#inline());
  }

  /** Whether a model that was set takes the place of these settings' example or formula. It does unless it was fitted to their points. */
  isReplacedByModel(settings: Settings): boolean {
    const model = this.model.value;
    const { kind } = settings.origin;
    if (!model || (kind !== "example" && kind !== "formula")) return false;
    const reasons = reasonsOf(settings, model);
    if (!this.#compared || !areSame(this.#compared.reasons, reasons)) {
      const source = turned(MAKERS[kind](settings), settings);
      const hasItsColumns = columnsOf(source) === columnsOf(model);
      const isFitted =
        hasItsColumns && isFittedTo(Model.kept(model).network, toPoints(source.data as Packed));
      this.#compared = { reasons, fitted: isFitted ? source : undefined };
    }
    return !this.#compared.fitted;
  }

  get predict(): Predict | undefined {
    return this.#predict?.own;
  }

  /** Even the same function counts as new, since its model may have learnt in between. */
  set predict(own: Predict | undefined) {
    this.#predict = own && { own, given: fromFunction(own) };
  }

  /** The model to show in place of a run, if there is one. A notebook puts its predictions in a child. */
  get finished(): Finished | undefined {
    const text = this.host.querySelector(":scope > script[data-predictions]")?.textContent;
    if (text !== this.#json?.text) this.#json = text ? { text, given: fromJson(text) } : undefined;
    const { given } = this.#predict ?? this.#json ?? {};
    return given ? ofGiven(given) : this.model.value && ofModel(this.model.value);
  }

  /** The address of a table that has not arrived yet. */
  get awaited(): string | undefined {
    return this.#fetched?.awaited;
  }

  async load(settings: Settings): Promise<Source> {
    const { data } = this;
    const model = this.model.value;
    const { text, origin } = settings;
    const inline = this.#inline()?.textContent ?? undefined;
    const reasons = [...reasonsOf(settings, model), data, inline];
    if (this.#last && areSame(this.#last.reasons, reasons)) return this.#last.source;

    const compared = this.#compared;
    if (compared?.fitted && areSame(compared.reasons, reasonsOf(settings, model))) {
      this.#last = { reasons, source: compared.fitted };
      return compared.fitted;
    }

    let source: Source | undefined;
    if (origin.kind !== "own") source = MAKERS[origin.kind](settings);
    else if (data) source = fromData(data, settings);
    else if (text.src !== undefined) source = fromTable(await this.#fetch(text.src), settings);
    else if (inline !== undefined) source = fromTable(inline, settings);
    source = source ? turned(source, settings) : fromModel(model as Model);
    // A model is only shown on data that has its columns.
    if (model && columnsOf(source) !== columnsOf(model)) {
      const notice = noticeOf({ code: "other-columns", model: columnsOf(model), data: columnsOf(source) });
      source = { ...fromModel(model), notices: [notice] };
    }
    this.#last = { reasons, source };
    return source;
  }

  forget(): void {
    this.#last = this.#compared = undefined;
    this.forgetTable();
  }

  /** Drops what was fetched, or stops fetching it. */
  forgetTable(): void {
    this.#fetched?.controller.abort();
    this.#fetched = undefined;
  }

  /** Its type may have parameters, as in `text/csv; charset=utf-8`. */
  #inline(): Element | null {
    return this.host.querySelector(':scope > script:is([type*="csv" i], [type*="tab-separated" i])');
  }

  #fetch(src: string): Promise<string> {
    if (this.#fetched) return this.#fetched.text;
    const controller = new AbortController();
    const text = fetchTable(src, controller.signal).finally(() => (fetched.awaited = undefined));
    const fetched: Fetched = { text, controller, awaited: src };
    this.#fetched = fetched;
    return text;
  }
}
