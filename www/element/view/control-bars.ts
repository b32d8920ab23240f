// The three sets of controls around a figure. Each is built again only when what it depends on has changed.

import { h } from "../../common/dom.js";
import type { Locale } from "../../locales/index.js";
import { figureOf } from "../figures/index.js";
import { bar, columns } from "./controls.js";
import { NARROW } from "./layout.js";
import { morePanel } from "./more.js";
import { type Commands, type State, Widgets } from "./widgets.js";

export class ControlBars {
  readonly bar = h("div", { class: "bar" });
  readonly more = h("div", { class: "more", hidden: true, onscroll: () => this.#markEnd() });
  readonly columns = h("div", { class: "columns" });
  /** Each set, with what it was built for. */
  #built = new Map<HTMLElement, { key: string; ui: Widgets }>();

  constructor(readonly commands: Commands) {}

  show(state: State, locale: Locale): void {
    const { settings, source, landmarks, hasRun, canTrain, view } = state;
    const { figure, origin, text } = settings;
    const rebuild = (box: HTMLElement, reasons: unknown[], build: (ui: Widgets) => Node[]) => {
      const key = JSON.stringify([locale.tag, figure, text.controls, reasons]);
      let built = this.#built.get(box);
      if (built?.key !== key) {
        built = { key, ui: new Widgets(locale, this.commands) };
        this.#built.set(box, built);
        box.replaceChildren(...build(built.ui));
      }
      built.ui.update(state);
    };
    const more = text.controls === "none" ? undefined : this.more;
    const slider = figureOf(settings).slider?.(locale, settings)?.attribute;
    const kind = [origin.kind, hasRun, canTrain];
    rebuild(this.bar, [kind, text.loss === "squared-error", slider], (ui) => bar(ui, state, more));
    rebuild(this.more, [kind, text["link-base"], more?.hidden], (ui) =>
      more?.hidden === false ? morePanel(ui, state) : [],
    );
    if (more?.hidden === false && view && view.width < NARROW) this.#markEnd();
    this.columns.classList.toggle("boxes", Boolean(figureOf(settings).isAtObservation));
    const hasColumns = source && text.controls !== "none" && !figureOf(settings).omits?.includes("columns");
    rebuild(this.columns, [source?.xNames, source?.tNames, landmarks], (ui) =>
      hasColumns ? columns(ui, source, landmarks, figureOf(settings)) : [],
    );
  }

  /** A button may act on the numbers of a drawing that came after the last state. */
  setFacts(facts: unknown): void {
    for (const { ui } of this.#built.values()) ui.state.facts = facts;
  }

  /** On a phone More scrolls, and shows an arrow for as long as there is more of it. */
  #markEnd(): void {
    const { scrollTop, clientHeight, scrollHeight, classList } = this.more;
    classList.toggle("at-end", scrollTop + clientHeight > scrollHeight - 4);
  }
}
