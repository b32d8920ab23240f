import { plainOptions } from "../../engine/errors.js";
import { heldOutShare, type Options } from "../../engine/wasm.js";
import { figureOf } from "../figures/index.js";
import type { Settings } from "../settings/settings.js";

/** The main run's options, then those of the runs that the figure compares it with. Rust checks them. */
export function plannedRuns(settings: Settings, points: number): Options[] {
  const main: Settings["options"] = { validation: heldOutShare(points), ...settings.options };
  const whole = { loss: "likelihood", ...main };
  const differs = (changes: object) =>
    Object.entries(changes).some(([name, value]) => Reflect.get(whole, name) !== value);
  const rivals = figureOf(settings).rivals?.(settings).filter(differs) ?? [];
  return [main, ...rivals.map((changes) => ({ ...main, ...changes }))].map((run) =>
    plainOptions(run as Options),
  );
}
