import { format, percent } from "../../common/format.js";
import { withoutLast } from "../settings/strokes.js";
import { clamp, type Figure, type Moment, temperatureSlider } from "./figure.js";
import { inkNote } from "./sketch.js";

/** The lines that are written while it learns, and in each go after that, which takes this many seconds. */
const [LEARNING, LINES, DURATION] = [2, 3, 10];
/** A go ends this far short of its last line's end, which leaves room for the mixture at the tip. */
const MARGIN = 0.2;

/** It learns most in its first steps, so they get most of the first lines. */
function written({ progress, seconds, take }: Moment): number {
  if (progress && !progress.done)
    return (LEARNING * Math.log1p((100 * progress.step) / progress.totalSteps)) / Math.log1p(100);
  return LEARNING + LINES * (take - 1) + (LINES - MARGIN) * Math.min(seconds / DURATION, 1);
}

export const pen: Figure<"pen"> = {
  draws: "pen",
  request: ({ figures }, { strokes, temperature }, moment) => ({
    labels: figures.pen.labels,
    strokes,
    temperature,
    written: written(moment),
  }),
  preset: () => ({
    "hidden-units": "48 48",
    components: "8",
    covariance: "full",
    jitter: "0.08 0.02",
    validation: "0",
    "weight-decay": "0.03",
    "learning-rate": "0.01",
    "batch-size": "64",
    epochs: "60",
    temperature: "0.5",
    point: "0.1 0",
  }),
  heights: (width) => ({ wide: clamp(width * 0.52, 420, 500), narrow: [370, 140] }),
  handle: "ink",
  drawing: "handwriting",
  omits: ["components", "columns"],
  expects: ["underfit", "unused-component", "sigma-floor", "constant-column", "outliers", "tied-targets"],
  motion: { duration: () => DURATION },
  slider: temperatureSlider([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3]),

  buttons: ({ strokes }, { figures }) => [
    { label: figures.pen.again, moves: "start", isPrimary: true },
    { label: figures.sketch.undo, sets: { strokes: withoutLast(strokes) }, isDisabled: strokes.length === 0 },
    { label: figures.sketch.clear, sets: { strokes: undefined }, isDisabled: strokes.length === 0 },
  ],

  readout: (_, context) => inkNote(context),

  describe(facts, { locale, settings: { temperature, strokes } }) {
    const { about, shows, labels } = locale.figures.pen;
    if (!facts) return [about, strokes.length > 0 ? labels.tooLittleInk : ""];
    return [about, format(shows, { ...facts, temperature, lift: percent(facts.lift) })];
  },
};
