// The colours of palette.css, for code.

import type { Palette } from "../engine/wasm.js";

export const ROLES = ["paper", "ink", "muted", "grid", "density"] as const;
export const COMPONENTS = [1, 2, 3, 4, 5, 6, 7, 8];

/** The class that gives text the colour of component i. */
export const colorOf = (i: number): string => `c${COMPONENTS[i % COMPONENTS.length]}`;

/** The colours and the font that the styles give an element. */
export function paletteOf(element: HTMLElement): Palette {
  const style = getComputedStyle(element);
  const color = (name: string) => {
    const text = style.getPropertyValue(`--${name}`).trim();
    if (/^(#|rgb)/.test(text)) return text;
    // A canvas knows no `currentColor` or `light-dark()`, so the browser works those out first.
    element.style.color = text;
    const worked = style.color;
    element.style.color = "";
    return worked;
  };
  const roles = Object.fromEntries(ROLES.map((role) => [role, color(role)]));
  const components = COMPONENTS.map((_, i) => color(colorOf(i)));
  return { ...(roles as Record<(typeof ROLES)[number], string>), components, font: style.fontFamily };
}

let pixel: CanvasRenderingContext2D | null | undefined;

/** The red, green, blue and opacity of any CSS colours, each painted over the one before. */
export function bytesOf(...colors: string[]): number[] {
  pixel ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pixel) return [];
  pixel.clearRect(0, 0, 1, 1);
  for (const color of colors) {
    pixel.fillStyle = color;
    pixel.fillRect(0, 0, 1, 1);
  }
  return [...pixel.getImageData(0, 0, 1, 1).data];
}

/** The same colours as #rrggbb, the one spelling that every drawing program reads. */
export function inHex(palette: Palette): Palette {
  const byte = (value: number) => value.toString(16).padStart(2, "0");
  const hex = (color: string) => `#${bytesOf("#fff", palette.paper, color).slice(0, 3).map(byte).join("")}`;
  const roles = Object.fromEntries(ROLES.map((role) => [role, hex(palette[role])]));
  return { ...palette, ...roles, components: palette.components.map(hex) };
}
