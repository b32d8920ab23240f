// The colours of palette.css, for code.

import type { Palette } from "./engine/wasm.js";

export const ROLES = ["paper", "ink", "muted", "grid", "density"] as const;
export const COMPONENTS = [1, 2, 3, 4, 5, 6];

/** The class that gives text the colour of component i. */
export const colorOf = (i: number): string => `c${COMPONENTS[i % COMPONENTS.length]}`;

/** The colours and the font that the styles give an element. */
export function paletteOf(element: Element): Palette {
  const style = getComputedStyle(element);
  const color = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const roles = Object.fromEntries(ROLES.map((role) => [role, color(role)]));
  const components = COMPONENTS.map((_, i) => color(colorOf(i)));
  return { ...(roles as Record<(typeof ROLES)[number], string>), components, font: style.fontFamily };
}
