import type { Prose } from "./index.js";
import { lesson as zh } from "./zh/lesson.js";

export const PROSE: Prose = { zh };
