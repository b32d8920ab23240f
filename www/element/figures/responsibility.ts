import { h, math } from "../../common/dom.js";
import { brief, format, numerals, position } from "../../common/format.js";
import { colorOf } from "../../common/palette.js";
import { clamp, type Figure, heaviest, MOST_LISTED } from "./figure.js";

const op = (text: string) => math("mo", { stretchy: "false" }, text);
const minusLn = (sign: string) => [op(sign), math("mo", { form: "prefix" }, "−"), math("mi", {}, "ln")];
const decimal = (value: number) => math("mn", {}, brief(value));

/** Below this, e to a power is written with an exponent. */
const LEAST = Math.log(0.01);

/** e to this power, which may be too small for any float, as mathematics writes it. */
function power(log = Number.NaN): Element {
  if (!(log < LEAST)) return math("mn", {}, brief(Math.exp(log)));
  const exponent = Math.floor(log / Math.LN10);
  const digits = math("mn", {}, brief(Math.exp(log - exponent * Math.LN10), 0.1));
  const tens = math("msup", {}, math("mn", {}, "10"), math("mn", {}, brief(exponent, 1)));
  return math("mrow", {}, digits, op("×"), tens);
}

export const responsibility: Figure<"responsibility"> = {
  draws: "responsibility",
  request: ({ figures }) => figures.responsibility.labels,
  preset: () => ({ point: "0.45 0.72" }),
  heights: (width) => ({ wide: clamp(width * 0.46, 340, 420), narrow: [clamp(width * 0.85, 260, 380), 130] }),
  handle: "point",

  /** E = −ln Σ αᵢ Nᵢ, with the picked point's numbers in it. */
  readout(facts) {
    const { alpha = [], logNormal = [], loss = Number.NaN } = facts ?? {};
    const term = (i: number, rank: number) =>
      math(
        "math",
        {},
        rank > 0 && math("mo", { form: "infix" }, "+"),
        math(
          "mrow",
          { class: colorOf(i) },
          decimal(alpha[i] ?? 0),
          op("×"),
          decimal(Math.exp(logNormal[i] ?? 0)),
        ),
      );
    const parts = [
      math("math", {}, math("mi", {}, "E"), ...minusLn("="), op("(")),
      ...heaviest(alpha).map(term),
      math("math", {}, alpha.length > MOST_LISTED && op("+ …"), op(")")),
      math("math", {}, ...minusLn("≈"), op("("), power(-loss), op(")")),
      math("math", {}, op("≈"), math("mn", {}, brief(loss))),
    ];
    return [h("p", { class: "formula", translate: "no" }, ...parts)];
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
