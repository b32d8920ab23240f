// The fits that the lab has made. One is on show, and the others can be brought back.

import { h } from "../../common/dom.js";
import type { Sheet } from "../../training/files.js";
import { words } from "../words.js";
import { choicesIn, type Setup } from "./setup.js";
import type { Work } from "./task.js";

/** Each is a button, and has its label in the locales. */
export type Outlet = "predictions" | "samples" | "save";

export interface Result {
  readonly element: HTMLElement;
  /** A drawing and a loaded file may have none. */
  readonly setup?: Setup;
  readonly outlets: Partial<Record<Outlet, (work: Work) => Promise<void>>>;
  title(): string;
  predictFor(sheet: Sheet, work: Work): Promise<undefined>;
  /** Writes its words again, in the present language. */
  build?(): void;
  dispose?(): void;
}

/** Each holds its table, which may be large. */
const MOST_KEPT = 12;

export class ResultHistory {
  #list = h("select", { id: "fits", onchange: () => this.#pick() });
  #label = h("label", { for: "fits" });
  #chooser = h("div", { class: "row", hidden: true }, this.#label, this.#list);
  #kept: Result[] = [];
  /** The finished one that is on show, unless `#pending` covers it. */
  #chosen: Result | undefined;
  #pending: Result | undefined;
  #onChange: () => void;
  #onPick: () => void;
  readonly element = h("div", { class: "history" }, this.#chooser);

  constructor(onChange: () => void, onPick: () => void) {
    this.#onChange = onChange;
    this.#onPick = onPick;
  }

  get shown(): Result | undefined {
    return this.#pending ?? this.#chosen;
  }

  /** Whether any is of the user's own data. */
  get hasOwnWork(): boolean {
    return this.#kept.some(({ setup }) => !setup?.example);
  }

  /** Shows one that is not finished. It is then either kept or dropped. */
  preview(result: Result): void {
    if (result === this.#pending) return;
    this.drop(this.#pending);
    this.#pending = result;
    this.element.append(result.element);
    this.#refresh();
  }

  keep(result: Result): void {
    this.preview(result);
    this.#kept.unshift(result);
    this.#chosen = result;
    this.#pending = undefined;
    this.#kept.splice(MOST_KEPT).forEach(discard);
    this.#refresh();
  }

  /** Drops a result if it is the unfinished one. */
  drop(result: Result | undefined): void {
    if (!result || result !== this.#pending) return;
    this.#pending = undefined;
    discard(result);
    this.#refresh();
  }

  build(): void {
    for (const result of [...this.#kept, this.#pending]) result?.build?.();
    this.#refresh();
  }

  #pick(): void {
    this.#chosen = this.#kept[this.#list.selectedIndex];
    this.drop(this.#pending);
    this.#refresh();
    this.#onPick();
  }

  #refresh(): void {
    const count = this.#kept.length;
    const option = (result: Result, i: number) =>
      h("option", { selected: result === this.#chosen }, `${count - i}. ${fullTitle(result)}`);
    this.#label.textContent = words().fits;
    this.#list.replaceChildren(...this.#kept.map(option));
    this.#chooser.hidden = count < 2;
    for (const result of this.#kept) result.element.hidden = result !== this.shown;
    this.#onChange();
  }
}

/** With what the user has chosen, so that no two different fits of a table have the same. */
function fullTitle(result: Result): string {
  const choices = result.setup ? choicesIn(result.setup) : [];
  return choices.length > 0 ? `${result.title()} (${choices.join("; ")})` : result.title();
}

function discard(result: Result): void {
  result.element.remove();
  result.dispose?.();
}
