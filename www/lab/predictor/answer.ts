// A prediction as a sentence: the likeliest value, the median, and one 90% range or two.

import { h } from "../../common/dom.js";
import { format, percent } from "../../common/format.js";
import type { Form } from "../../engine/wasm.js";
import type { Prediction, Predictor } from "../../index.js";
import type { Notation } from "../parts/notation.js";
import { words } from "../words.js";
import { limitsOf } from "./limits.js";

type Range = [number, number];

/** The probability that the ranges hold together. */
const COVERAGE = 0.9;
/** A range that holds less than this is a tail, and no answer of its own. */
const LEAST_SHARE = 0.03;
/** A valley parts two answers if it falls below this share of the lower peak. A flat top has shallower ripples. */
const DEEP = 0.5;
/** Two ranges are one answer unless the gap between them is this share of their whole span. */
const LEAST_GAP = 0.1;

/** A filled template, with every value in bold but the target's name. */
function sentenceOf(template: string, values: Record<string, string>): (Node | string)[] {
  const parts = template.split(/{(\w+)}/);
  return parts.map((part, i) =>
    i % 2 === 0 ? part : part === "t" ? (values.t as string) : h("b", {}, values[part]),
  );
}

export function answerOf(prediction: Prediction, predictor: Predictor, form: Form, notation: Notation) {
  const { target, support } = predictor;
  const { step, pointMass } = form;
  const justBelow = (t: number) => t - (step / 2 || Math.abs(t) * 1e-12 || Number.MIN_VALUE);
  const shareOf = ([from, to]: Range) => prediction.cdf(to) - prediction.cdf(justBelow(from));
  const ranges = rangesOf(prediction, shareOf, step);
  const widths = ranges.map(([from, to]) => to - from).filter((width) => width > 0);
  const text = words();
  const limits = limitsOf(predictor);
  const isExact = (value: number) =>
    [support.lower, support.upper, pointMass].includes(value) || step % 1 > 0 || widths.length === 0;
  const write = (value: number) => {
    const number = notation.rounded(value, isExact(value) ? 0 : Math.min(...widths));
    const limit = limits.find((limit) => limit.value === value);
    return limit ? format(text.beyond[limit.sign], { value: number }) : number;
  };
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
  const regions = prediction.regions(COVERAGE);
  const ends = regions.flat();
  const whole: Range = [ends[0] as number, ends.at(-1) as number];
  const gaps = regions.slice(1).map(([from], i): Range => [(regions[i] as Range)[1], from]);
  const [gap] = gaps.sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  if (gap && gap[1] - gap[0] - step >= LEAST_GAP * (whole[1] - whole[0])) {
    const two: Range[] = [
      [whole[0], gap[0]],
      [gap[1], whole[1]],
    ];
    const peaks = two.map((range) => byLikelihood(prediction, range, step).at(-1)) as Range;
    const hasPointMass = step === 0 && two.some(([from, to]) => from === to);
    const isParted = hasPointMass || valleyBetween(prediction, peaks, step) !== undefined;
    if (isParted && two.every((range) => shareOf(range) >= LEAST_SHARE)) return two;
  }
  // An answer with a chance under 10% can lie outside the smallest regions. Each then gets its own middle 90%.
  const share = shareBelowValley(prediction, whole, step);
  const middle = (from: number, to: number) =>
    [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2].map((p) => prediction.quantile(from + p * (to - from))) as Range;
  if (share) return [middle(0, share), middle(share, 1)];
  // Joined across a gap, as to a small point mass far away, the smallest regions need not be the shortest range.
  const central = middle(0, 1);
  return [gap && central[1] - central[0] < whole[1] - whole[0] ? central : whole];
}

/** The probability below a deep valley between the likeliest answer and one outside `range`, if there is one. */
function shareBelowValley(prediction: Prediction, [from, to]: Range, step: number): number | undefined {
  const [best, ...others] = prediction.modes() as [number, ...number[]];
  for (const other of others.filter((mode) => mode < from || mode > to)) {
    const valley = valleyBetween(prediction, [best, other], step);
    const share = valley === undefined ? 0 : prediction.cdf(valley);
    if (Math.min(share, 1 - share) >= LEAST_SHARE) return share;
  }
  return undefined;
}

/** Values across a range, from the least likely to the likeliest. */
function byLikelihood(prediction: Prediction, [from, to]: Range, step: number): number[] {
  const across = Array.from({ length: 41 }, (_, i) => from + (i * (to - from)) / 40);
  const places = step > 0 ? across.map((t) => step * Math.round(t / step)) : across;
  const heights = new Map(places.map((t) => [t, prediction.logLikelihood(t)]));
  return places.sort((a, b) => Number(heights.get(a)) - Number(heights.get(b)));
}

/** The lowest place between two peaks, if it is deep. */
function valleyBetween(prediction: Prediction, peaks: Range, step: number): number | undefined {
  const [lowest = 0] = byLikelihood(prediction, peaks, step);
  const lowerPeak = Math.min(...peaks.map((t) => prediction.logLikelihood(t)));
  return prediction.logLikelihood(lowest) < lowerPeak + Math.log(DEEP) ? lowest : undefined;
}
