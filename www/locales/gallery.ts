import { gallery as en } from "./en/gallery.js";
import type { Language, Prose } from "./index.js";
import { prose, gallery as zh } from "./zh/gallery.js";

export const GALLERY: Record<Language, typeof en> = { en, zh };
export const PROSE: Prose = { zh: prose };
