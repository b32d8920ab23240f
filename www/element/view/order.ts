// From a figure's settings to what Rust is asked to draw.

import type { Layer, Request } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import type { Moment } from "../figures/figure.js";
import { figureOf } from "../figures/index.js";
import type { Settings } from "../settings/settings.js";
import { layOut } from "./layout.js";
import type { Order, Picture } from "./picture.js";

/** A figure as it stands, which can be drawn at any width and at any moment. */
export interface Content {
  picture: Picture;
  settings: Settings;
  locale: Locale;
  moment: Moment;
  /** The layers on the screen. An export has the same, though its own width would have others by default. */
  show?: Layer[];
  isPaper?: boolean;
}

/** There is none without data. It throws if the settings do not suit the data. */
export function orderOf(content: Content, width: number): Order | undefined {
  const { picture, settings, locale, moment, show, isPaper = false } = content;
  if (!picture.source) return undefined;
  const figure = figureOf(settings);
  const placed = picture.place(settings, picture.source);
  const count = placed.slices.length || 1;
  const active = Math.min(settings.activeSlice ?? (count + 1) >> 1, count) - 1;
  const pick = figure.pick?.(settings, moment.progress) ?? settings.point ?? [0.5, 0.5];
  const { panels, xRange, tRange, highlight } = settings;
  return {
    view: {
      ...layOut(settings, width, show),
      ...placed,
      panels,
      xRange,
      tRange,
      highlight,
      active,
      pick,
      isPaper,
    },
    request: { [figure.draws]: figure.request(locale, settings, moment) } as Request,
  };
}
