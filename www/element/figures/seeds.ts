import { format, numeral, position, significant } from "../../common/format.js";
import type { SeedsFacts } from "../../engine/wasm.js";
import { type Context, clamp, type Figure, sentence } from "./figure.js";

function disagreement(facts: SeedsFacts | undefined, { locale, xName, xSpan }: Context): string {
  if (!facts) return "";
  const sigma = Math.max(...facts.sigma);
  const [low, high] = [Math.min(...facts.mu), Math.max(...facts.mu)].map((mu) => numeral(mu, sigma / 5));
  const x = position(facts.x, xSpan);
  return format(locale.figures.seeds.shows, { xName, x, low, high, sigma: significant(sigma) });
}

export const seeds: Figure<"seeds"> = {
  draws: "seeds",
  request: ({ figures }) => ({ beyond: figures.seeds.beyond }),
  preset: (_, hasOwnExample) => ({
    example: "forward-sinusoid",
    components: "1",
    "hidden-units": "8",
    "learning-rate": "0.01",
    ...(hasOwnExample && { points: "200", noise: "0.02", jitter: "0", epochs: "500", slices: "1.6" }),
  }),
  heights: (width) => ({ wide: clamp(width * 0.44, 320, 400), narrow: [clamp(width * 0.9, 280, 380), 150] }),
  omits: ["components"],
  comparisons: ({ options }) => [1, 2, 3, 4].map((more) => ({ seed: Number(options.seed) + more })),
  readout: (facts, context) => [sentence(disagreement(facts, context))],
  describe: (facts, context) => [context.locale.figures.seeds.about, disagreement(facts, context)],
};
