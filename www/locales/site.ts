import { site as en } from "./en/site.js";
import type { Language } from "./index.js";
import { site as zh } from "./zh/site.js";

export const SITE: Record<Language, typeof en> = { en, zh };
