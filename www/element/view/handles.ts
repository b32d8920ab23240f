// The invisible handles over the canvas, by which mouse, touch and keyboard move what is drawn there.

import { h } from "../../dom.js";
import type { Frame, Report, View } from "../../engine/wasm.js";
import { format, numeral } from "../../format.js";
import type { Locale } from "../../locales/index.js";
import type { Figure } from "../figures/figure.js";

export interface HandleListener {
  pickSlice(index: number): void;
  moveSlices(xs: number[]): void;
  movePoint(point: number[]): void;
  turn(degrees: number): void;
  /** Adds points around this one to a sketch. */
  mark(point: number[], startsStroke: boolean): void;
}

type Kind = NonNullable<Figure["handle"]>;

/** Each key's move, in hundredths of the axis. */
const KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
  PageDown: [-10, 0],
  PageUp: [10, 0],
  Home: [-1000, 0],
  End: [1000, 0],
};

/** A round number near a hundredth of the range. */
const notch = ([low, high]: [number, number]) => 10 ** Math.round(Math.log10((high - low) / 100));

/** The nearest multiple of `step` within the range. */
function snap(value: number, [low, high]: [number, number], step: number): number {
  const count = Math.min(Math.max(Math.round(value / step), Math.ceil(low / step)), Math.floor(high / step));
  return Number((count * step).toPrecision(15));
}

/** A point within the frame, rounded to about a thousandth of each axis. */
function inside([x = 0, y = 0]: number[], frame: Frame): number[] {
  return [snap(x, frame.x, notch(frame.x) / 10), snap(y, frame.y, notch(frame.y) / 10)];
}

export class Handles {
  readonly element = h("div", { class: "handles" });
  #slices: HTMLElement[] = [];
  #other: { kind: Kind; surface: HTMLElement; handle: HTMLElement } | undefined;
  #state: { view: View; frame: Frame; xs: number[]; point: number[] } | undefined;

  constructor(readonly listener: HandleListener) {}

  update(view: View, { frame, tags }: Report, wanted: Kind | undefined, locale: Locale): void {
    const kind = frame ? wanted : undefined;
    if (this.#other?.kind !== kind) {
      this.#other?.surface.remove();
      this.#other?.handle.remove();
      this.#other = kind && this.#newSurface(kind);
    }
    for (const spare of this.#slices.splice(tags.length)) spare.remove();
    while (this.#slices.length < tags.length) this.#slices.push(this.#newSlice(this.#slices.length));
    if (!frame) return;
    const [xs, { rect }] = [tags.map(({ x }) => x), frame];
    const point = inside(view.pick, frame);
    this.#state = { view, frame, xs, point };

    const place = (node: HTMLElement, left: number, top: number, right: number, bottom: number) => {
      const [across, down] = [
        (x: number) => `${(100 * x) / view.width}%`,
        (y: number) => `${(100 * y) / view.height}%`,
      ];
      Object.assign(node.style, {
        left: across(left),
        top: down(top),
        width: across(right - left),
        height: down(bottom - top),
      });
    };
    const describe = (node: HTMLElement, label: string, now: number, text: string) => {
      const values = { label, valuemin: frame.x[0], valuemax: frame.x[1], valuenow: now, valuetext: text };
      for (const [name, value] of Object.entries(values)) node.setAttribute(`aria-${name}`, String(value));
    };
    const share = (value: number, [low, high]: [number, number]) => (value - low) / (high - low);
    const pixelOf = (x: number) => rect.left + (rect.right - rect.left) * share(x, frame.x);

    tags.forEach(({ x, rect: tag }, i) => {
      const slice = this.#slices[i] as HTMLElement;
      const [line, grip] = slice.children as unknown as [HTMLElement, HTMLElement];
      // In a sketch the plot is for drawing on, so only the tag drags.
      place(
        line,
        pixelOf(x) - 12,
        tag.bottom + 2,
        pixelOf(x) + 12,
        kind === "pen" ? tag.bottom + 2 : rect.bottom,
      );
      place(grip, tag.left, tag.top - 2, tag.right, tag.bottom + 2);
      describe(grip, format(locale.sliceHandle, { number: i + 1 }), x, numeral(x, notch(frame.x)));
    });
    if (!this.#other) return;
    const { surface, handle } = this.#other;
    place(surface, rect.left, rect.top, rect.right, rect.bottom);
    const [x = 0, y = 0] = point;
    if (kind === "turn") {
      place(handle, rect.left, rect.top, rect.right, rect.bottom);
      describe(handle, locale.turnHandle, x, `${Math.round(x)}°`);
    } else {
      const [left, top] = [pixelOf(x), rect.bottom - (rect.bottom - rect.top) * share(y, frame.y)];
      place(handle, left - 22, top - 22, left + 22, top + 22);
      describe(
        handle,
        kind === "pen" ? locale.penHandle : locale.pointHandle,
        x,
        `${numeral(x)}, ${numeral(y)}`,
      );
    }
  }

  #newSlice(index: number): HTMLElement {
    const move = (x: number, frame: Frame, step: number) => {
      // Keys may repeat faster than frames are drawn, so the next one must start from here.
      const xs = this.#state?.xs ?? [];
      xs[index] = snap(x, frame.x, step);
      this.listener.moveSlices(xs);
    };
    const grip = this.#slider("grip", ([dx, dy], { frame, xs }) =>
      move((xs[index] ?? 0) + (dx + dy) * notch(frame.x), frame, notch(frame.x)),
    );
    grip.addEventListener("focus", () => this.listener.pickSlice(index));
    const slice = h("div", {}, h("div", { class: "line" }), grip);
    let offset = 0;
    this.#draggable(slice, grip, ([x = 0], { frame, xs }, isFirst) => {
      // The slice keeps its distance from the hand, so that taking hold of it does not move it.
      if (!isFirst) return move(x + offset, frame, notch(frame.x));
      offset = (xs[index] ?? 0) - x;
      this.listener.pickSlice(index);
    });
    this.element.append(slice);
    return slice;
  }

  #newSurface(kind: Kind): { kind: Kind; surface: HTMLElement; handle: HTMLElement } {
    const { listener } = this;
    const handle = this.#slider(kind, ([dx, dy], { frame, point }) => {
      const [x = 0, y = 0] = point;
      if (kind === "turn") return listener.turn(10 * Math.sign(dx + dy));
      point.splice(0, 2, ...inside([x + dx * notch(frame.x), y + dy * notch(frame.y)], frame));
      listener.movePoint(point);
    });
    handle.addEventListener("keydown", (event) => {
      if (kind !== "pen" || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      listener.mark(this.#state?.point ?? [], true);
    });
    const surface = h("div", { class: `surface for-${kind}` });
    let before = 0;
    for (const target of [surface, handle]) {
      this.#draggable(target, handle, (point, { frame }, isFirst, event) => {
        if (kind === "pen") listener.mark(inside(point, frame), isFirst);
        else if (kind === "turn" && !isFirst) listener.turn((point[0] ?? 0) - before);
        // A finger on the surface may only be scrolling. If it taps, the click moves the point.
        else if (kind === "point" && (target === handle || event.pointerType !== "touch"))
          listener.movePoint(inside(point, frame));
        before = point[0] ?? 0;
      });
    }
    surface.addEventListener("click", (event) => {
      if (kind === "point" && this.#state)
        listener.movePoint(inside(this.#valueAt(event, this.#state), this.#state.frame));
    });
    this.element.prepend(surface, handle);
    return { kind, surface, handle };
  }

  #slider(
    name: string,
    nudge: (move: [number, number], state: { frame: Frame; xs: number[]; point: number[] }) => void,
  ): HTMLElement {
    const onkeydown = (event: KeyboardEvent) => {
      const move = KEYS[event.key];
      if (!move || !this.#state || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const size = event.shiftKey ? 10 : 1;
      nudge([size * move[0], size * move[1]], this.#state);
    };
    return h("div", { class: name, role: "slider", tabindex: "0", onkeydown });
  }

  #draggable(
    target: HTMLElement,
    focused: HTMLElement,
    drag: (
      point: number[],
      state: { frame: Frame; xs: number[] },
      isFirst: boolean,
      event: PointerEvent,
    ) => void,
  ): void {
    const follow = (event: PointerEvent, isFirst: boolean) =>
      this.#state && drag(this.#valueAt(event, this.#state), this.#state, isFirst, event);
    target.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      // Slide shows would take the drag for a swipe.
      event.stopPropagation();
      target.setPointerCapture(event.pointerId);
      follow(event, true);
    });
    target.addEventListener("mousedown", (event) => {
      event.preventDefault();
      focused.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    });
    target.addEventListener(
      "pointermove",
      (event) => target.hasPointerCapture(event.pointerId) && follow(event, false),
    );
  }

  /** The values under the pointer. The bounding rectangle allows for a slide that is scaled. */
  #valueAt(
    { clientX, clientY }: MouseEvent,
    { view, frame: { rect, x, y } }: { view: View; frame: Frame },
  ): number[] {
    const box = this.element.getBoundingClientRect();
    const [left, top] = [
      ((clientX - box.left) * view.width) / box.width,
      ((clientY - box.top) * view.height) / box.height,
    ];
    const [across, up] = [
      (left - rect.left) / (rect.right - rect.left),
      (rect.bottom - top) / (rect.bottom - rect.top),
    ];
    return [x[0] + across * (x[1] - x[0]), y[0] + up * (y[1] - y[0])];
  }
}
