// A figure's numbers in words: the readout under it, and its description for those who cannot see it.

import type { Progress } from "../engine/types.js";
import { PLOTS } from "./attributes.js";
import { format, h, math, numeral, significant } from "./dom.js";
import type { Drawing, View } from "./picture.js";
import type { Strings } from "./strings.js";

type Facts = Drawing["facts"];

/** The most components that are listed. Beyond that, the heaviest are. */
const MOST_LISTED = 8;

const colorOf = (i: number) => `c${(i % 6) + 1}`;
const percent = (share: number | undefined) => `${Math.round(100 * (share ?? 0))}%`;

/** A place on an axis, without the noise of its last bits. */
const position = (x: number) => (Number.isNaN(x) ? "–" : `${Number(x.toPrecision(7))}`.replace("-", "−"));

function listed(alpha: number[]): number[] {
  const heaviest = [...alpha.keys()].sort((a, b) => (alpha[b] ?? 0) - (alpha[a] ?? 0));
  return heaviest.slice(0, MOST_LISTED).sort((a, b) => a - b);
}

/** α, μ and σ of each component at the active slice. Before there are any, dashes hold the room. */
function parameters(facts: Facts, count: number, name: string, strings: Strings): Node {
  const { x, alpha = new Array(count).fill(Number.NaN), mu = [], sigma = [] } = facts;
  const resolution = Math.min(...sigma.filter((_, i) => alpha[i] > 0.01)) / 10;
  const chip = (i: number) => {
    const value = (letter: string, text: string) =>
      h("span", {}, h("b", {}, letter, h("sub", {}, `${i + 1}`)), ` ${text}`);
    const [center, spread] = [numeral(mu[i] ?? Number.NaN, resolution), significant(sigma[i] ?? Number.NaN)];
    return h(
      "li",
      { class: colorOf(i) },
      value("α", numeral(alpha[i])),
      value("μ", center),
      value("σ", spread),
    );
  };
  const where = format(strings.atSlice, {
    name: name.length > 3 ? "" : `${name} = `,
    x: position(x?.[0] ?? Number.NaN),
  });
  return h("div", { class: "parameters" }, h("p", {}, where), h("ul", {}, ...listed(alpha).map(chip)));
}

/** E = −ln Σ αᵢ Nᵢ, with the picked point's numbers in it. */
function lossFormula({ alpha = [], normal = [], density = [], loss = [] }: Facts): Node {
  const [op, number] = [
    (text: string) => math("mo", { stretchy: "false" }, text),
    (value?: number) => math("mn", {}, numeral(value ?? Number.NaN)),
  ];
  const minusLn = () => [op("="), math("mo", { form: "prefix" }, "−"), math("mi", {}, "ln")];
  const term = (i: number, rank: number) =>
    math(
      "math",
      {},
      rank > 0 && math("mo", { form: "infix" }, "+"),
      math("mrow", { class: colorOf(i) }, number(alpha[i]), op("×"), number(normal[i])),
    );
  const p = density[0] ?? Number.NaN;
  return h(
    "p",
    { class: "formula" },
    math("math", {}, math("mi", {}, "E"), ...minusLn(), op("(")),
    ...listed(alpha).map(term),
    math("math", {}, op(")")),
    math(
      "math",
      {},
      ...minusLn(),
      op("("),
      math("mn", {}, p > 0 && p < 0.01 ? p.toExponential(1).replace("-", "−") : numeral(p)),
      op(")"),
    ),
    math("math", {}, op("="), number(loss[0])),
  );
}

function quality({ coverage, comparison = [], heldOutPoints = [] }: Facts, strings: Strings): string {
  if (!coverage) return "";
  const [loss, gaussian = "–"] = comparison.map((value) => numeral(value));
  const where = format(heldOutPoints.length > 0 ? strings.onHeldOut : strings.onTraining, {
    count: heldOutPoints[0],
  });
  return format(strings.quality, {
    where,
    loss,
    gaussian,
    half: percent(coverage[0]),
    most: percent(coverage[1]),
  });
}

function armMisses({ miss = [] }: Facts, strings: Strings): string {
  const [leastSquares, ...mixture] = miss;
  const values = {
    leastSquares: numeral(leastSquares ?? Number.NaN, 0.0001),
    mixture: mixture.map((miss) => numeral(miss, 0.0001)),
  };
  return leastSquares === undefined ? "" : format(strings.armMisses, values);
}

export function readout(
  view: Pick<View, "figure" | "show" | "panels">,
  facts: Facts,
  components: number,
  name: string,
  strings: Strings,
): Node[] {
  if (view.figure === "responsibility") return [lossFormula(facts)];
  if (view.figure === "arm") return [h("p", { class: "sentence" }, armMisses(facts, strings))];
  if (!PLOTS.includes(view.figure)) return [];
  return [
    ...(view.show.includes("slices") && components > 0 ? [parameters(facts, components, name, strings)] : []),
    ...(view.panels.includes("calibration") ? [h("p", { class: "sentence" }, quality(facts, strings))] : []),
  ];
}

export function description(
  view: View,
  facts: Facts,
  progress: Progress | undefined,
  [x, t]: string[],
  strings: Strings,
): string {
  const all = (name: string, resolution = 0.01) =>
    facts[name]?.map((value) => numeral(value, resolution)) ?? [];
  const values = {
    ...{
      xName: x,
      tName: t,
      step: progress?.step,
      total: progress?.totalSteps,
      near: percent(facts.near?.[0]),
    },
    ...Object.fromEntries(
      ["alpha", "gamma", "loss", "losses", "target", "heights"].map((name) => [name, all(name)]),
    ),
    ...Object.fromEntries(["mu", "sigma"].map((name) => [name, facts[name]?.map(significant)])),
    ...Object.fromEntries(["x", "t", "slices"].map((name) => [name, facts[name]?.map(position)])),
    ...{ peaks: facts.peaks, outputs: facts.outputs, miss: all("miss", 0.001), truth: all("trueDensity") },
    heldOut: numeral(progress?.validationLoss ?? progress?.loss ?? Number.NaN, 0.001),
  };
  const { describe } = strings;
  const isLeastSquares = view.show.includes("least-squares") && !view.show.includes("density");
  const kind = view.figure in describe ? (view.figure as keyof typeof describe) : "density";
  const hasModel = ["alpha", "miss", "near"].some((name) => facts[name]?.length);
  const sentences = [
    describe[kind][0],
    progress && (progress.validationLoss === undefined ? strings.describeRun : strings.describeHeldOut),
    hasModel && (kind === "density" && isLeastSquares ? strings.describeAnswer : describe[kind][1]),
    kind === "density" && isLeastSquares && facts.trueDensity?.length && strings.describeTruth,
  ];
  const extra = view.figure === "arm" ? armMisses(facts, strings) : quality(facts, strings);
  return `${format(sentences.filter(Boolean).join(" "), values)} ${extra}`.trim();
}
