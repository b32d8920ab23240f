import { h } from "../../common/dom.js";
import { MOST_MARKS, withoutLast } from "../settings/strokes.js";
import { density } from "./density.js";
import type { Context, Figure } from "./figure.js";

/** Why the reader's last stroke has had no effect, if it has had none. */
export function inkNote({ settings, locale }: Context, otherwise = ""): Node[] {
  const text = settings.strokes.flat().length >= MOST_MARKS ? locale.figures.sketch.full : otherwise;
  return text ? [h("p", { class: "sentence", role: "status" }, text)] : [];
}

/** The main plot, on points that the reader draws. */
export const sketch: Figure<"density"> = {
  ...density,
  request: ({ figures }) => ({ ...figures.density.labels, whenEmpty: figures.sketch.drawHere }),
  preset: () => ({ validation: "0", pace: "instant", slices: "0.5", panels: "slices", mixing: "band" }),
  handle: "pen",
  drawing: "sketch",
  offers: ["layers"],
  omits: ["playback"],
  expects: ["too-few-points"],
  readout: (facts, context) => [...(density.readout?.(facts, context) ?? []), ...inkNote(context)],
  buttons: ({ strokes }, { figures }) => [
    { label: figures.sketch.undo, sets: { strokes: withoutLast(strokes) } },
    { label: figures.sketch.clear, sets: { strokes: undefined } },
  ],
};
