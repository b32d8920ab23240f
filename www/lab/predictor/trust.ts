// The reasons to trust a predictor, or not to: what it leans on, and how it did on rows that it never saw.

import { h } from "../../common/dom.js";
import { format, percent } from "../../common/format.js";
import type { Predictor } from "../../index.js";
import type { Notation } from "../parts/notation.js";
import { words } from "../words.js";

const MOST_BARS = 12;
/** A smaller gain over the line is within the noise. */
const LEAST_GAIN = 0.02;
/** Shares and bars are of at least this much. Where no input matters, their noise must not be blown up to 100%. */
const LEAST_IMPORTANCE = 0.1;

/** A bar for each input, with its share of all that shuffling loses. */
export function importances({ inputs }: Predictor): HTMLElement {
  const ranked = inputs.toSorted((a, b) => b.importance - a.importance);
  const total = Math.max(
    inputs.reduce((sum, { importance }) => sum + importance, 0),
    LEAST_IMPORTANCE,
  );
  const longest = Math.max(ranked[0]?.importance ?? 0, LEAST_IMPORTANCE);
  const bar = ({ name, importance }: (typeof inputs)[number]) => {
    const fill = h("i");
    fill.style.width = `${(100 * importance) / longest}%`;
    return h(
      "li",
      {},
      h("span", { title: name }, name),
      h("span", {}, fill),
      h("span", {}, percent(importance / total)),
    );
  };
  return h("ul", { class: "bars" }, ...ranked.slice(0, MOST_BARS).map(bar));
}

export function verdict({ heldOut, baseline }: Predictor, notation: Notation): string {
  const text = words();
  const gain = 1 - heldOut.crps / baseline.crps;
  return format(`${text.coverage} ${gain >= LEAST_GAIN ? text.gain : text.noGain}`, {
    held: percent(heldOut.coverage90),
    error: notation.rounded(heldOut.crps, heldOut.crps / 5),
    line: notation.rounded(baseline.crps, heldOut.crps / 5),
    gain: percent(gain),
  });
}
