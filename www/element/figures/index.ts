import type { Settings } from "../settings/settings.js";
import * as all from "./all.js";
import type { AnyFigure } from "./figure.js";

/** The main figure comes first. */
export const FIGURES: Record<string, AnyFigure> = Object.assign({ density: all.density }, all);

export const figureOf = ({ figure }: Settings): AnyFigure => FIGURES[figure] as AnyFigure;
