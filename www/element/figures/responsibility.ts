import { h, math } from "../../dom.js";
import { format, numeral, numerals, position } from "../../format.js";
import { colorOf } from "../../palette.js";
import { clamp, type Figure, heaviest } from "./figure.js";

const op = (text: string) => math("mo", { stretchy: "false" }, text);
const number = (value?: number) => math("mn", {}, numeral(value ?? Number.NaN));
const minusLn = () => [op("="), math("mo", { form: "prefix" }, "−"), math("mi", {}, "ln")];

export const responsibility: Figure<"responsibility"> = {
  draws: "responsibility",
  rank: 3,
  labels: ({ figures }) => figures.responsibility.labels,
  preset: () => ({ point: "0.45 0.72" }),
  heights: (width) => ({ wide: clamp(width * 0.46, 340, 420), narrow: [clamp(width * 0.85, 260, 380), 150] }),
  handle: "point",

  /** E = −ln Σ αᵢ Nᵢ, with the picked point's numbers in it. */
  readout(facts) {
    const { alpha = [], normal = [], density: p = Number.NaN, loss } = facts ?? {};
    const term = (i: number, rank: number) =>
      math(
        "math",
        {},
        rank > 0 && math("mo", { form: "infix" }, "+"),
        math("mrow", { class: colorOf(i) }, number(alpha[i]), op("×"), number(normal[i])),
      );
    const density = math("mn", {}, p > 0 && p < 0.01 ? p.toExponential(1).replace("-", "−") : numeral(p));
    const parts = [
      math("math", {}, math("mi", {}, "E"), ...minusLn(), op("(")),
      ...heaviest(alpha).map(term),
      math("math", {}, op(")")),
      math("math", {}, ...minusLn(), op("("), density, op(")")),
      math("math", {}, op("="), number(loss)),
    ];
    return [h("p", { class: "formula" }, ...parts)];
  },

  describe(facts, { locale }) {
    const { about, shows } = locale.figures.responsibility;
    if (!facts) return [about];
    const { x, t, gamma, loss } = facts;
    return [
      about,
      format(shows, { x: position(x), t: position(t), gamma: numerals(gamma), loss: numeral(loss) }),
    ];
  },
};
