import { LAB } from "../locales/lab.js";
import { language } from "../site/language.js";

/** The lab's words in the present language. */
export const words = () => LAB[language()];
