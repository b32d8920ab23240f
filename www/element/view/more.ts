// The panel behind "More". Each slider refits the model while it is dragged.

import { h } from "../../common/dom.js";
import type { Layer, Options } from "../../engine/wasm.js";
import type { AnyFigure } from "../figures/figure.js";
import { figureOf } from "../figures/index.js";
import { EXAMPLE, EXAMPLES, LAYERS, OPTIONS, without } from "../settings/attributes.js";
import { kebabCase } from "../settings/values.js";
import { shareGroup } from "./sharing.js";
import type { State, Widgets } from "./widgets.js";

const hundredths = (most: number) => Array.from({ length: most + 1 }, (_, i) => i / 100);
const group = (name: string, ...children: (Node | false)[]) =>
  h("fieldset", {}, h("legend", {}, name), ...children);

/** An option as it was asked for or, if it was left out, as it was resolved. */
function current({ settings, options }: State, name: keyof Options): unknown {
  return settings.options[name] ?? options?.[name];
}

/** A control for each of these attributes that has one. */
function dataGroup(
  ui: Widgets,
  recipe: string[],
  { isAtObservation, examples: names = EXAMPLES }: AnyFigure,
): Node {
  const { locale, commands } = ui;
  // What suited one example would not suit the next.
  const stale = [
    ...EXAMPLE,
    ...OPTIONS,
    "slices",
    "held",
    "plot-x",
    "plot-t",
    "x-range",
    "t-range",
    "x-names",
    "t-names",
  ];
  const choose = (example: string) => commands.refit({ ...without(stale), example });
  const examples = names.map((name): [string, string] => [name, locale.examples[name]]);
  const size = (name: "points" | "noise", values: number[]) =>
    ui.slider(
      locale[name],
      values,
      ({ settings, source }) => Number(settings.text[name] ?? source?.size?.[name]),
      (value) => commands.refit({ [name]: `${value}` }),
    );
  return group(
    locale.data,
    recipe.includes("example") &&
      !isAtObservation &&
      ui.select(locale.example, examples, ({ settings }) => settings.text.example, choose),
    size(
      "points",
      [10, 20, 30, 50, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000, 10_000, 20_000],
    ),
    recipe.includes("noise") && size("noise", [...hundredths(30), 0.5, 0.7, 1, 1.5, 2]),
  );
}

/** The usual options, and the rarer ones, which are folded away. */
function optionGroups(ui: Widgets): { usual: Node[]; rare: Node } {
  const { locale, commands } = ui;
  const option = (name: keyof Options & keyof typeof locale, values: number[]) =>
    ui.slider(
      locale[name],
      values,
      (state) => Number(current(state, name)),
      (value) => commands.refit({ [kebabCase(name)]: `${value}` }),
    );
  const layers = ({ settings, options }: State) =>
    settings.text["hidden-units"]?.match(/\d+/g)?.map(Number) ?? options?.hiddenUnits ?? [20];
  const setLayers = (depth: number, units: number) =>
    commands.refit({ "hidden-units": new Array(depth).fill(units).join(" ") });
  const jitter = (state: State) => {
    const value = current(state, "jitter") as number | { x: number } | undefined;
    return Number(typeof value === "object" ? value.x : value);
  };
  const usual = [
    group(
      locale.network,
      ui.slider(
        locale.depth,
        [1, 2, 3],
        (state) => layers(state).length,
        (depth) => setLayers(depth, layers(ui.state)[0] ?? 20),
      ),
      ui.slider(
        locale.units,
        [1, 2, 3, 4, 5, 6, 8, 12, 16, 20, 24, 32, 48, 64],
        (state) => Number(layers(state)[0]),
        (units) => setLayers(layers(ui.state).length || 1, units),
      ),
    ),
    group(
      locale.training,
      option("learningRate", [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.3, 1, 3, 10, 100]),
      option("epochs", [1, 3, 10, 30, 100, 250, 500, 1000, 3000]),
    ),
  ];
  const rare = [
    group(
      locale.updates,
      ui.select(
        locale.optimizer,
        [
          ["adam", "Adam"],
          ["soap", "SOAP"],
        ],
        (state) => current(state, "optimizer"),
        (optimizer) => commands.retrain({ optimizer }),
      ),
      option("batchSize", [8, 16, 32, 64, 128, 256, 512, 1024, 5000]),
    ),
    group(
      locale.regularisation,
      option("minSigma", [0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3]),
      ui.slider(locale.jitter, hundredths(30), jitter, (value) => commands.refit({ jitter: `${value}` })),
      option("weightDecay", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]),
    ),
  ];
  return { usual, rare: h("details", {}, h("summary", {}, locale.advanced), h("div", {}, ...rare)) };
}

function pictureGroup(ui: Widgets): Node {
  const { locale, commands } = ui;
  const toggle = (layer: Layer) =>
    ui.checkbox(
      locale.layers[layer],
      ({ view }) => view?.show.includes(layer) ?? false,
      (isOn) => {
        const show = LAYERS.filter((other) => (other === layer ? isOn : ui.state.view?.show.includes(other)));
        commands.set({ show: show.join(" ") || "none" });
      },
    );
  const band = ui.checkbox(
    locale.band,
    ({ view }) => view?.band ?? false,
    (isOn) => commands.set({ mixing: isOn ? "band" : "overlay" }),
  );
  return h("fieldset", { class: "wide" }, h("legend", {}, locale.picture), ...LAYERS.map(toggle), band);
}

export function morePanel(ui: Widgets, state: State): Node[] {
  if (state.settings.controls !== "full") return [shareGroup(ui, state)];
  const figure = figureOf(state.settings);
  const { recipe } = state.settings.origin;
  const { offers = [] } = figure;
  const options = state.canTrain ? optionGroups(ui) : undefined;
  return [
    ...(offers.includes("examples") && recipe.length > 0 ? [dataGroup(ui, recipe, figure)] : []),
    ...(options ? [...options.usual, options.rare] : []),
    ...(offers.includes("layers") ? [pictureGroup(ui)] : []),
    shareGroup(ui, state),
  ];
}
