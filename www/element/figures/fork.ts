import { format, numerals } from "../../common/format.js";
import { isPath, type Standing } from "../../engine/wasm.js";
import { OBSTACLE_ROOM, type Rival } from "../settings/attributes.js";
import { withoutLast } from "../settings/strokes.js";
import { clamp, type Figure, temperatureSlider } from "./figure.js";
import { lineupOf, scoresOf } from "./rivals.js";
import { inkNote } from "./sketch.js";

/** How long the walkers take, in seconds. */
const DURATION = 3.5;
const RIVALS: Rival[] = ["least-squares", "flow"];

const toggled = (rivals: Rival[], one: Rival) =>
  RIVALS.filter((rival) => rivals.includes(rival) !== (rival === one)).join(" ") || "none";

/** To the nearest hundredth. */
const within = (value: number, middle: number, reach: number) =>
  clamp(100 * value, 100 * (middle - reach), 100 * (middle + reach)) / 100;

export const fork: Figure<"fork"> = {
  draws: "fork",
  request: ({ figures, methods }, settings, { seconds, take, progress }) => ({
    ...figures.fork.labels,
    lineup: lineupOf(
      settings,
      RIVALS,
      settings.rivals?.includes("flow") ? methods : { ...methods, mixture: figures.fork.samples },
    ),
    obstacle: settings.obstacle ?? null,
    temperature: settings.temperature,
    seed: take,
    // Before any training the walkers wait at the start.
    walked: progress?.step === 0 ? 0 : Math.min(seconds / DURATION, 1),
  }),
  preset: () => ({ example: "fork", pace: "instant", point: "0 0", rivals: "least-squares" }),
  heights: (width, { rivals = [] }) => ({
    wide: clamp(width * 0.5, 360, 460),
    narrow: [clamp(width * 0.92, 280, 440), 220 + 32 * rivals.length],
  }),
  handle: "path",
  omits: ["playback", "columns"],
  expects: ["underfit", "unused-component"],
  rivals: RIVALS,
  scores: ({ standings }) => scoresOf(standings, "hits"),
  motion: { duration: () => DURATION },
  slider: temperatureSlider([0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8]),

  knob: (_, { radius }, { locale }) => ({
    label: locale.figures.fork.obstacle,
    radius,
    text: (at) => numerals(at).join(", "),
    sets: ([x, y]) => ({ obstacle: `${within(x, 0.5, OBSTACLE_ROOM[0])} ${within(y, 0, OBSTACLE_ROOM[1])}` }),
  }),

  buttons: ({ strokes, rivals = [] }, { figures }) => [
    { label: figures.fork.walk, moves: "start", isPrimary: true },
    {
      label: figures.fork.flow,
      sets: { rivals: toggled(rivals, "flow") },
      isPressed: rivals.includes("flow"),
    },
    { label: figures.sketch.undo, sets: { strokes: withoutLast(strokes) }, isDisabled: strokes.length === 0 },
    { label: figures.startOver, sets: { strokes: undefined, obstacle: undefined, temperature: undefined } },
  ],

  readout(facts, context) {
    const last = context.settings.strokes.at(-1);
    const isShort = facts && last && !isPath(new Float64Array(last.flat()));
    return inkNote(context, isShort ? context.locale.figures.fork.tooShort : "");
  },

  describe(facts, { locale, settings: { temperature } }) {
    const { about, hits } = locale.figures.fork;
    if (!facts) return [about];
    const { walkers, standings } = facts;
    const sentence = ({ method, value }: Standing) =>
      format(hits[method as "flow"], { walkers, value, temperature });
    return [about, ...standings.toReversed().map(sentence)];
  },
};
