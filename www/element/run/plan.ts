import { plainOptions } from "../../engine/errors.js";
import type { Packed } from "../../engine/packed.js";
import { heldOutShare, type Options } from "../../engine/wasm.js";
import { Job } from "../../training/job.js";
import { figureOf } from "../figures/index.js";
import type { Settings } from "../settings/settings.js";
import { BUDGET } from "./playback.js";

const searches = new WeakMap<Packed, Promise<number>>();

async function search(data: Packed): Promise<number> {
  const job = new Job({ kind: "quick", data, runs: [{ seed: 1 }] });
  try {
    for (;;) {
      const [run] = (await job.advance({ to: Infinity, budget: BUDGET })).runs;
      if (run) return run.model.options.components;
    }
  } catch (error) {
    searches.delete(data);
    throw error;
  } finally {
    job.stop();
  }
}

/** The number that the settings give or else that a quick search finds for the data. */
function componentsFor({ options, origin }: Settings, data: Packed): unknown {
  if (options.components !== undefined || options.loss === "squared-error" || !origin.searches)
    return options.components;
  if (!searches.has(data)) searches.set(data, search(data));
  return searches.get(data);
}

/** The main run's options, then those of the runs that the figure, or one that follows it, compares it with. Rust checks them. */
export async function plannedRuns(
  settings: Settings,
  data: Packed,
  followers: Settings[],
): Promise<Options[]> {
  const validation = heldOutShare(data.x.values.length / data.x.width);
  const main: Settings["options"] = {
    validation,
    ...settings.options,
    components: await componentsFor(settings, data),
  };
  const whole = { loss: "likelihood", ...main };
  const differs = (changes: object) =>
    Object.entries(changes).some(([name, value]) => Reflect.get(whole, name) !== value);
  const wanted = [settings, ...followers].flatMap(
    (each) => figureOf(each).rivals?.(each).filter(differs) ?? [],
  );
  const rivals = new Map(wanted.map((changes) => [JSON.stringify(changes), changes])).values();
  return [main, ...[...rivals].map((changes) => ({ ...main, ...changes }))].map((run) =>
    plainOptions(run as Options),
  );
}
