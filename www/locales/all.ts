// One line for each language, under the first part of its language tag.

export { en } from "./en/element.js";
export { zh } from "./zh/element.js";
