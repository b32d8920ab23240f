// The panel behind "More". Each slider refits the model while it is dragged.

import { CHOICES, camelCase, EXAMPLE, LAYERS, OPTIONS, PLOTS } from "./attributes.js";
import { h } from "./dom.js";
import { embedCode, link } from "./share.js";
import type { State, Widgets } from "./widgets.js";

const hundredths = (most: number) => Array.from({ length: most + 1 }, (_, i) => i / 100);
const group = (name: string, ...children: (Node | false)[]) =>
  h("fieldset", {}, h("legend", {}, name), ...children);

/** An option as it was asked for or, if it was left out, as it was resolved. */
function current({ settings, options }: State, name: string): unknown {
  return settings.options[camelCase(name)] ?? options?.[camelCase(name) as keyof typeof options];
}

function dataGroup(ui: Widgets): Node {
  const { strings, commands } = ui;
  // What suited one example would not suit the next.
  const stale = [...EXAMPLE, ...OPTIONS, "slices", "held", "plot-x", "plot-t"];
  const choose = (example: string) =>
    commands.refit({ ...Object.fromEntries(stale.map((name) => [name, undefined])), example });
  const examples =
    CHOICES.example?.map((name): [string, string] => [name, strings.examples[name] as string]) ?? [];
  const size = (name: "points" | "noise", k: number, values: number[]) =>
    ui.slider(
      strings[name],
      values,
      ({ settings, source }) => Number(settings.text[name] ?? source?.size?.[k]),
      (value) => commands.refit({ [name]: `${value}` }),
    );
  return group(
    strings.data,
    ui.select(strings.example, examples, ({ settings }) => settings.text.example, choose),
    size("points", 0, [10, 20, 30, 50, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000]),
    size("noise", 1, hundredths(30)),
  );
}

function optionGroups(ui: Widgets): Node[] {
  const { strings, commands } = ui;
  const option = (label: string, name: string, values: number[]) =>
    ui.slider(
      label,
      values,
      (state) => Number(current(state, name)),
      (value) => commands.refit({ [name]: `${value}` }),
    );
  const layers = (state: State) =>
    commands.get("hidden-units")?.match(/\d+/g)?.map(Number) ?? state.options?.hiddenUnits ?? [20];
  const setLayers = (depth: number, units: number) =>
    commands.refit({ "hidden-units": new Array(depth).fill(units).join(" ") });
  const jitter = (state: State) => {
    const value = current(state, "jitter") as number | { x: number } | undefined;
    return Number(typeof value === "object" ? value.x : value);
  };
  return [
    group(
      strings.network,
      ui.slider(
        strings.depth,
        [1, 2, 3],
        (state) => layers(state).length,
        (depth) => setLayers(depth, layers(ui.state)[0] ?? 20),
      ),
      ui.slider(
        strings.units,
        [1, 2, 3, 4, 5, 6, 8, 12, 16, 20, 24, 32, 48, 64],
        (state) => Number(layers(state)[0]),
        (units) => setLayers(layers(ui.state).length || 1, units),
      ),
    ),
    group(
      strings.training,
      option(
        strings.learningRate,
        "learning-rate",
        [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.3, 1, 3, 10, 100],
      ),
      option(strings.batchSize, "batch-size", [8, 16, 32, 64, 128, 256, 512, 1024, 5000]),
      option(strings.epochs, "epochs", [1, 3, 10, 30, 100, 250, 500, 1000, 3000]),
    ),
    group(
      strings.regularisation,
      option(strings.minSigma, "min-sigma", [0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3]),
      ui.slider(strings.jitter, hundredths(30), jitter, (value) => commands.refit({ jitter: `${value}` })),
      option(strings.weightDecay, "weight-decay", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]),
    ),
  ];
}

function pictureGroup(ui: Widgets): Node {
  const { strings, commands } = ui;
  const toggle = (layer: string) =>
    ui.checkbox(
      strings.layers[layer] as string,
      ({ view }) => view?.show.includes(layer) ?? false,
      (isOn) => {
        const show = LAYERS.filter((other) => (other === layer ? isOn : ui.state.view?.show.includes(other)));
        commands.set({ show: show.join(" ") || "none" });
      },
    );
  const band = ui.checkbox(
    strings.band,
    ({ view }) => view?.band ?? false,
    (isOn) => commands.set({ mixing: isOn ? "band" : "overlay" }),
  );
  return h("fieldset", { class: "wide" }, h("legend", {}, strings.picture), ...LAYERS.map(toggle), band);
}

function shareGroup(ui: Widgets, { settings: { text, hasOwnData, figure }, isLoaded }: State): Node {
  const { strings, commands } = ui;
  // The clipboard may be blocked, so the text is always there to select too.
  const box = h("textarea", { readonly: true, hidden: true, rows: "4", spellcheck: "false" });
  const note = h("p", { role: "status" });
  let offeredFor = "";
  ui.live(box, ({ settings }) => {
    if (JSON.stringify(settings.text) !== offeredFor) [box.hidden, note.textContent] = [true, ""];
  });
  const offer = (label: string, write: (state: State) => string | undefined) =>
    ui.button(label, async () => {
      const text = write(ui.state);
      offeredFor = JSON.stringify(ui.state.settings.text);
      Object.assign(box, { hidden: !text, value: text ?? "", ariaLabel: label });
      note.textContent = text ? strings.selectToCopy : strings.tooBigToEmbed;
      if (!text) return;
      box.select();
      await navigator.clipboard?.writeText(text).then(
        () => (note.textContent = strings.copied),
        () => {},
      );
    });
  const isOwn = hasOwnData || figure === "sketch";
  return h(
    "fieldset",
    { class: "wide" },
    h("legend", {}, strings.share),
    !isOwn && text["link-base"] !== undefined && offer(strings.link, link),
    !isLoaded && offer(strings.embed, embedCode),
    ui.button("SVG", () => commands.saveImage("svg")),
    ui.button("PNG", () => commands.saveImage("png")),
    isOwn && !isLoaded && h("p", {}, strings.linkLacksData),
    note,
    box,
  );
}

export function morePanel(ui: Widgets, state: State, canTrain: boolean): Node[] {
  const { figure, hasOwnData } = state.settings;
  return [
    ...(figure === "density" && !hasOwnData ? [dataGroup(ui)] : []),
    ...(canTrain ? optionGroups(ui) : []),
    ...(PLOTS.includes(figure) ? [pictureGroup(ui)] : []),
    shareGroup(ui, state),
  ];
}
