import { format, numerals } from "../../common/format.js";
import { isPath } from "../../engine/wasm.js";
import { OBSTACLE_ROOM } from "../settings/attributes.js";
import { withoutLast } from "../settings/strokes.js";
import { clamp, type Figure } from "./figure.js";
import { inkNote } from "./sketch.js";

/** How long the walkers take, in seconds. */
const DURATION = 3.5;
const TEMPERATURES = [0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8];

/** To the nearest hundredth. */
const within = (value: number, middle: number, reach: number) =>
  clamp(100 * value, 100 * (middle - reach), 100 * (middle + reach)) / 100;

export const fork: Figure<"fork"> = {
  draws: "fork",
  rank: 10,
  request: ({ figures }, { obstacle, temperature }, { seconds, take }) => ({
    names: figures.fork.names as [string, string, string, string],
    obstacle: obstacle ?? null,
    temperature,
    seed: take,
    walked: Math.min(seconds / DURATION, 1),
  }),
  preset: () => ({ example: "fork", pace: "instant", point: "0 0" }),
  heights: (width) => ({ wide: clamp(width * 0.5, 360, 460), narrow: [clamp(width, 300, 440), 104] }),
  handle: "path",
  omits: ["playback", "columns"],
  expects: ["underfit", "unused-component"],
  rivals: () => [{ loss: "squared-error" }],
  motion: { startsWhenDone: true, next: (_, seconds) => (seconds < DURATION ? {} : undefined) },
  slider: ({ figures }) => ({
    attribute: "temperature",
    label: figures.fork.temperature,
    values: TEMPERATURES,
  }),

  knob: (_, { radius }, { locale }) => ({
    label: locale.figures.fork.obstacle,
    radius,
    text: (at) => numerals(at).join(", "),
    sets: ([x, y]) => ({ obstacle: `${within(x, 0.5, OBSTACLE_ROOM[0])} ${within(y, 0, OBSTACLE_ROOM[1])}` }),
  }),

  buttons: ({ strokes }, { figures }) => [
    { label: figures.fork.walk, moves: "start", isPrimary: true },
    { label: figures.sketch.undo, sets: { strokes: withoutLast(strokes) }, isDisabled: strokes.length === 0 },
    { label: figures.startOver, sets: { strokes: undefined, obstacle: undefined, temperature: undefined } },
  ],

  readout(facts, context) {
    const last = context.settings.strokes.at(-1);
    const isShort = facts && last && !isPath(new Float64Array(last.flat()));
    return inkNote(context, isShort ? context.locale.figures.fork.tooShort : "");
  },

  describe(facts, { locale, settings: { temperature } }) {
    const { about, shows } = locale.figures.fork;
    if (!facts) return [about];
    const [leastSquares, sampled] = facts.hits;
    return [about, format(shows, { walkers: facts.walkers, leastSquares, sampled, temperature })];
  },
};
