import type { Settings } from "../settings/settings.js";
import * as all from "./all.js";
import type { AnyFigure } from "./figure.js";

export const FIGURES: Record<string, AnyFigure> = Object.fromEntries(
  Object.entries(all).sort(([, a], [, b]) => a.rank - b.rank),
);

export const figureOf = ({ figure }: Settings): AnyFigure => FIGURES[figure] as AnyFigure;
