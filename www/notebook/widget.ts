// Keeps a notebook's figures in step with their Python object. anywidget runs it, after the element's script.

import { h } from "../common/dom.js";
import { attributesOf, setAttributes, without } from "../element/settings/attributes.js";
import type { MixtureDensityElement } from "../index.js";

/** The traits of `Figure` in _figure.py. */
interface Traits {
  _name: string;
  /** Raised by each change in Python, so that the fit of older settings is not taken for the present one. */
  _order: { revision: number; attributes: Record<string, string> };
  _table: string;
  _answer: { revision: number; model: unknown };
}

interface Link {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

/** What Python last asked of each figure. */
const applied = new WeakMap<Element, Traits["_order"]>();

function apply(link: Link, figure: MixtureDensityElement): void {
  const [order, table] = [link.get("_order"), link.get("_table")];
  if (applied.get(figure) === order) return;
  const { "data-widget": _, ...before } = applied.get(figure)?.attributes ?? attributesOf(figure);
  applied.set(figure, order);
  setAttributes(figure, { ...without(Object.keys(before)), ...order.attributes });
  if (figure.textContent !== table)
    figure.replaceChildren(...(table ? [h("script", { type: "text/csv" }, table)] : []));
}

function report(link: Link, figure: MixtureDensityElement): void {
  if (figure.status !== "done") return;
  link.set("_answer", { revision: link.get("_order").revision, model: figure.model?.toJSON() ?? null });
  link.save_changes();
}

export default {
  /** A cell's output is plain HTML, which also runs with no kernel. This finds it, and needs no view. */
  initialize({ model: link }: { model: Link }): () => void {
    const selector = `mixture-density[data-widget="${link.get("_name")}"]`;
    const follow = (figure: MixtureDensityElement) => {
      apply(link, figure);
      // The element notices a new table a moment later. A change that needs no training leaves it done.
      setTimeout(() => applied.get(figure) === link.get("_order") && report(link, figure));
    };
    const followAll = () => document.querySelectorAll<MixtureDensityElement>(selector).forEach(follow);
    const onEvent = ({ target, type }: Event) => {
      const figure = target as MixtureDensityElement;
      if (figure.matches?.(selector) && (type === "done" || applied.get(figure) !== link.get("_order")))
        follow(figure);
    };
    const ending = new AbortController();
    for (const type of ["progress", "done", "error"])
      document.addEventListener(type, onEvent, { capture: true, signal: ending.signal });
    link.on("change:_order", followAll);
    followAll();
    return () => ending.abort();
  },

  /** marimo, and a box of other widgets, ask for a view. It may be in a shadow root, out of the document's sight. */
  render({ model: link, el }: { model: Link; el: HTMLElement }): () => void {
    const figure: MixtureDensityElement = h("mixture-density", { ondone: () => report(link, figure) });
    const follow = () => {
      apply(link, figure);
      setTimeout(report, 0, link, figure);
    };
    link.on("change:_order", follow);
    follow();
    el.style.width = "100%";
    el.append(figure);
    return () => link.off("change:_order", follow);
  },
};
