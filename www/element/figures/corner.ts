import { h } from "../../common/dom.js";
import { format, percent, significant } from "../../common/format.js";
import type { CornerFacts } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import { clamp, type Figure } from "./figure.js";

/** A simulator has points to spare, and several targets need them. */
const POINTS = "5000";

const TWO_MOONS = {
  held: "0 0",
  components: "12",
  optimizer: "soap",
  covariance: "full",
  "learning-rate": "0.01",
  "batch-size": "128",
  epochs: "70",
  jitter: "0.004",
  "weight-decay": "0.01",
};

function checks(facts: CornerFacts | undefined, { figures: { corner: text } }: Locale): [string, string] {
  const [[points, [half, most] = []] = [], [count, reach = 0] = []] = [
    facts?.coverage ?? [],
    facts?.simulated ?? [],
  ];
  return [
    points ? format(text.coverage, { points, half: percent(half ?? 0), most: percent(most ?? 0) }) : "",
    count === undefined
      ? ""
      : count === 0
        ? text.outside
        : format(text.simulated, { count, reach: percent(Math.max(reach, 0.01)) }),
  ];
}

export const corner: Figure<"corner"> = {
  draws: "corner",
  rank: 8.5,
  request: ({ figures }) => ({ names: figures.corner.names as [string, string, string, string] }),
  preset: (given, hasOwnExample) => ({
    example: "two-moons",
    ...((hasOwnExample || given.formula !== undefined) && { points: POINTS }),
    ...(hasOwnExample && TWO_MOONS),
  }),
  heights: (width) => ({ wide: clamp(width * 0.75, 460, 620), narrow: [clamp(width * 1.1, 340, 600), 0] }),
  omits: ["axes"],
  expects: ["unused-component"],

  knob: (_, { x }, { locale }) => ({
    label: locale.figures.corner.input,
    text: (at) => at.slice(0, x.length).map(significant).join(", "),
    sets: (at) => ({ held: x.map((old, k) => at[k] ?? old).join(" ") }),
  }),

  buttons: (_, { figures }, { facts }) => [
    { label: figures.corner.observe, sets: facts?.next ? { held: facts.next.join(" ") } : undefined },
  ],

  readout: (facts, { locale }) => checks(facts, locale).map((text) => h("p", { class: "sentence" }, text)),

  describe(facts, { locale }) {
    const { about, shows, hidden } = locale.figures.corner;
    if (!facts) return [about];
    return [
      about,
      format(shows, { x: facts.x.map(significant), peaks: facts.peaks }),
      facts.hidden ? format(hidden, { t: facts.hidden.map(significant) }) : "",
      ...checks(facts, locale),
    ];
  },
};
