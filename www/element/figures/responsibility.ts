import { h, math } from "../../common/dom.js";
import { brief, format, numerals, position, significant } from "../../common/format.js";
import { colorOf } from "../../common/palette.js";
import { clamp, type Figure, heaviest } from "./figure.js";

const op = (text: string) => math("mo", { stretchy: "false" }, text);
const minusLn = (sign: string) => [op(sign), math("mo", { form: "prefix" }, "−"), math("mi", {}, "ln")];

/** Three significant digits of e to this power, which may be too small for any float. */
function number(log = Number.NaN): Element {
  const exponent = Math.floor(log / Math.LN10);
  const isTiny = exponent < -300 && exponent > -1e12;
  const text = isTiny
    ? `${Math.exp(log - exponent * Math.LN10).toFixed(2)}e−${-exponent}`
    : significant(Math.exp(log));
  return math("mn", {}, text);
}

export const responsibility: Figure<"responsibility"> = {
  draws: "responsibility",
  request: ({ figures }) => figures.responsibility.labels,
  preset: () => ({ point: "0.45 0.72" }),
  heights: (width) => ({ wide: clamp(width * 0.46, 340, 420), narrow: [clamp(width * 0.85, 260, 380), 150] }),
  handle: "point",

  /** E = −ln Σ αᵢ Nᵢ, with the picked point's numbers in it. */
  readout(facts) {
    const { alpha = [], logNormal = [], loss = Number.NaN } = facts ?? {};
    const term = (i: number, rank: number) =>
      math(
        "math",
        {},
        rank > 0 && math("mo", { form: "infix" }, "+"),
        math("mrow", { class: colorOf(i) }, number(Math.log(alpha[i] ?? 0)), op("×"), number(logNormal[i])),
      );
    const parts = [
      math("math", {}, math("mi", {}, "E"), ...minusLn("="), op("(")),
      ...heaviest(alpha).map(term),
      math("math", {}, alpha.length > 8 && op("+ …"), op(")")),
      math("math", {}, ...minusLn("≈"), op("("), number(-loss), op(")")),
      math("math", {}, op("≈"), math("mn", {}, brief(loss))),
    ];
    return [h("p", { class: "formula" }, ...parts)];
  },

  describe(facts, { locale, xSpan }) {
    const { about, shows } = locale.figures.responsibility;
    if (!facts) return [about];
    const { x, t, gamma, loss } = facts;
    return [
      about,
      format(shows, { x: position(x, xSpan), t: position(t), gamma: numerals(gamma), loss: brief(loss) }),
    ];
  },
};
