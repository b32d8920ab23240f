// The pictures that the build saves: the top figure's axes and data, which show until the script has started, and the playground's thumbnails.

import { COMPONENTS } from "../common/palette.js";
import { density } from "../element/figures/density.js";
import { FIGURES } from "../element/figures/index.js";
import { fromExample, fromFormula } from "../element/run/source.js";
import type { Attributes } from "../element/settings/attributes.js";
import { readSettings } from "../element/settings/settings.js";
import { layOut } from "../element/view/layout.js";
import { init } from "../engine/load.js";
import { exampleFormula, using } from "../engine/wasm.js";
import { ENGLISH } from "../locales/index.js";
import { formulaOf, STARTERS, THUMBNAIL } from "./starters.js";

/** An image cannot see the page's colours, so it has the browser's own, and one grey that shows on either. */
const GREY = "#7d8494";
const PALETTE = {
  paper: "Canvas",
  ink: "CanvasText",
  muted: GREY,
  grid: `${GREY}66`,
  density: GREY,
  components: COMPONENTS.map(() => GREY),
  font: "Times New Roman, serif",
};

/** The picture of each of the playground's examples, by its name. */
export async function thumbnails(): Promise<[string, string][]> {
  await init();
  return STARTERS.map((name) => {
    const settings = readSettings({ formula: formulaOf(name, exampleFormula) }, FIGURES);
    const palette = { ...PALETTE, paper: "none" };
    return [
      name,
      using(fromFormula(settings).newFigure(), (figure) => figure.thumbnail(...THUMBNAIL, palette)),
    ];
  });
}

/** `attributes` are those of the top figure. */
export async function poster(attributes: Attributes, width: number): Promise<string> {
  await init();
  const settings = readSettings(attributes, FIGURES);
  const { slices = [], panels } = settings;
  const place = { slices, active: slices.length >> 1, plotX: 0, plotT: 0, held: [0] };
  const view = { ...layOut(settings, width), ...place, panels, pick: [0, 0] as [number, number] };
  const request = { density: density.request(ENGLISH, settings, { seconds: Infinity, take: 1 }) };
  const svg = using(fromExample(settings).newFigure(), (figure) => figure.svg(request, view, PALETTE));
  return svg.replace("<svg ", '<svg style="color-scheme: light dark" ');
}
