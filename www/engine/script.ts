/** Gives the text of dist/mixture-density.js. A bundle that has imported the package cannot. */
export const script: (() => string) | undefined =
  typeof wholeScript === "undefined" ? undefined : () => `(${wholeScript})();\n`;
