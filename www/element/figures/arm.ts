import { h } from "../../common/dom.js";
import { format, numerals } from "../../common/format.js";
import type { ArmFacts } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import { clamp, type Figure } from "./figure.js";

function misses(facts: ArmFacts | undefined, { figures }: Locale): string {
  const [leastSquares, ...mixture] = numerals(facts?.misses ?? [], 0.0001);
  if (facts?.isInReach === false) return figures.arm.outOfReach;
  return leastSquares === undefined ? "" : format(figures.arm.misses, { leastSquares, mixture });
}

export const arm: Figure<"arm"> = {
  draws: "arm",
  rank: 7,
  request: ({ figures }) => figures.arm.labels,
  preset: () => ({ example: "robot-arm", point: "0.62 0.66" }),
  heights: (width) => ({ wide: clamp(width * 0.5, 360, 440), narrow: [clamp(width, 280, 420), 220] }),
  handle: "point",
  omits: ["columns"],
  rivals: () => [{ loss: "squared-error" }],
  readout: (facts, { locale }) => [h("p", { class: "sentence" }, misses(facts, locale))],

  describe(facts, { locale }) {
    const { about, shows } = locale.figures.arm;
    if (!facts) return [about];
    return [
      about,
      format(shows, { target: numerals(facts.target), alpha: numerals(facts.alpha) }),
      misses(facts, locale),
    ];
  },
};
