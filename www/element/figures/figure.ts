// What a figure tells the element about itself. Rust draws it; this is everything around the drawing.

import { h } from "../../common/dom.js";
import type { Example, Facts, Method, Progress, Request, View } from "../../engine/wasm.js";
import type { Locale } from "../../locales/index.js";
import type { Attributes, Rival } from "../settings/attributes.js";
import type { Settings } from "../settings/settings.js";

/** The names of the figures in src/figures. */
type DrawingName = Request extends infer Each ? (Each extends unknown ? keyof Each : never) : never;
type Variant<Union, Name extends DrawingName> = Extract<Union, Record<Name, unknown>>[Name];

export interface Heights {
  wide: number;
  /** On a narrow screen: the plot's height, and that of what goes below it. */
  narrow: [number, number];
}

/** What a readout or a description is written from, besides the figure's own numbers. */
export interface Context {
  settings: Settings;
  layout: Pick<View, "show" | "band">;
  /** The number of components, even before there is a model. */
  components: number;
  /** The plotted input and target. */
  xName: string;
  tName: string;
  /** The width of the plotted input's range, which says how many of its digits matter. */
  xSpan: number;
  locale: Locale;
}

/** Where a figure is in time. */
export interface Moment {
  /** Since its motion began. At rest it is infinite. */
  seconds: number;
  /** Counts its motions from 1, so that each can draw new samples. */
  take: number;
  progress?: Progress;
}

/** By method: its `loss`, `miss` or `hits`, and the network's evaluations for one sample. */
export type Scores = Partial<Record<Method, { loss?: number; miss?: number; hits?: number; passes: number }>>;

/** A button of the figure's own. */
export interface Button {
  label: string;
  /** The attributes that it sets, or removes. The finished fit follows at once. */
  sets?: Attributes;
  /** What it does to the figure's motion. */
  moves?: "start" | "stop";
  isPressed?: boolean;
  isPrimary?: boolean;
  isDisabled?: boolean;
}

/** What one of the knobs that Rust has placed stands for. */
export interface KnobMeaning {
  label: string;
  /** How far from its centre it can be taken hold of, in the units of its frame. */
  radius?: number;
  text(at: [number, number]): string;
  sets(at: [number, number]): Attributes;
}

export interface Figure<Name extends DrawingName = DrawingName, Numbers = Variant<Facts, Name>> {
  draws: Name;
  /** Its labels, and whatever else Rust needs for this figure alone. */
  request(locale: Locale, settings: Settings, moment: Moment): Variant<Request, Name>;
  /** What it uses for the attributes that an author leaves out. Some only suit its own example. */
  preset(given: Attributes, hasOwnExample: boolean): Attributes;
  /** The points of a formula that gives no size, if it needs more than the usual. */
  formulaPoints?: number;
  /** Whether it shows the model at one observation of all the inputs, which the reader can type. */
  isAtObservation?: boolean;
  heights(width: number, settings: Settings, layout: Context["layout"]): Heights;
  /** For those who cannot see it: what it is, and what it shows once there is a model. */
  describe(facts: Numbers | undefined, context: Context): string[];
  /** The numbers under it. Without facts, it holds their room. */
  readout?(facts: Numbers | undefined, context: Context): Node[];
  /** What the reader can move on it, besides slices. A pen draws points, a path draws lines, and ink is handwriting. */
  handle?: "point" | "turn" | "pen" | "path" | "ink";
  /** Where that handle is, if not at the attribute `point`. */
  pick?(settings: Settings, progress: Progress | undefined): [number, number];
  /** What the reader's strokes become, if they are its data. */
  drawing?: "sketch" | "handwriting";
  knob?(index: number, facts: Numbers, context: Context): KnobMeaning;
  slider?(
    locale: Locale,
    settings: Settings,
  ): { attribute: "temperature" | "flowSteps" | "angle"; label: string; values: number[] } | undefined;
  /**
   * Movement that is not training. One with a `duration`, in seconds, starts when the run is done.
   * Otherwise `next` gives the attributes of the next frame, or nothing at the end.
   */
  motion?:
    | { duration(settings: Settings): number; next?: undefined }
    | {
        duration?: undefined;
        next(facts: Numbers, seconds: number, settings: Settings): Attributes | undefined;
      };
  /** Whether all that moves is a rival, which a model that was set does not have. */
  movesOnlyRivals?: boolean;
  /** The runs that it compares the main one with, as changes to the main one's options. */
  comparisons?(settings: Settings): Settings["options"][];
  /** If its main run is annealed: the length of a run on so many points. Its timeline is then σ. */
  annealing?(points: number): Settings["options"];
  /** The other methods that it can show, and how each has done. */
  rivals?: Rival[];
  scores?(facts: Numbers): Scores;
  /** Whether it scores them on points that none has seen. Those are set aside, unless the data comes with fresh ones. */
  needsTestPoints?: boolean;
  /** Whether it shows a mixture that the reader sets, and nothing of the network. */
  ignoresRun?: boolean;
  /** Whether it has only the middle one of the slices. */
  hasOneSlice?: boolean;
  buttons?(settings: Settings, locale: Locale, now: { facts?: Numbers; isMoving: boolean }): Button[];
  /** The usual controls that make no sense for it. */
  omits?: ("playback" | "components" | "columns" | "axes")[];
  /** The groups that it adds to More. */
  offers?: ("examples" | "layers")[];
  /** The examples that it can show, if not all. */
  examples?: Example[];
  /** The codes of notices that it causes on purpose, and does not show. */
  expects?: string[];
  /** What it says of a fit that has no notice. Such a figure keeps room for its notices. */
  whenHealthy?(locale: Locale): string;
}

/** Any figure. Each is only ever given the facts that its own request brought back. */
export type AnyFigure = Omit<Figure<DrawingName, unknown>, "request"> & {
  request(...args: Parameters<Figure["request"]>): unknown;
};

export const clamp = (value: number, low: number, high: number): number =>
  Math.round(Math.min(Math.max(value, low), high));

/** A line of a readout. An empty one holds its room. */
export const sentence = (text: string | false | undefined): Node => h("p", { class: "sentence" }, text);

export const temperatureSlider =
  (values: number[]): Figure["slider"] =>
  ({ figures }) => ({ attribute: "temperature", label: figures.fork.temperature, values });

/** For a grid of six small plots. */
export const gridHeights = (width: number): Heights => ({
  wide: clamp(width * 0.57, 380, 520),
  narrow: [clamp(width * 1.6, 500, 800), 0],
});

/** For the data beside one enlarged slice, under something of this height. */
export function sliceHeights(width: number, above = 0): Heights {
  const height = clamp(width * 0.48, 370, 410) + above;
  return { wide: height, narrow: [height, 0] };
}

/** A readout has room for this many components. */
export const MOST_LISTED = 8;

/** The positions of the components that a readout lists, which are the heaviest. */
export function heaviest(alpha: number[]): number[] {
  const ranked = [...alpha.keys()].sort((a, b) => (alpha[b] ?? 0) - (alpha[a] ?? 0));
  return ranked.slice(0, MOST_LISTED).sort((a, b) => a - b);
}
