// From the settings to the networks that a worker is to train.

import { plainOptions } from "../../engine/errors.js";
import { type Packed, pointCount } from "../../engine/packed.js";
import { heldOutShare, type Method, type Options } from "../../engine/wasm.js";
import type { Plan } from "../../training/runner.js";
import { chooseOptions, chooseOptionsNow } from "../../training/search.js";
import { figureOf } from "../figures/index.js";
import { rivalsOf } from "../figures/rivals.js";
import type { Settings } from "../settings/settings.js";
import type { Source } from "./source.js";

/** The options that a search has to know of. The others only overrule what it finds, and so refit at once. */
const STRUCTURE = [
  "components",
  "hiddenUnits",
  "covariance",
  "homoscedastic",
  "closedForm",
  "inputScaling",
  "loss",
  "optimizer",
  "batchSize",
  "minSigma",
] as const;

/** These only have an effect in training. */
const TRAINING = ["optimizer", "learningRate", "schedule", "epochs", "jitter", "weightDecay"] as const;

/** An annealed run is always of two Gaussians, has no floor in the way of σ, and keeps its last weights. */
const ANNEALED = {
  components: 2,
  minSigma: 0.001,
  loss: "likelihood",
  closedForm: false,
  validation: 0,
  widening: 1,
};

/** The networks that figures compare the main one with: changes to its options, and other methods. */
export interface Companions {
  comparisons: Settings["options"][];
  methods: Method[];
  needsTestPoints: boolean;
}

export const companionsOf = (figures: Settings[]): Companions => ({
  comparisons: figures.flatMap((each) => figureOf(each).comparisons?.(each) ?? []),
  methods: [...new Set(figures.flatMap((each) => rivalsOf(each, figureOf(each).rivals)))],
  needsTestPoints: figures.some((each) => figureOf(each).needsTestPoints),
});

/** Whether a figure has gaps without its companions. Those of the main plot only add to it. */
export function needsCompanions(settings: Settings): boolean {
  const { comparisons, methods } = companionsOf([settings]);
  return figureOf(settings).draws !== "density" && comparisons.length + methods.length > 0;
}

/** What each search has found, by its data and by the options that it was given. */
const searches = new WeakMap<Packed, Map<string, Options>>();

/** The options that a quick search is given, if the figure has one. Links and embed code set every option, and so have none. */
function givenToSearch(settings: Settings): Options | undefined {
  const { options, origin } = settings;
  const isSettled = options.components !== undefined && options.epochs !== undefined;
  if (!origin.searches || isSettled || figureOf(settings).annealing) return undefined;
  const given = Object.fromEntries(STRUCTURE.map((name) => [name, options[name]]));
  return plainOptions({ ...given, seed: 1 } as Options);
}

const foundBefore = (data: Packed, given: Options | undefined) =>
  given ? searches.get(data)?.get(JSON.stringify(given)) : {};

export const needsSearch = (settings: Settings, data: Packed): boolean =>
  !foundBefore(data, givenToSearch(settings));

function remember(data: Packed, given: Options | undefined, found: Options): Options {
  if (given) searches.set(data, (searches.get(data) ?? new Map()).set(JSON.stringify(given), found));
  return found;
}

/** The plan for a source that has data, with the options that a search in the workers finds. */
export async function planOf(settings: Settings, source: Source, companions: Companions): Promise<Plan> {
  const data = source.data as Packed;
  const given = givenToSearch(settings);
  const found = foundBefore(data, given) ?? (await chooseOptions(data, given as Options));
  return planWith(remember(data, given, found), settings, source, companions);
}

/** The same plan, for when the page cannot wait for a worker. */
export function planNow(settings: Settings, source: Source, companions: Companions): Plan {
  const data = source.data as Packed;
  const given = givenToSearch(settings);
  const found = foundBefore(data, given) ?? chooseOptionsNow(data, given as Options);
  return planWith(remember(data, given, found), settings, source, companions);
}

/** The main run, and all that it is compared with. Rust checks the options. */
function planWith(
  found: Options,
  settings: Settings,
  source: Source,
  { comparisons, methods }: Companions,
): Plan {
  const data = source.data as Packed;
  const points = pointCount(data);
  const annealing = figureOf(settings).annealing?.(points);
  // A line that is solved takes one step. That leaves nothing to watch or to race, and the reader's controls no effect.
  const isTrained =
    settings.origin.kind === "formula" ||
    methods.length > 0 ||
    TRAINING.some((name) => settings.options[name] !== undefined);
  const main: Settings["options"] = {
    ...found,
    ...(isTrained && { closedForm: false }),
    validation: heldOutShare(points),
    ...annealing,
    ...settings.options,
    ...(annealing && ANNEALED),
  };
  const whole = { loss: "likelihood", ...main };
  const differs = (changes: object) =>
    Object.entries(changes).some(([name, value]) => Reflect.get(whole, name) !== value);
  const wanted = [...comparisons, ...(methods.includes("leastSquares") ? [{ loss: "squared-error" }] : [])];
  const others = new Map(wanted.filter(differs).map((changes) => [JSON.stringify(changes), changes]));
  const runs = [main, ...[...others.values()].map((changes) => ({ ...main, ...changes }))];
  return {
    kind: "watched",
    isAnnealed: Boolean(annealing),
    data,
    fresh: source.fresh,
    runs: runs.map((run) => plainOptions(run as Options)),
    rivals: methods.filter((method) => method !== "leastSquares"),
  };
}
