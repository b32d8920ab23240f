import { brief, format, position } from "../../common/format.js";
import type { Example } from "../../engine/wasm.js";
import { OPTIONS, type Rival, without } from "../settings/attributes.js";
import { type Figure, sentence } from "./figure.js";
import { flowSlider, lineupOf, listed, scoresOf } from "./rivals.js";

const RIVALS: Rival[] = ["least-squares", "bins", "quantiles", "flow"];
/** The problems that have a button. */
const PROBLEMS: Example[] = ["inverse-sinusoid", "wave", "checkers"];
/** How long the flow's samples travel, in seconds. */
const DURATION = 2.5;
/** The least width of a method's panel. */
const PANEL = 150;
/** On fewer points than these, a loss is uncertain by more than the usual gaps between the methods. */
const FEW_SCORED = 100;

export const race: Figure<"race"> = {
  draws: "race",
  request: ({ figures, methods }, settings, { seconds, take }) => ({
    lineup: lineupOf(settings, RIVALS, methods),
    labels: figures.race.labels,
    truth: figures.density.labels.truth,
    travelled: Math.min(seconds / DURATION, 1),
    seed: take,
  }),
  preset: () => ({ example: "wave", rivals: "bins quantiles flow" }),
  heights(width, { rivals = [] }) {
    const rows = Math.ceil((1 + new Set(rivals).size) / Math.max(Math.floor(width / PANEL), 1));
    return { wide: 30 + 420 * rows, narrow: [30 + 340 * rows, 0] };
  },
  rivals: RIVALS,
  scores: ({ standings }) => scoresOf(standings, "loss"),
  needsTestPoints: true,
  hasOneSlice: true,
  omits: ["columns"],
  offers: ["examples"],
  examples: [...PROBLEMS, "forward-sinusoid", "gaussian-sinusoid", "spiral", "ring"],
  motion: { duration: ({ rivals }) => (rivals?.includes("flow") ? DURATION : 0) },
  movesOnlyRivals: true,
  slider: flowSlider,

  buttons({ text, origin, rivals }, { figures, examples }) {
    const problems = (origin.recipe.includes("example") ? PROBLEMS : []).map((example) => ({
      label: examples[example],
      sets: { ...without([...OPTIONS, "points", "noise", "slices"]), example },
      isPressed: text.example === example,
    }));
    return [
      ...problems,
      ...(rivals?.includes("flow") ? [{ label: figures.race.sample, moves: "start" as const }] : []),
    ];
  },

  readout(facts, { settings, locale }) {
    if (settings.origin.kind !== "own") return [];
    const { scoredOn, scoredOnFew, unscored } = locale.figures.race;
    const count = facts?.scored ?? 0;
    const template = count === 0 ? unscored : count < FEW_SCORED ? scoredOnFew : scoredOn;
    return [sentence(facts && format(template, { count }))];
  },

  describe(facts, { locale, xName, xSpan }) {
    const { about, shows, slice } = locale.figures.race;
    if (!facts) return [about];
    const losses = listed(facts.standings, locale, (loss) => brief(loss));
    return [
      about,
      losses.length > 0 ? format(shows, { losses }) : "",
      format(slice, { xName, x: position(facts.x, xSpan) }),
    ];
  },
};
