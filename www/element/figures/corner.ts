import { h } from "../../common/dom.js";
import { format, numerals, percent, significant } from "../../common/format.js";
import type { CornerFacts } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import { clamp, type Figure } from "./figure.js";

/** A simulator has points to spare, and several targets need them. */
const POINTS = 5000;

const TWO_MOONS = {
  points: `${POINTS}`,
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

/** Each target's median and its 90% interval, to the digits that the interval gives a meaning to. */
function intervals(facts: CornerFacts | undefined, { figures: { corner: text } }: Locale): string {
  const each = facts?.intervals.map(([name, levels]) => {
    const [low, median, high] = numerals(levels, (levels[2] - levels[0]) / 20);
    return format(text.interval, { name, low, median, high });
  });
  return each ? format(text.intervals, { each: each.join("; ") }) : "";
}

export const corner: Figure<"corner"> = {
  draws: "corner",
  rank: 8.5,
  request: ({ figures }) => ({ names: figures.corner.names as [string, string, string, string] }),
  preset: (_, hasOwnExample) => ({ example: "two-moons", ...(hasOwnExample && TWO_MOONS) }),
  formulaPoints: POINTS,
  isAtObservation: true,
  offers: ["examples"],
  heights: (width) => ({ wide: clamp(width * 0.75, 460, 620), narrow: [clamp(width * 1.08, 300, 600), 190] }),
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

  readout: (facts, { locale }) =>
    [intervals(facts, locale), ...checks(facts, locale)].map((text) => h("p", { class: "sentence" }, text)),

  describe(facts, { locale }) {
    const { about, shows, hidden } = locale.figures.corner;
    if (!facts) return [about];
    return [
      about,
      format(shows, { x: facts.x.map(significant), peaks: facts.peaks }),
      facts.hidden ? format(hidden, { t: facts.hidden.map(significant) }) : "",
      intervals(facts, locale),
      ...checks(facts, locale),
    ];
  },
};
