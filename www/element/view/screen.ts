// A figure's canvas in the page. It shows the newest drawing, whoever has painted it.

import { h } from "../../common/dom.js";
import { nextTask } from "../../engine/turns.js";
import { type OpenDrawing, type Palette, Pass, using } from "../../engine/wasm.js";
import { canPaintElsewhere, paintElsewhere } from "./painter.js";

/** A motion of fewer frames than these, such as a quick refit, is over before a worker could start. */
const FEWEST_FRAMES = 3;

export interface Pixels {
  width: number;
  height: number;
}

/** What is known of a drawing that decides who paints it. */
interface Occasion {
  /** Whether it is a frame of a motion. */
  isPassing: boolean;
  /** Whether it has taken so long that painting it too might stall the page. */
  wasSlow: boolean;
}

/** The canvas's context, at this size. */
export function contextOf(canvas: HTMLCanvasElement, size: Pixels): CanvasRenderingContext2D | null {
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = canvas.getContext("2d");
  // A canvas that is not in the figure would take its direction from the page.
  if (context) context.direction = "ltr";
  return context;
}

export class Screen {
  readonly canvas = h("canvas", { role: "img", width: "0", height: "0" });
  /** The frames of the present motion so far. */
  #frames = 0;
  /** The drawing that is yet to be painted, and what is to follow it. A newer picture on the canvas drops it. */
  #away: { onBack?(): void } | undefined;

  /** Whether the last frame is yet to be painted. If it is, `onBack` is called once it has been. */
  isBusy(onBack: () => void): boolean {
    if (this.#away) this.#away.onBack = onBack;
    return Boolean(this.#away);
  }

  /**
   * Paints the drawing, and frees it. A worker paints the shapes of a lasting motion, and a slow one is
   * never painted in the task that made it. Any other is on the canvas when this returns.
   */
  show(drawing: OpenDrawing, size: Pixels, palette: Palette, { isPassing, wasSlow }: Occasion): void {
    this.#frames = isPassing ? this.#frames + 1 : 0;
    this.#away = undefined;
    if (this.#frames >= FEWEST_FRAMES && canPaintElsewhere()) {
      const shapes = paintElsewhere(drawing.toBytes(), palette, size.width, size.height);
      void this.#showWith(shapes, drawing, size, palette);
    } else if (wasSlow) void this.#showWith(nextTask(), drawing, size, palette);
    else this.#paint(drawing, size, palette);
  }

  /** Waits for a drawing's shapes. If there are none, the page paints it whole. */
  async #showWith(
    painting: Promise<ImageBitmap | undefined>,
    drawing: OpenDrawing,
    size: Pixels,
    palette: Palette,
  ) {
    const away: { onBack?(): void } = {};
    this.#away = away;
    const shapes = await painting;
    const isNewest = this.#away === away;
    if (isNewest) this.#away = undefined;
    try {
      if (!isNewest) drawing.free();
      else if (shapes) this.#compose(shapes, drawing, palette);
      else this.#paint(drawing, size, palette);
    } finally {
      shapes?.close();
    }
    if (isNewest) away.onBack?.();
  }

  /** Gives the canvas's memory back. A phone has little for all the canvases of a page. */
  release(): void {
    this.#away = undefined;
    if (this.canvas.width > 0) Object.assign(this.canvas, { width: 0, height: 0 });
  }

  #paint(drawing: OpenDrawing, size: Pixels, palette: Palette): void {
    const context = contextOf(this.canvas, size);
    using(drawing, () => context && drawing.paint(context, palette, Pass.Whole));
  }

  #compose(shapes: ImageBitmap, drawing: OpenDrawing, palette: Palette): void {
    const context = contextOf(this.canvas, { width: shapes.width, height: shapes.height });
    using(drawing, () => {
      if (!context) return;
      context.resetTransform();
      context.globalAlpha = 1;
      context.clearRect(0, 0, shapes.width, shapes.height);
      context.drawImage(shapes, 0, 0);
      drawing.paint(context, palette, Pass.Labels);
    });
  }
}
