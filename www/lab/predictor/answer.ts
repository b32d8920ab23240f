// A prediction as a sentence: the likeliest value, the median, and one 90% range or two.

import { h } from "../../common/dom.js";
import { percent } from "../../common/format.js";
import type { Prediction, Predictor } from "../../index.js";
import { words } from "../words.js";

type Range = [number, number];

const HELD = 0.9;
/** A range that holds less than this is a tail, and no answer of its own. */
const LEAST_SHARE = 0.03;
/** A valley parts two answers if it falls below this share of the lower peak. */
const DEEP = 0.6;
/** Two ranges are one answer unless the gap between them is this share of their whole span. */
const LEAST_GAP = 0.1;

/** A number that is rounded to a twentieth of `width` or finer, which is all that it can be known to. */
export function rounded(value: number, width: number): string {
  const size = width > 0 ? width / 20 : Math.abs(value) / 1e6 || 1;
  const power = Math.floor(Math.log10(size));
  const digits = Math.min(Math.max(Math.floor(Math.log10(Math.abs(value))) - power + 1, 1), 17);
  const near = Math.abs(value) < 10 ** power / 2 ? 0 : value;
  const notation = near !== 0 && Math.abs(Math.log10(Math.abs(near)) - 4) > 11 ? "scientific" : "standard";
  return near.toLocaleString("en", { maximumSignificantDigits: digits, notation }).replaceAll("-", "−");
}

/** `parts` holds a template's texts and, between them, the names of its values. Those come out bold. */
function sentenceOf(template: string, values: Record<string, string>): (Node | string)[] {
  const parts = template.split(/{(\w+)}/);
  return parts.map((part, i) =>
    i % 2 === 0 ? part : part === "t" ? (values.t as string) : h("b", {}, values[part]),
  );
}

export function answerOf(prediction: Prediction, { target, support }: Predictor) {
  const shareOf = ([from, to]: Range) =>
    prediction.cdf(to) -
    prediction.cdf(from) +
    (support.whole || from === support.lower || from === support.upper
      ? Math.exp(prediction.logLikelihood(from))
      : 0);
  const ranges = rangesOf(prediction, shareOf, support.whole ? 1 : 0);
  const widths = ranges.map(([from, to]) => to - from).filter((width) => width > 0);
  const write = (value: number) =>
    rounded(
      value,
      value === support.lower || value === support.upper || widths.length === 0 ? 0 : Math.min(...widths),
    );
  const text = words();
  const span = ([from, to]: Range) => (from === to ? write(from) : `${write(from)}${text.to}${write(to)}`);
  const [first, second] = ranges as [Range, Range?];
  const values = {
    t: target,
    mode: write(prediction.modes()[0] as number),
    median: write(prediction.quantile(0.5)),
    first: span(first),
    ...(second && { second: span(second), p: percent(shareOf(first)), q: percent(shareOf(second)) }),
  };
  return { ranges, sentence: sentenceOf(second ? text.twoAnswers : text.oneAnswer, values) };
}

/** The smallest regions, joined across all but one clear gap. `step` parts values that are neighbours. */
function rangesOf(prediction: Prediction, shareOf: (range: Range) => number, step: number): Range[] {
  const regions = prediction.regions(HELD);
  const ends = regions.flat();
  const whole: Range = [ends[0] as number, ends.at(-1) as number];
  const gaps = regions.slice(1).map(([from], i): Range => [(regions[i] as Range)[1], from]);
  const [gap] = gaps.sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  if (gap && gap[1] - gap[0] - step >= LEAST_GAP * (whole[1] - whole[0])) {
    const two: Range[] = [
      [whole[0], gap[0]],
      [gap[1], whole[1]],
    ];
    if (two.every((range) => shareOf(range) >= LEAST_SHARE)) return two;
  }
  // An answer with a chance under 10% can lie outside the smallest regions. Each then gets its own middle 90%.
  const share = shareBelowValley(prediction, whole, step);
  const middle = (from: number, to: number) =>
    [(1 - HELD) / 2, (1 + HELD) / 2].map((p) => prediction.quantile(from + p * (to - from))) as Range;
  if (share) return [middle(0, share), middle(share, 1)];
  return gap && shareOf(whole) > (1 + HELD) / 2 ? [middle(0, 1)] : [whole];
}

/** The probability below a deep valley between the likeliest answer and one outside `range`, if there is one. */
function shareBelowValley(prediction: Prediction, [from, to]: Range, step: number): number | undefined {
  const [best, ...others] = prediction.modes() as [number, ...number[]];
  for (const other of others.filter((mode) => mode < from || mode > to)) {
    const between = Array.from({ length: 39 }, (_, i) => best + ((i + 1) * (other - best)) / 40);
    const places = step > 0 ? between.map(Math.round) : between;
    const heights = places.map((t) => prediction.logLikelihood(t));
    const lowest = Math.min(...heights);
    const share = prediction.cdf(places[heights.indexOf(lowest)] as number);
    const isDeep =
      lowest < Math.min(...[best, other].map((t) => prediction.logLikelihood(t))) + Math.log(DEEP);
    if (isDeep && Math.min(share, 1 - share) >= LEAST_SHARE) return share;
  }
  return undefined;
}
