// The bar above a figure, and the controls that only some figures have.

import { h, setText } from "../../common/dom.js";
import { format, significant } from "../../common/format.js";
import { freshSeed, type Landmarks } from "../../engine/wasm.js";
import type { AnyFigure } from "../figures/figure.js";
import { figureOf } from "../figures/index.js";
import { sigmaAt } from "../run/annealing.js";
import type { Source } from "../run/source.js";
import type { Settings } from "../settings/settings.js";
import { kebabCase } from "../settings/values.js";
import { icon, READABLE, type State, type Widgets } from "./widgets.js";

/** The timeline is as fine at the start as the pace is slow there. */
const TIMELINE = { notches: 200, power: 3 };

function iconButton(
  { locale }: Widgets,
  name: Parameters<typeof icon>[0],
  onclick: () => void,
): HTMLButtonElement {
  const labels = { "aria-label": locale[name], title: locale[name] };
  return h("button", { type: "button", class: `icon ${kebabCase(name)}`, ...labels, onclick }, icon(name));
}

function playback(ui: Widgets, isAnnealed: boolean): Node {
  const { locale, commands } = ui;
  const toggle = iconButton(ui, "play", () =>
    ui.state.status === "training" ? commands.pause() : commands.play(),
  );
  ui.live(toggle, ({ status }) => {
    const name = status === "training" ? "pause" : "play";
    if (toggle.title === locale[name]) return;
    toggle.title = toggle.ariaLabel = locale[name];
    toggle.replaceChildren(icon(name));
  });

  const { notches } = TIMELINE;
  const power = isAnnealed ? 1 : TIMELINE.power;
  const stepAt = (notch: number) => {
    const total = ui.state.progress?.totalSteps ?? 0;
    // The straight part makes each notch at least one step.
    const straight = Math.min(total, notches);
    return Math.round(straight * (notch / notches) + (total - straight) * (notch / notches) ** power);
  };
  let asked = -1;
  const oninput = () => {
    asked = stepAt(timeline.valueAsNumber);
    commands.seek(asked);
  };
  const timeline = h("input", {
    type: "range",
    class: "timeline",
    max: `${notches}`,
    "aria-label": locale.timeline,
    oninput,
  });
  const counter = h("span", { class: "counter" });
  let shownAt = 0;
  ui.live(timeline, ({ progress, status, source }) => {
    // Each change has the whole page laid out and painted again.
    if (status === "training" && performance.now() < shownAt + READABLE) return;
    shownAt = performance.now();
    const step = progress?.step ?? 0;
    if (status !== "paused" || step === asked) asked = -1;
    let notch = 0;
    while (notch < notches && stepAt(notch) < step) notch++;
    if (asked < 0 && stepAt(timeline.valueAsNumber) !== step) timeline.value = `${notch}`;
    if (!progress) timeline.value = "0";
    else if (asked < 0 && step === progress.totalSteps) timeline.value = `${notches}`;
    const sigma = isAnnealed && source?.data && progress && sigmaAt(source.data, progress);
    setText(counter, sigma ? `σ = ${significant(sigma)}` : format(locale.stepCount, { step }));
    timeline.setAttribute("aria-valuetext", counter.textContent ?? "");
  });
  const step = iconButton(ui, "step", () => commands.step());
  const reset = iconButton(ui, "reset", () => commands.reset());
  return h("div", { class: "playback" }, toggle, step, reset, timeline, counter);
}

/** The numbers of components that a reader can choose from. */
export const COMPONENT_COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16];

function basics(ui: Widgets, settings: Settings): Node[] {
  const { locale, commands } = ui;
  const counts = COMPONENT_COUNTS.map((count): [string, string] => [`${count}`, `${count}`]);
  const { searches } = settings.origin;
  const components = () => {
    const field = ui.select(
      locale.components,
      searches ? [["", locale.automatic], ...counts] : counts,
      ({ settings, options }) => settings.text.components ?? (searches ? "" : (options?.components ?? 3)),
      (components) => commands.retrain({ components: components || undefined }),
    );
    return ui.live(field, ({ settings, options }) => {
      const found = settings.text.components === undefined && options ? ` (${options.components})` : "";
      if (searches) setText(field.querySelector("option") as Node, locale.automatic + found);
    });
  };
  const newSeed = () => ui.state.source && commands.retrain({ seed: `${freshSeed()}` });
  const hasChoice =
    !figureOf(settings).omits?.includes("components") && settings.text.loss !== "squared-error";
  return [...(hasChoice ? [components()] : []), ui.button(locale.newSeed, newSeed)];
}

/** A figure's own buttons. They stay in place, and so keep the focus, while what they say changes. */
function ofFigure(ui: Widgets, state: State): Node[] {
  const buttons = (now: State) => figureOf(now.settings).buttons?.(now.settings, ui.locale, now) ?? [];
  return buttons(state).map((first, i) => {
    const present = () => buttons(ui.state)[i] ?? first;
    const press = () => {
      const { sets, moves, isDisabled } = present();
      if (isDisabled) return;
      ui.commands.move(moves === "start");
      if (sets) ui.commands.refit(sets);
    };
    return ui.live(ui.button(first.label, press), (_, button) => {
      const { label, isPressed, isPrimary = false, isDisabled } = present();
      setText(button, label);
      button.classList.toggle("primary", isPrimary);
      button.ariaPressed = isPressed?.toString() ?? null;
      button.ariaDisabled = isDisabled?.toString() ?? null;
    });
  });
}

function ownSlider(ui: Widgets, settings: Settings): Node[] {
  const { attribute, label = "", values = [] } = figureOf(settings).slider?.(ui.locale, settings) ?? {};
  if (!attribute) return [];
  const write = (value: number) => ui.commands.set({ [kebabCase(attribute)]: `${value}` });
  return [ui.slider(label, values, ({ settings }) => settings[attribute], write)];
}

/** `more` is the panel that More or Save opens, if there is one. */
export function bar(ui: Widgets, state: State, more: HTMLElement | undefined): Node[] {
  const { settings, hasRun, canTrain } = state;
  const level = settings.text.controls;
  if (level === "none") return [];
  const others = [
    ...ofFigure(ui, state),
    ...ownSlider(ui, settings),
    ...(level === "playback" || !canTrain ? [] : basics(ui, settings)),
  ];
  const tools: Node[] = [];
  if (more) {
    const toggle = () => {
      more.hidden = !more.hidden;
      ui.commands.refresh();
      button.ariaExpanded = `${!more.hidden}`;
      // It opens below the plot, which so stays in view while a slider is dragged.
      if (!more.hidden) more.scrollIntoView({ block: "nearest" });
    };
    const button = level === "full" ? ui.button(ui.locale.more, toggle) : iconButton(ui, "save", toggle);
    button.classList.toggle("opener", level === "full");
    button.ariaExpanded = `${!more.hidden}`;
    (level === "full" ? others : tools).push(button);
  }
  if (document.fullscreenEnabled)
    tools.push(iconButton(ui, "fullScreen", () => ui.commands.toggleFullScreen()));
  const plays = hasRun && !figureOf(settings).omits?.includes("playback");
  const controls = h(
    "div",
    { class: "controls" },
    plays && playback(ui, Boolean(figureOf(settings).annealing)),
    others.length > 0 && h("div", { class: "others" }, ...others),
  );
  return [controls, h("div", {}, ...tools)];
}

/** With several inputs or targets: which are on the axes, and where the other inputs are held. */
export function columns(
  ui: Widgets,
  { xNames, tNames }: Source,
  landmarks: Landmarks[],
  { omits, isAtObservation }: AnyFigure,
): Node[] {
  const { locale, commands } = ui;
  const hasAxes = !omits?.includes("axes");
  const choice = (label: string, names: string[], key: "plotX" | "plotT", write: (name: string) => void) =>
    names.length > 1
      ? [
          ui.select(
            label,
            names.map((name) => [name, name]),
            ({ view }) => view && names[view[key]],
            write,
          ),
        ]
      : [];
  const hold = (name: string, k: number) => {
    const { low = 0, high = 1 } = landmarks[k] ?? {};
    const step = 10 ** Math.floor(Math.log10((high - low || 1) / 30));
    const first = Math.ceil(low / step);
    const values = Array.from({ length: Math.max(1, Math.floor(high / step) - first + 1) }, (_, i) =>
      Number(((first + i) * step).toPrecision(14)),
    );
    return ui.live(
      ui.slider(
        name,
        values,
        ({ view }) => view?.held[k],
        (value) => write(k, value),
      ),
      ({ view }, slider) => {
        slider.hidden = hasAxes && view?.plotX === k;
      },
    );
  };
  const write = (k: number, value: number) =>
    commands.set({ held: ui.state.view?.held.map((old, j) => (j === k ? value : old)).join(" ") });
  if (isAtObservation)
    return xNames.map((name, k) =>
      ui.numberBox(
        name,
        ({ view }) => view?.held[k],
        (value) => write(k, value),
      ),
    );
  // A figure with no axes to choose has a knob for the first two inputs.
  if (!hasAxes) return xNames.map(hold).slice(2);
  return [
    ...choice(locale.plotX, xNames, "plotX", (name) => commands.set({ "plot-x": name, slices: undefined })),
    ...choice(locale.plotT, tNames, "plotT", (name) => commands.set({ "plot-t": name })),
    ...(xNames.length > 1 ? xNames.map(hold) : []),
  ];
}
