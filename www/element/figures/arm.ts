import { format, numeral, numerals } from "../../common/format.js";
import type { ArmFacts } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import type { Rival } from "../settings/attributes.js";
import { clamp, type Figure, sentence } from "./figure.js";
import { flowSlider, lineupOf, listed, scoresOf } from "./rivals.js";

const RIVALS: Rival[] = ["least-squares", "flow"];

function misses(facts: ArmFacts | undefined, locale: Locale): string {
  if (!facts) return "";
  const words = locale.figures.arm;
  if (!facts.isInReach) return words.outOfReach;
  const { leastSquares, misses, standings } = facts;
  const medians = listed(standings, locale, (miss) => numeral(miss, 0.001));
  const hasFlow = standings.some(({ method }) => method === "flow");
  return [
    typeof leastSquares === "number" && format(words.leastSquares, { miss: numeral(leastSquares, 0.0001) }),
    misses.length > 0 && format(words.misses, { mixture: numerals(misses, 0.0001) }),
    (hasFlow || misses.length === 0) && format(words.medians, { medians }),
  ]
    .filter(Boolean)
    .join(" ");
}

export const arm: Figure<"arm"> = {
  draws: "arm",
  request: ({ figures, methods }, settings) => ({
    ...figures.arm.labels,
    lineup: lineupOf(settings, RIVALS, methods),
  }),
  preset: ({ example }) =>
    example === "long-arm"
      ? { example: "robot-arm", point: "0.74 0.38", rivals: "flow" }
      : { example: "robot-arm", point: "0.62 0.66", rivals: "least-squares" },
  heights: (width) => ({ wide: clamp(width * 0.5, 360, 440), narrow: [clamp(width, 280, 420), 220] }),
  handle: "point",
  omits: ["columns"],
  rivals: RIVALS,
  scores: ({ standings }) => scoresOf(standings, "miss"),
  slider: flowSlider,
  readout: (facts, { locale }) => [sentence(misses(facts, locale))],

  describe(facts, { locale, settings }) {
    const words = locale.figures.arm;
    const isLong = settings.example === "long-arm";
    const about = isLong ? words.aboutLong : words.about;
    if (!facts) return [about];
    const values = { target: numerals(facts.target), alpha: numerals(facts.alpha) };
    return [about, format(isLong ? words.showsLong : words.shows, values), misses(facts, locale)];
  },
};
