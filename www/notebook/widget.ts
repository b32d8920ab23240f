// Keeps a notebook's figures in step with their Python object. anywidget runs it.

import { h } from "../common/dom.js";
import { attributesOf, setAttributes } from "../element/settings/attributes.js";
import type { MixtureDensityElement } from "../index.js";

/** The traits of `Figure` in _figure.py. */
interface Traits {
  _name: string;
  /** Raised by each change in Python, so that the fit of older settings is not taken for the present one. */
  _order: { revision: number; attributes: Record<string, string>; last?: string };
  /** The attributes of the child that holds each of the next three. */
  _children: Record<"_table" | "_predictions" | "_model", Record<string, string>>;
  _table: string;
  _predictions: string;
  _model: string;
  _answer: { revision: number; model: unknown };
  /** The element's script. It is empty until a view needs it, unless the notebook shows nothing but views. */
  _script: string;
  _needs_script: boolean;
}

interface WidgetModel {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

/** What Python last asked of each figure. */
const applied = new WeakMap<Element, Traits["_order"]>();

/** Jupyter drops the connection on a message of over 10 MiB. */
const LONGEST_MODEL = 9_000_000;

// anywidget's views call this, and the oldest browsers that the figure runs in lack it.
AbortSignal.any ??= (signals) => {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort(signal.reason);
    signal.addEventListener("abort", () => any.abort(signal.reason), { signal: any.signal });
  }
  return any.signal;
};

/** Makes the child that holds this text, unless it is there already and may stay. */
function hold(figure: Element, attributes: Record<string, string>, text: string, isRenewed: boolean): void {
  const selectors = Object.entries(attributes).map(([name, value]) => `[${name}="${value}"]`);
  const old = figure.querySelector(`:scope > script${selectors.join("")}`);
  if ((old?.textContent ?? "") === text && !isRenewed) return;
  old?.remove();
  if (text) figure.append(h("script", attributes, text));
}

/** A view brings no script of its own, as a cell's HTML does. */
async function defineElement(link: WidgetModel): Promise<void> {
  if (customElements.get("mixture-density")) return;
  if (!link.get("_script")) {
    link.set("_needs_script", true);
    link.save_changes();
    await new Promise<void>((resolve) => link.on("change:_script", resolve));
  }
  const address = URL.createObjectURL(new Blob([link.get("_script")], { type: "text/javascript" }));
  await import(address);
  URL.revokeObjectURL(address);
}

/** Only what Python has changed is set, so the reader's other choices stay. */
function apply(link: WidgetModel, figure: MixtureDensityElement): void {
  const order = link.get("_order");
  if (applied.get(figure) === order) return;
  const { "data-widget": _, ...before } = applied.get(figure)?.attributes ?? attributesOf(figure);
  applied.set(figure, order);
  const names = Object.keys({ ...before, ...order.attributes });
  const changed = [
    ...names.filter((name) => before[name] !== order.attributes[name]),
    ...(order.last ? [order.last] : []),
  ];
  setAttributes(figure, Object.fromEntries(changed.map((name) => [name, order.attributes[name]])));
  // The reader may have trained another model since the same one was last set.
  for (const trait of ["_table", "_predictions", "_model"] as const)
    hold(figure, link.get("_children")[trait], link.get(trait), trait === "_model" && order.last === "model");
}

/** Python's `model` is the finished one on the screen, or None. */
function report(link: WidgetModel, figure: MixtureDensityElement): void {
  const file = figure.status === "done" ? (figure.model?.toJSON() ?? null) : null;
  const isTooLong = JSON.stringify(file).length > LONGEST_MODEL;
  const model = isTooLong ? null : file;
  figure.parentNode?.querySelector(":scope > [role=alert]")?.remove();
  if (isTooLong)
    figure.after(
      h(
        "p",
        { role: "alert" },
        "This model is too large to send to Python, so model stays None. Use fewer units.",
      ),
    );
  if (model === null && !link.get("_answer").model) return;
  link.set("_answer", { revision: link.get("_order").revision, model });
  link.save_changes();
}

export default {
  /** A cell's output is plain HTML, which also runs with no kernel. This finds it, and needs no view. */
  initialize({ model: link }: { model: WidgetModel }): () => void {
    const selector = `mixture-density[data-widget="${link.get("_name")}"]`;
    const follow = (figure: MixtureDensityElement) => {
      apply(link, figure);
      // The element notices a new table a moment later. A change that needs no training leaves it done.
      setTimeout(() => applied.get(figure) === link.get("_order") && report(link, figure));
    };
    const followAll = () => document.querySelectorAll<MixtureDensityElement>(selector).forEach(follow);
    const onEvent = ({ target, type }: Event) => {
      const figure = target as MixtureDensityElement;
      if (!figure.matches?.(selector)) return;
      if (type !== "progress" || applied.get(figure) !== link.get("_order")) follow(figure);
      else if (figure.status !== "done") report(link, figure);
    };
    const ending = new AbortController();
    for (const type of ["progress", "done", "error", "change"])
      document.addEventListener(type, onEvent, { capture: true, signal: ending.signal });
    link.on("change:_order", followAll);
    followAll();
    return () => ending.abort();
  },

  /** marimo, and a box of other widgets, ask for a view. It may be in a shadow root, out of the document's sight. */
  render({ model: link, el }: { model: WidgetModel; el: HTMLElement }): () => void {
    const tell = () => report(link, figure);
    const figure: MixtureDensityElement = h("mixture-density", {
      ondone: tell,
      onchange: tell,
      onprogress: tell,
    });
    const follow = () => {
      apply(link, figure);
      setTimeout(report, 0, link, figure);
    };
    link.on("change:_order", follow);
    follow();
    el.style.width = "100%";
    el.append(figure);
    void defineElement(link);
    return () => link.off("change:_order", follow);
  },
};
