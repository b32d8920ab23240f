// Chooses an element's source of data, and loads it again only when what it depends on has changed.

import type { Data } from "../../engine/types.js";
import type { Model } from "../../library/model.js";
import { DATA } from "../settings/attributes.js";
import type { Settings } from "../settings/settings.js";
import { type Finished, ofGiven, ofModel } from "./finished.js";
import { fromFunction, fromJson, type Given, type Predict } from "./given.js";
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

export class Loader {
  /** What a program has set the element's properties to. */
  data: Data | undefined;
  model: Model | undefined;
  #predict: { own: Predict; given: Given } | undefined;
  #json: { text: string; given: Given } | undefined;
  #last: { reasons: unknown[]; source: Source } | undefined;
  #fetched: Fetched | undefined;

  constructor(readonly host: HTMLElement) {}

  get hasOwnData(): boolean {
    return Boolean(this.data || this.model || this.host.hasAttribute("src") || this.#inline());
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
    return given ? ofGiven(given) : this.model && ofModel(this.model);
  }

  /** The address of a table that has not arrived yet. */
  get awaited(): string | undefined {
    return this.#fetched?.awaited;
  }

  async load(settings: Settings): Promise<Source> {
    const { data, model } = this;
    const { text, origin } = settings;
    const inline = this.#inline()?.textContent ?? undefined;
    const named = DATA.map((name) => text[name]);
    const reasons = [origin.kind, data, model, inline, ...named];
    if (this.#last?.reasons.every((reason, i) => reason === reasons[i])) return this.#last.source;

    let source: Source | undefined;
    if (origin.kind !== "own") source = MAKERS[origin.kind](settings);
    else if (data) source = fromData(data, settings);
    else if (text.src !== undefined) source = fromTable(await this.#fetch(text.src), settings);
    else if (inline !== undefined) source = fromTable(inline, settings);
    if (source && settings.swapped) source = swapped(source);
    // A model is only shown on data that has its columns.
    const columns = ({ xNames, tNames }: Source | Model) => JSON.stringify([xNames, tNames]);
    if (!source || (model && columns(source) !== columns(model))) source = fromModel(model as Model);
    this.#last = { reasons, source };
    return source;
  }

  forget(): void {
    this.#last = undefined;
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
