import { format, numerals, percent, significant } from "../../common/format.js";
import type { CornerFacts } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import { clamp, type Figure, sentence } from "./figure.js";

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
  const [points, [half, most] = []] = facts?.coverage ?? [];
  const [count, reach = 0] = facts?.simulated ?? [];
  return [
    points ? format(text.coverage, { points, half: percent(half ?? 0), most: percent(most ?? 0) }) : "",
    count === undefined
      ? ""
      : count === 0
        ? text.outside
        : format(text.simulated, { count, reach: percent(Math.max(reach, 0.01)) }),
  ];
}

/** The joint modes, and each median that lies in no valley, to the digits that the intervals give a meaning to. */
function estimates(facts: CornerFacts | undefined, { figures: { corner: text } }: Locale): string[] {
  if (!facts) return ["", ""];
  const precisions = facts.intervals.map(([, [low, , high]]) => (high - low) / 20);
  const modes = facts.modes.map(([mode, share], i) => {
    const values = facts.intervals.map(
      ([name], k) => `${name}\u00a0=\u00a0${numerals([mode[k] ?? 0], precisions[k] ?? 0)}`,
    );
    return format(text.mode, { rank: i + 1, values: values.join(", "), share: percent(share) });
  });
  const intervals = facts.intervals.flatMap(([name, levels], k) => {
    const [low, median, high] = numerals(levels, precisions[k] ?? 0);
    return facts.isSplit[k] ? [] : [format(text.interval, { name, low, median, high })];
  });
  const listing = (pattern: string, each: string[]) =>
    each.length > 0 ? format(pattern, { each: each.join("; ") }) : "";
  return [listing(text.modes, modes), listing(text.intervals, intervals)];
}

export const corner: Figure<"corner"> = {
  draws: "corner",
  request: ({ figures }) => figures.corner.labels,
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
    [estimates(facts, locale).join(" ").trim(), ...checks(facts, locale)].map(sentence),

  describe(facts, { locale }) {
    const { about, shows, hidden } = locale.figures.corner;
    if (!facts) return [about];
    return [
      about,
      format(shows, { x: facts.x.map(significant), peaks: facts.peaks }),
      facts.hidden ? format(hidden, { t: facts.hidden.map(significant) }) : "",
      ...estimates(facts, locale),
      ...checks(facts, locale),
    ];
  },
};
