// The invisible handles over the canvas, by which mouse, touch and keyboard move what is drawn there.

import { h } from "../../common/dom.js";
import { format, numeral } from "../../common/format.js";
import type { Frame, Rect, Report, View } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import type { Figure, KnobMeaning } from "../figures/figure.js";
import type { Attributes } from "../settings/attributes.js";
import { draggable, engageOnTouch, slider } from "./gestures.js";

export interface HandleListener {
  /** Sets these attributes, as a figure's button does. */
  change(attributes: Attributes): void;
  turn(degrees: number): void;
  /** Adds this point to the drawing. */
  mark(point: number[], startsStroke: boolean): void;
}

type HandleKind = NonNullable<Figure["handle"]>;
type Point = [number, number];
type PlacedKnob = Report["knobs"][number] & KnobMeaning;
type Range = [number, number];

/** How far from a point, and from a line, a finger still takes hold of it, in pixels. */
const [REACH, LINE_REACH] = [22, 12];

/** A round number near a hundredth of the range, which may run backward. */
const notch = ([from, to]: Range) => 10 ** Math.round(Math.log10(Math.abs(to - from) / 100));
const share = (value: number, [low, high]: Range) => (value - low) / (high - low);

/** The nearest multiple of `step` within the range. */
function snap(value: number, range: Range, step: number): number {
  const low = Math.min(...range);
  const high = Math.max(...range);
  const count = Math.min(Math.max(Math.round(value / step), Math.ceil(low / step)), Math.floor(high / step));
  return Number((count * step).toPrecision(15));
}

/** A point within the frame, rounded to about a thousandth of each axis. */
function inside([x, y]: Point, frame: Frame): Point {
  return [snap(x, frame.x, notch(frame.x) / 10), snap(y, frame.y, notch(frame.y) / 10)];
}

const nudged = ([x, y]: Point, frame: Frame, across: number, up: number) =>
  inside([x + across * notch(frame.x), y + up * notch(frame.y)], frame);

const isTrack = ({ rect }: Frame) => rect.top === rect.bottom;

export function pixelOf([x, y]: Point, { rect, ...frame }: Frame): Point {
  const width = rect.right - rect.left;
  const height = rect.bottom - rect.top;
  return [rect.left + width * share(x, frame.x), rect.bottom - height * share(y, frame.y)];
}

/** The room that a finger gets around a point. Tracks lie close together, so theirs is flatter. */
function around(at: Point, frame: Frame, radius = 0): Rect {
  const [x, y] = pixelOf(at, frame);
  const across = Math.max(REACH, pixelOf([at[0] + radius, at[1]], frame)[0] - x);
  const up = isTrack(frame) ? LINE_REACH : across;
  return { left: x - across, top: y - up, right: x + across, bottom: y + up };
}

function describe(node: HTMLElement, { x }: Frame, label: string, now: number, text: string): void {
  const values = {
    label,
    valuemin: Math.min(...x),
    valuemax: Math.max(...x),
    valuenow: now,
    valuetext: text,
  };
  for (const [name, value] of Object.entries(values)) node.setAttribute(`aria-${name}`, String(value));
}

/** Makes the list this long, by removing handles or making new ones. */
function resize(handles: HTMLElement[], count: number, make: (index: number) => HTMLElement): void {
  for (const spare of handles.splice(count)) spare.remove();
  while (handles.length < count) handles.push(make(handles.length));
}

/** Where everything was last drawn. */
interface Drawn {
  view: View;
  frame: Frame;
  xs: number[];
  point: Point;
  knobs: PlacedKnob[];
}

export class Handles {
  readonly element = h("div", { class: "handles" });
  #slices: HTMLElement[] = [];
  #knobs: HTMLElement[] = [];
  #other: { kind: HandleKind; surface: HTMLElement; handle: HTMLElement } | undefined;
  /** There is no handle before this is set. */
  #drawn!: Drawn;
  /** Where the reader has put things since. Keys repeat faster than fits end, and each goes on from the last. */
  #moved: { xs?: number[]; point?: Point; knobs: Point[] } = { knobs: [] };

  constructor(readonly listener: HandleListener) {
    engageOnTouch(this.element);
  }

  /** The picture shows every move that has been made. */
  catchUp(): void {
    this.#moved = { knobs: [] };
  }

  /** `meanings` are those of the report's knobs. */
  update(
    view: View,
    { frame, tags, knobs }: Report,
    wanted: HandleKind | undefined,
    meanings: KnobMeaning[],
    locale: Locale,
  ): void {
    const kind = frame ? wanted : undefined;
    if (this.#other?.kind !== kind) {
      this.#other?.surface.remove();
      this.#other?.handle.remove();
      this.#other = kind && this.#newSurface(kind);
    }
    resize(this.#slices, tags.length, (index) => this.#newSlice(index));
    resize(this.#knobs, meanings.length, (index) => this.#newKnob(index));
    if (!frame) return;
    const xs = tags.map(({ x }) => x);
    const point = inside(view.pick, frame);
    const { rect } = frame;
    this.#drawn = {
      view,
      frame,
      xs,
      point,
      knobs: meanings.map((meaning, i) => ({ ...knobs[i], ...meaning }) as PlacedKnob),
    };

    tags.forEach(({ x, rect: tag }, i) => {
      const [line, grip] = (this.#slices[i] as HTMLElement).children as unknown as [HTMLElement, HTMLElement];
      const [left] = pixelOf([x, 0], frame);
      const top = tag.bottom + 2;
      // In a sketch the plot is for drawing on, so only the tag drags.
      this.#place(line, {
        left: left - LINE_REACH,
        top,
        right: left + LINE_REACH,
        bottom: kind === "pen" ? top : rect.bottom,
      });
      this.#place(grip, { ...tag, top: tag.top - 2, bottom: top });
      describe(grip, frame, format(locale.sliceHandle, { number: i + 1 }), x, numeral(x, notch(frame.x)));
    });
    this.#drawn.knobs.forEach(({ at, frame, label, text, radius }, i) => {
      this.#place(this.#knobs[i] as HTMLElement, around(at, frame, radius));
      this.#knobs[i]?.classList.toggle("small", !radius && !isTrack(frame));
      describe(this.#knobs[i] as HTMLElement, frame, label, at[0], text(at));
    });
    if (!this.#other) return;
    const { surface, handle } = this.#other;
    this.#place(surface, rect);
    surface.dataset.hint = locale.tapToDraw;
    this.#place(handle, kind === "turn" ? rect : around(point, frame));
    const text =
      kind === "turn" ? `${Math.round(point[0])}°` : point.map((value) => numeral(value)).join(", ");
    describe(handle, frame, locale.handles[this.#other.kind], point[0], text);
  }

  #place({ style }: HTMLElement, { left, top, right, bottom }: Rect): void {
    const { width, height } = this.#drawn.view;
    const percent = (pixels: number, size: number) => `${(100 * pixels) / size}%`;
    style.left = percent(left, width);
    style.width = percent(right - left, width);
    style.top = percent(top, height);
    style.height = percent(bottom - top, height);
  }

  #newSlice(index: number): HTMLElement {
    const pick = () => this.listener.change({ "active-slice": `${index + 1}` });
    const xs = () => this.#drawn.xs.map((x, i) => this.#moved.xs?.[i] ?? x);
    const moveTo = (x: number) => {
      const { frame } = this.#drawn;
      this.#moved.xs = xs().with(index, snap(x, frame.x, notch(frame.x)));
      this.listener.change({ slices: this.#moved.xs.join(" ") });
    };
    const now = () => xs()[index] ?? 0;
    const grip = slider("grip", (across, up) => moveTo(now() + (across + up) * notch(this.#drawn.frame.x)));
    grip.addEventListener("focus", pick);
    const slice = h("div", {}, h("div", { class: "line" }), grip);
    let offset = 0;
    draggable(slice, grip, (event, isFirst) => {
      // The slice keeps its distance from the hand, so that taking hold of it does not move it.
      const [x] = this.#valueAt(event, this.#drawn.frame);
      if (!isFirst) return moveTo(x + offset);
      offset = now() - x;
      pick();
    });
    return this.element.appendChild(slice);
  }

  #newKnob(index: number): HTMLElement {
    const now = () => {
      const drawn = this.#drawn.knobs[index] as PlacedKnob;
      return { ...drawn, at: this.#moved.knobs[index] ?? drawn.at };
    };
    const moveTo = (at: Point) => {
      this.#moved.knobs[index] = at;
      this.listener.change(now().sets(at));
    };
    const knob = slider("knob", (across, up) => {
      const { at, frame } = now();
      moveTo(isTrack(frame) ? nudged(at, frame, across + up, 0) : nudged(at, frame, across, up));
    });
    let offset: Point = [0, 0];
    let isBackward = false;
    draggable(knob, knob, (event, isFirst) => {
      const { at, frame: present } = now();
      // A track that turns round in the middle of a drag must not turn the drag round with it.
      if (isFirst) isBackward = present.x[0] > present.x[1];
      const frame =
        isBackward === present.x[0] > present.x[1]
          ? present
          : { ...present, x: present.x.map((end) => -end) as Range };
      const [x, y] = this.#valueAt(event, frame);
      if (isFirst) offset = [at[0] - x, at[1] - y];
      else moveTo(inside([x + offset[0], y + offset[1]], frame));
    });
    return this.element.appendChild(knob);
  }

  #newSurface(kind: HandleKind): { kind: HandleKind; surface: HTMLElement; handle: HTMLElement } {
    const { listener } = this;
    const isPen = kind === "pen" || kind === "path" || kind === "ink";
    const now = () => this.#moved.point ?? this.#drawn.point;
    const moveTo = (point: Point) => {
      this.#moved.point = point;
      listener.change({ point: point.join(" ") });
    };
    const handle = slider(isPen ? "pen" : kind, (across, up) => {
      if (kind === "turn") listener.turn(10 * Math.sign(across + up));
      else moveTo(nudged(now(), this.#drawn.frame, across, up));
    });
    handle.addEventListener("keydown", (event) => {
      if (!isPen || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      listener.mark(now(), event.key === "Enter");
    });
    const surface = h("div", { class: isPen ? "surface pad" : "surface" });
    let before = 0;
    const drag = (event: PointerEvent, isFirst: boolean) => {
      const { frame } = this.#drawn;
      const point = this.#valueAt(event, frame);
      if (isPen) listener.mark(inside(point, frame), isFirst);
      else if (kind === "point") moveTo(inside(point, frame));
      else if (!isFirst) listener.turn(point[0] - before);
      before = point[0];
    };
    for (const target of [surface, handle]) draggable(target, handle, drag, { ignoresTap: isPen });
    this.element.prepend(surface, handle);
    return { kind, surface, handle };
  }

  /** The values under the pointer. The bounding rectangle allows for a slide that is scaled. */
  #valueAt({ clientX, clientY }: MouseEvent, frame: Frame): Point {
    const box = this.element.getBoundingClientRect();
    const { view } = this.#drawn;
    const { rect, x, y } = frame;
    const across = share(((clientX - box.left) * view.width) / box.width, [rect.left, rect.right]);
    const up = isTrack(frame)
      ? 0
      : share(((clientY - box.top) * view.height) / box.height, [rect.bottom, rect.top]);
    return [x[0] + across * (x[1] - x[0]), y[0] + up * (y[1] - y[0])];
  }
}
