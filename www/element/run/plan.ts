import { plainOptions } from "../../engine/errors.js";
import type { Packed } from "../../engine/packed.js";
import { heldOutShare, type Options } from "../../engine/wasm.js";
import type { Plan } from "../../training/runner.js";
import { chooseOptions } from "../../training/search.js";
import { figureOf } from "../figures/index.js";
import { rivalsOf } from "../figures/rivals.js";
import type { Settings } from "../settings/settings.js";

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

const searches = new WeakMap<Packed, Map<string, Promise<Options>>>();

/** What a quick search finds for the data. Links and embed code set every option, and so never search. */
async function found({ options, origin }: Settings, data: Packed): Promise<Options> {
  if (!origin.searches || (options.components !== undefined && options.epochs !== undefined)) return {};
  const given = plainOptions(Object.fromEntries(STRUCTURE.map((name) => [name, options[name]])) as Options);
  const [known, key] = [searches.get(data) ?? new Map(), JSON.stringify(given)];
  searches.set(data, known);
  if (!known.has(key)) known.set(key, chooseOptions(data, { ...given, seed: 1 }, true));
  return known.get(key).catch((error: unknown) => {
    known.delete(key);
    throw error;
  });
}

/** The main run, and all that the figure or one that follows it compares that with. Rust checks the options. */
export async function plannedRuns(
  settings: Settings,
  data: Packed,
  followers: Settings[],
): Promise<Pick<Plan, "runs" | "rivals">> {
  const validation = heldOutShare(data.x.values.length / data.x.width);
  const figures = [settings, ...followers];
  const methods = new Set(figures.flatMap((each) => rivalsOf(each, figureOf(each).rivals)));
  // A line that is solved takes one step. That leaves nothing to watch or to race, and the reader's controls no effect.
  const isTrained =
    settings.origin.kind === "formula" ||
    methods.size > 0 ||
    TRAINING.some((name) => settings.options[name] !== undefined);
  const main: Settings["options"] = {
    ...(await found(settings, data)),
    ...(isTrained && { closedForm: false }),
    validation,
    ...settings.options,
  };
  const whole = { loss: "likelihood", ...main };
  const differs = (changes: object) =>
    Object.entries(changes).some(([name, value]) => Reflect.get(whole, name) !== value);
  const wanted = figures.flatMap((each) => figureOf(each).comparisons?.(each) ?? []);
  if (methods.delete("leastSquares")) wanted.push({ loss: "squared-error" });
  const others = new Map(
    wanted.filter(differs).map((changes) => [JSON.stringify(changes), changes]),
  ).values();
  const runs = [main, ...[...others].map((changes) => ({ ...main, ...changes }))];
  return { runs: runs.map((run) => plainOptions(run as Options)), rivals: [...methods] };
}
