// A worker's side of painting a figure. It keeps nothing of any figure's.

import { OpenDrawing, type Palette, Pass, using } from "../engine/wasm.js";

let canvas: OffscreenCanvas | undefined;

/** All of a drawing but its labels, on so many pixels. */
export function paintShapes(bytes: Uint8Array, palette: Palette, width: number, height: number): ImageBitmap {
  canvas ??= new OffscreenCanvas(width, height);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  using(OpenDrawing.fromBytes(bytes), (drawing) => drawing.paint(context, palette, Pass.Shapes));
  return canvas.transferToImageBitmap();
}
