// A canvas that is painted again when its size, the theme or its subject changes.

import { h } from "../../common/dom.js";
import { paletteOf } from "../../common/palette.js";
import type { Palette } from "../../engine/wasm.js";

type Paint = (
  context: CanvasRenderingContext2D,
  size: { width: number; height: number },
  palette: Palette,
) => void;

export class ResponsiveCanvas {
  readonly canvas: HTMLCanvasElement;
  #paint: Paint;
  #timer: number | undefined;
  #observers = [new ResizeObserver(() => this.#soon()), new MutationObserver(() => this.#soon())] as const;

  constructor(name: string, paint: Paint) {
    this.canvas = h("canvas", { role: "img", class: `picture-${name}` });
    this.#paint = paint;
    this.#observers[0].observe(this.canvas);
    this.#observers[1].observe(document.documentElement, { attributeFilter: ["class"] });
  }

  /** `description` is for those who cannot see it. */
  repaint(description: string): void {
    this.canvas.ariaLabel = description;
    this.#soon();
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const observer of this.#observers) observer.disconnect();
  }

  /** Each picture is a task of its own, so that none is long. */
  #soon(): void {
    this.#timer ??= window.setTimeout(() => {
      this.#timer = undefined;
      const { clientWidth: width, clientHeight: height } = this.canvas;
      const context = this.canvas.getContext("2d");
      if (width === 0 || !context) return;
      const pixels = {
        width: Math.round(width * devicePixelRatio),
        height: Math.round(height * devicePixelRatio),
      };
      if (pixels.width !== this.canvas.width || pixels.height !== this.canvas.height)
        Object.assign(this.canvas, pixels);
      this.#paint(context, { width, height }, paletteOf(this.canvas));
    });
  }
}
