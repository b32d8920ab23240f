import { lab as en } from "./en/lab.js";
import type { Language, Prose } from "./index.js";
import { prose, lab as zh } from "./zh/lab.js";

export const LAB: Record<Language, typeof en> = { en, zh };
export const PROSE: Prose = { zh: prose };
