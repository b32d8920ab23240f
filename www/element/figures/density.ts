import { h } from "../../common/dom.js";
import { brief, format, numeral, numerals, percent, position, significant } from "../../common/format.js";
import { colorOf } from "../../common/palette.js";
import type { DensityFacts, Quality } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import { type Context, clamp, type Figure, heaviest, sentence } from "./figure.js";

/** α, μ and σ of each component at the active slice. Before there are any, dashes hold the room. */
function parameters(
  slice: DensityFacts["active"] | undefined,
  { components, xName, xSpan, locale }: Context,
): Node {
  const { x = Number.NaN, alpha = new Array(components).fill(Number.NaN), mu = [], sigma = [] } = slice ?? {};
  // The centres have the digits that the narrowest width gives a meaning to, but a wide one never many more.
  const finest = Math.min(...sigma.filter((_, i) => alpha[i] > 0.01)) / 10;
  const resolution = (i: number) => Math.max(finest, (sigma[i] ?? 0) / 200);
  const chip = (i: number) => {
    const value = (letter: string, text: string) =>
      h("span", {}, h("b", {}, letter, h("sub", {}, `${i + 1}`)), ` ${text}`);
    const center = numeral(mu[i] ?? Number.NaN, resolution(i));
    const spread = significant(sigma[i] ?? Number.NaN);
    return h(
      "li",
      { class: colorOf(i) },
      value("α", numeral(alpha[i])),
      value("μ", center),
      value("σ", spread),
    );
  };
  const where = format(locale.figures.density.atSlice, {
    name: xName.length > 3 ? "" : `${xName} = `,
    x: position(x, xSpan),
  });
  return h(
    "div",
    { class: "parameters", translate: "no" },
    h("p", {}, where),
    h("ul", {}, ...heaviest(alpha).map(chip)),
  );
}

function quality(quality: Quality | null | undefined, { figures: { density: text } }: Locale): string {
  if (!quality) return "";
  const count = quality.heldOutPoints;
  return format(text.quality, {
    where: count === null ? text.onTraining : format(text.onHeldOut, { count }),
    loss: brief(quality.loss),
    against:
      quality.gaussianLoss === null ? "" : format(text.against, { gaussian: brief(quality.gaussianLoss) }),
    half: percent(quality.coverage50),
    most: percent(quality.coverage90),
  });
}

function givenLoss(facts: DensityFacts | undefined, { figures }: Locale): string {
  const [loss = 0, count] = facts?.givenLoss ?? [];
  return count ? format(figures.density.givenLoss, { count, loss: brief(loss ?? Infinity, 0.001) }) : "";
}

export const density: Figure<"density"> = {
  draws: "density",
  request: ({ figures }) => figures.density.labels,
  preset: () => ({}),
  offers: ["examples", "layers"],

  heights(width, { panels, slices }, { show, band }) {
    const count = panels.reduce((sum, panel) => sum + (panel === "slices" ? (slices?.length ?? 3) : 1), 0);
    // With no layer to show, the panels stand in rows of four, or of two.
    if (show.length === 0 && count > 0)
      return {
        wide: clamp(width / Math.min(count, 4) / 1.6, 170, 300) * Math.ceil(count / 4),
        narrow: [0, (count === 1 ? clamp(width / 1.6, 170, 300) : 140) * Math.ceil(count / 2)],
      };
    const hasBand = band && show.includes("mixing");
    return {
      wide: Math.max(clamp(width * 0.48, 340, 520) + (hasBand ? 40 : 0), 112 * count),
      narrow: [
        clamp(width * 0.92, 280, 440) + (hasBand ? 70 : 0),
        count === 1 ? 160 : 132 * Math.ceil(count / 2),
      ],
    };
  },

  comparisons: ({ show, panels, options }) => [
    ...(options.optimizer === "soap" && panels.includes("loss") ? [{ optimizer: "adam" }] : []),
    ...(show?.includes("least-squares") ? [{ loss: "squared-error" }] : []),
    ...(panels.includes("calibration") ? [{ loss: "likelihood", components: 1 }] : []),
  ],

  readout(facts, context) {
    const { layout, settings, components, locale } = context;
    return [
      ...(layout.show.includes("slices") && components > 0 ? [parameters(facts?.active, context)] : []),
      ...(facts?.givenLoss && !settings.panels.includes("loss") && layout.show.length > 0
        ? [sentence(givenLoss(facts, locale))]
        : []),
      ...(settings.panels.includes("calibration") ? [sentence(quality(facts?.quality, locale))] : []),
    ];
  },

  describe(facts, { layout: { show }, xName, tName, xSpan, locale }) {
    const text = locale.figures.density;
    const sentences = [text.about];
    if (facts?.active) {
      const isAnswer = show.includes("least-squares") && !show.includes("density");
      sentences.push(isAnswer ? text.answer : text.shows);
      if (isAnswer && facts.trueDensity !== null) sentences.push(text.truth);
    }
    const values = {
      xName,
      tName,
      slices: facts?.slices.map((x) => position(x, xSpan)),
      peaks: facts?.peaks,
      x: position(facts?.active?.x ?? Number.NaN, xSpan),
      truth: numeral(facts?.trueDensity ?? Number.NaN),
      alpha: numerals(facts?.active?.alpha ?? []),
      mu: facts?.active?.mu.map(significant),
    };
    return [
      ...sentences.map((template) => format(template, values)),
      facts?.doubt ? text.doubts[facts.doubt] : "",
      givenLoss(facts, locale),
      quality(facts?.quality, locale),
    ];
  },
};
