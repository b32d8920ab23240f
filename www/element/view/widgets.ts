// Small controls. Each is built once, and then keeps itself in step with the element's state.

import { h, setText, svg } from "../../common/dom.js";
import { position } from "../../common/format.js";
import { LARGEST } from "../../engine/limits.js";
import type { Status } from "../../engine/types.js";
import type { Landmarks, Progress, ResolvedOptions, View } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import type { Source } from "../run/source.js";
import type { Attributes } from "../settings/attributes.js";
import type { Settings } from "../settings/settings.js";

/** Numbers that changed more often than this, in milliseconds, could not be read. */
export const READABLE = 100;

/** What the controls show. */
export interface State {
  settings: Settings;
  status: Status;
  progress?: Progress;
  options?: ResolvedOptions;
  /** Whether the model is trained here, so that it can be played, and trained again from a link. */
  hasRun: boolean;
  /** Whether a change to a training option starts a run. */
  canTrain: boolean;
  source?: Source;
  view?: View;
  landmarks: Landmarks[];
  /** The numbers behind the last drawing, and whether the figure is in motion. */
  facts?: unknown;
  isMoving: boolean;
  notes(): string[];
  look: { theme: string; lang: string };
}

/** What they can do. */
export interface Commands {
  play(): void;
  pause(): void;
  step(): void;
  reset(): void;
  seek(step: number): void;
  /** Sets attributes, and removes those that are undefined. */
  set(attributes: Attributes): void;
  /** The same, and the new run plays from its start. */
  retrain(attributes: Attributes): void;
  /** The same, and if they call for a new fit, the finished one follows at once. */
  refit(attributes: Attributes): void;
  /** Shows the state again, as after a panel has been opened. */
  refresh(): void;
  move(isOn: boolean): void;
  toggleFullScreen(): void;
  toSvg(options?: { paper: boolean }): string;
  toPng(): Promise<Blob | null>;
  toPyTorch(): Promise<Blob>;
  saveGif(): void;
}

const ICONS = {
  play: "M7 4.5v15l12.5-7.5z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  step: "M5 5v14l10-7zm11 0h3v14h-3z",
  fullScreen: "M4 4h6v2H6v4H4zm10 0h6v6h-2V6h-4zM4 14h2v4h4v2H4zm14 0h2v6h-6v-2h4z",
  save: "M11 4h2v8.2l3.3-3.3 1.4 1.4L12 16l-5.7-5.7 1.4-1.4 3.3 3.3zM5 18h14v2H5z",
  reset: "M12 5V2L7 6l5 4V7a6 6 0 1 1-6 6H4a8 8 0 1 0 8-8z",
};

export function icon(name: keyof typeof ICONS): Element {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

export class Widgets {
  state!: State;
  #updates: ((state: State) => void)[] = [];

  constructor(
    readonly locale: Locale,
    readonly commands: Commands,
  ) {}

  update(state: State): void {
    this.state = state;
    for (const update of this.#updates) update(state);
  }

  /** Gives `node` back, and calls `update` with each new state. */
  live<T>(node: T, update: (state: State, node: T) => void): T {
    this.#updates.push((state) => update(state, node));
    return node;
  }

  button(label: string, onclick: () => void): HTMLButtonElement {
    return h("button", { type: "button", onclick }, label);
  }

  select(
    label: string,
    choices: [string, string][],
    read: (state: State) => unknown,
    write: (value: string) => void,
  ): HTMLElement {
    const options = choices.map(([value, text]) => h("option", { value }, text));
    const select: HTMLSelectElement = h(
      "select",
      { "aria-label": label, onchange: () => write(select.value) },
      ...options,
    );
    this.live(select, (state) => {
      const value = String(read(state) ?? select.value);
      // An author may have set a value that is not on offer.
      if (![...select.options].some((option) => option.value === value))
        select.append(h("option", { value }, value));
      if (select.value !== value) select.value = value;
    });
    return h("label", { class: "field" }, h("span", {}, label), select);
  }

  /** A slider over some round values, in rising order. It stands at the one nearest to the present value. */
  slider(
    label: string,
    values: number[],
    read: (state: State) => number | undefined,
    write: (value: number) => void,
  ): HTMLElement {
    let isDragged = false;
    const oninput = () => write(values[input.valueAsNumber] as number);
    const [onpointerdown, onpointerup] = [true, false].map((is) => () => {
      isDragged = is;
    });
    const range = { type: "range", min: "0", max: `${values.length - 1}`, "aria-label": label };
    const input: HTMLInputElement = h("input", {
      ...range,
      oninput,
      onpointerdown,
      onpointerup,
      onpointercancel: onpointerup,
    });
    const shown = h("span", { class: "value" });
    this.live(input, (state) => {
      const value = read(state);
      if (value === undefined || Number.isNaN(value)) return;
      const gaps = values.map((other) => Math.abs(other - value));
      if (!isDragged) input.value = `${gaps.indexOf(Math.min(...gaps))}`;
      const text = position(value, (values.at(-1) ?? 0) - (values[0] ?? 0));
      setText(shown, text);
      input.setAttribute("aria-valuetext", text);
    });
    return h("label", { class: "field slider" }, h("span", { title: label }, label), input, shown);
  }

  /** A box for a number. What is not yet one changes nothing, and gives way to the present value on leaving. */
  numberBox(
    label: string,
    read: (state: State) => number | undefined,
    write: (value: number) => void,
  ): HTMLElement {
    const show = (state: State) => (input.value = `${Number(read(state)?.toPrecision(5) ?? 0)}`);
    const input: HTMLInputElement = h("input", {
      type: "number",
      step: "any",
      oninput: () => Math.abs(input.valueAsNumber) < LARGEST && write(input.valueAsNumber),
      onblur: () => show(this.state),
    });
    this.live(input, (state) => input.matches(":focus") || show(state));
    return h("label", { class: "field typed" }, h("span", { title: label }, label), input);
  }

  checkbox(label: string, read: (state: State) => boolean, write: (isOn: boolean) => void): HTMLElement {
    const input: HTMLInputElement = h("input", { type: "checkbox", onchange: () => write(input.checked) });
    this.live(input, (state) => {
      input.checked = read(state);
    });
    return h("label", { class: "check" }, input, label);
  }
}
