// A figure's canvas in the page. It shows the newest drawing, whoever has painted it.

import { h } from "../../common/dom.js";
import { type OpenDrawing, type Palette, Pass, using } from "../../engine/wasm.js";
import { hasPainter, paintElsewhere } from "./painter.js";

export interface Pixels {
  width: number;
  height: number;
}

/** The canvas's context, at this size. */
export function contextOf(canvas: HTMLCanvasElement, size: Pixels): CanvasRenderingContext2D | null {
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  return canvas.getContext("2d");
}

export class Screen {
  readonly canvas = h("canvas", { role: "img", width: "0", height: "0" });
  /** The drawing that the worker has, and what is to follow it. A newer picture on the canvas drops it. */
  #away: { onBack?(): void } | undefined;

  /** Whether the worker is still painting the last frame. If it is, `onBack` is called when it has finished. */
  isBusy(onBack: () => void): boolean {
    if (this.#away) this.#away.onBack = onBack;
    return Boolean(this.#away);
  }

  /** Paints the drawing at once, and frees it. */
  show(drawing: OpenDrawing, size: Pixels, palette: Palette): void {
    this.#away = undefined;
    const context = contextOf(this.canvas, size);
    using(drawing, () => context && drawing.paint(context, palette, Pass.Whole));
  }

  /** The same for a frame of a motion, which may come a moment later. The worker paints its shapes, if it is there. */
  async showSoon(drawing: OpenDrawing, size: Pixels, palette: Palette): Promise<void> {
    if (!hasPainter()) return this.show(drawing, size, palette);
    const away: { onBack?(): void } = {};
    this.#away = away;
    const shapes = await paintElsewhere(drawing.toBytes(), palette, size.width, size.height);
    if (this.#away !== away) drawing.free();
    else {
      if (shapes) this.#compose(shapes, drawing, palette);
      else this.show(drawing, size, palette);
      this.#away = undefined;
      away.onBack?.();
    }
    shapes?.close();
  }

  /** Gives the canvas's memory back. A phone has little for all the canvases of a page. */
  release(): void {
    this.#away = undefined;
    if (this.canvas.width > 0) Object.assign(this.canvas, { width: 0, height: 0 });
  }

  #compose(shapes: ImageBitmap, drawing: OpenDrawing, palette: Palette): void {
    const context = contextOf(this.canvas, { width: shapes.width, height: shapes.height });
    context?.reset();
    context?.drawImage(shapes, 0, 0);
    using(drawing, () => context && drawing.paint(context, palette, Pass.Labels));
  }
}
