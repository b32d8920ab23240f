// In an annealed run σ falls evenly, so each step has its σ and each σ its step.

import { significant } from "../../common/format.js";
import type { Packed } from "../../engine/packed.js";
import * as phrase from "../../engine/phrase.js";
import { annealedSigmas, type Progress } from "../../engine/wasm.js";
import { badAttribute, type Settings } from "../settings/settings.js";

const endsOf = (data: Packed) => [...annealedSigmas(data.t.values)] as [number, number];

export function sigmaAt(data: Packed, { step, totalSteps }: Progress): number {
  const [first, last] = endsOf(data);
  return first + ((last - first) * step) / totalSteps;
}

/** The share of the run that is done when σ is that of the attribute `sigma`. */
export function shareAt(data: Packed, { sigma = Number.NaN, text }: Settings): number {
  const [first, last] = endsOf(data);
  const share = (sigma - first) / (last - first);
  // The message rounds the ends, and those have to pass.
  if (Math.abs(share - 0.5) < 0.505) return Math.min(Math.max(share, 0), 1);
  throw badAttribute("sigma", text.sigma, phrase.number_between(significant(last), significant(first)));
}
