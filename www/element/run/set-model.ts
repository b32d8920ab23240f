// The model that a figure is given to show: through its property, or as a file in a child.

import { invalid, shown } from "../../engine/errors.js";
import { isReady } from "../../engine/load.js";
import * as phrase from "../../engine/phrase.js";
import { fileText } from "../../library/file.js";
import { Model } from "../../library/model.js";

export class SetModel {
  value: Model | undefined;
  /** The text of a model file that has not been read yet, since that needs the wasm. */
  #unread: string | undefined;
  #child: { node: Element | null; text?: string } = { node: null };

  constructor(readonly host: HTMLElement) {}

  /** Each entry of the package has its own class and its own wasm, so a model from another one comes in as its file. */
  set(model: unknown): void {
    const isFile = !(model instanceof Model) && Boolean(model);
    if (isFile && !("toJSON" in Object(model) || "format" in Object(model)))
      throw invalid("argument", "model", shown(model), phrase.a_model());
    const text = isFile ? fileText(model as object) : undefined;
    const value = text && isReady() ? Model.fromJSON(text) : model;
    // This overrules any child that has come before it.
    this.check();
    this.value = value instanceof Model ? value : undefined;
    this.#unread = this.value ? undefined : text;
  }

  /** The data or an option has changed. A child that came with that change still counts. */
  end(): void {
    this.value = this.#unread = undefined;
  }

  /** Takes in a child that has come, changed or gone, which counts as setting the model. Gives whether `read` is due. */
  check(): boolean {
    const node = this.host.querySelector(":scope > script[data-model]");
    const text = node?.textContent ?? undefined;
    if (node !== this.#child.node || text !== this.#child.text) {
      this.#child = { node, text };
      this.#unread = text;
      this.value = undefined;
    }
    return this.#unread !== undefined;
  }

  read(): void {
    if (this.#unread !== undefined) this.set(Model.fromJSON(this.#unread));
  }
}
