// Where an element's data comes from: an example, a formula, a table, the `data` property or the reader's pen.

import { readText } from "../../common/text.js";
import { failure, plainOptions, shownNames } from "../../engine/errors.js";
import {
  flatten,
  fromPoints,
  type Packed,
  pack,
  packBounds,
  pointCount,
  toPoints,
  unpack,
} from "../../engine/packed.js";
import * as phrase from "../../engine/phrase.js";
import type { Phrase } from "../../engine/phrases.js";
import type { Data, Notice } from "../../engine/types.js";
import {
  checkTableSize,
  type ExampleOptions,
  type ExampleSize,
  exampleSize,
  Figure,
  formulaSize,
  Points,
  type TableOptions,
} from "../../engine/wasm.js";
import { Model } from "../../library/model.js";
import { Table } from "../../library/table.js";
import { readSheet } from "../../training/files.js";
import { withWorker } from "../../training/pool.js";
import { figureOf } from "../figures/index.js";
import { badAttribute, type Settings } from "../settings/settings.js";
import type { Stroke } from "../settings/strokes.js";
import { columnNames, words } from "../settings/values.js";

/** The number of fresh points on which an example's held-out loss is measured. */
const FRESH_POINTS = 2000;
/** A table of more characters goes to a worker. A shorter one is too quick to stall the page, and need not wait for a worker to start. */
const LONG_TABLE = 100_000;
const PUFF_RADIUS = 0.03;

export interface Source {
  /** There is none in an empty sketch, or under a model that came without its data. */
  data?: Packed;
  /** Points that no search and no run sees. */
  fresh?: Packed;
  /** All that the user gave, if the fresh points were taken out of it. */
  whole?: Packed;
  xNames: string[];
  tNames: string[];
  /** The number of points that were drawn, and an example's noise, as Rust resolved them. */
  size?: Partial<ExampleSize>;
  notices: Notice[];
  newFigure(): Figure;
}

const unpacked = new WeakMap<Packed, Data>();

/** A source's data as a program sees it: the same object each time. */
export function dataOf(source: Source | undefined): Data | null {
  const data = source?.whole ?? source?.data;
  if (!data) return null;
  if (!unpacked.has(data)) unpacked.set(data, unpack(data));
  return unpacked.get(data) ?? null;
}

function fromPacked(data: Packed, notices: Notice[] = []): Source {
  return {
    data,
    xNames: data.xNames,
    tNames: data.tNames,
    notices,
    newFigure: () => new Figure(toPoints(data)),
  };
}

/** The same points, with the inputs as the targets and the targets as the inputs. */
export function swapped(source: Source): Source {
  const { data } = source;
  if (!data) return source;
  const turned = pack({ x: data.t, t: data.x, xNames: data.tNames, tNames: data.xNames });
  return { ...fromPacked(turned, source.notices), size: source.size };
}

const splits = new WeakMap<Source, Source>();

/** The source with fresh points: its own, or else some of its data, if that can spare any. It is the same object each time. */
export function withTestPoints(source: Source): Source {
  if (!splits.has(source)) splits.set(source, split(source));
  return splits.get(source) as Source;
}

function split(source: Source): Source {
  const whole = source.data;
  if (!whole || source.fresh) return source;
  const parts = toPoints(whole).splitForTest().map(fromPoints);
  const [data, fresh] = parts.map(({ x, t }) => ({ ...whole, x, t }));
  if (!data || !fresh) return source;
  return { ...source, whole, data, fresh, newFigure: () => new Figure(toPoints(data), toPoints(fresh)) };
}

export const fromData = (data: Data, settings: Settings): Source =>
  fromPacked(named(pack(flatten(data)), settings));

/** The places of all the strokes, and how many each has. */
const flatStrokes = (strokes: Stroke[]) =>
  [new Float64Array(strokes.flat(2)), Uint32Array.from(strokes, ({ length }) => length)] as const;

/** The data with the names that the author gives its axes, and the bounds that they give its targets. */
function named(data: Packed, { text, bounds }: Settings): Packed {
  const xNames = columnNames(text["x-names"]) ?? data.xNames;
  const tNames = columnNames(text["t-names"]) ?? data.tNames;
  return pack({ ...data, xNames, tNames, bounds: packBounds(bounds) ?? data.bounds });
}

/** The same options for points that no run trains on. */
const freshly = <T extends ExampleOptions>(options: T): T => ({
  ...options,
  points: FRESH_POINTS,
  seed: ((options.seed as number) % 2 ** 40) + 2 ** 41,
});

export function fromExample(settings: Settings): Source {
  const { text, exampleOptions, obstacle, strokes } = settings;
  const name = text.example as string;
  const options = plainOptions(exampleOptions as ExampleOptions);
  const draw = (options: ExampleOptions) =>
    named(
      fromPoints(
        name === "fork"
          ? Points.fork(options, new Float64Array(obstacle ?? []), ...flatStrokes(strokes))
          : Points.example(name, options),
      ),
      settings,
    );
  const data = draw(options);
  const fresh = draw(freshly(options));
  const newFigure = () => Figure.ofExample(toPoints(data), name, options, toPoints(fresh));
  return { ...fromPacked(data), fresh, size: exampleSize(name, options), newFigure };
}

export function fromFormula(settings: Settings): Source {
  const { formula = "", x, t } = settings.text;
  const { points, seed } = settings.exampleOptions as ExampleOptions;
  const columns = plainOptions({ x: variables(x), t: variables(t) });
  const size = { points: points ?? (formulaSize(formula, columns) || figureOf(settings).formulaPoints) };
  const options = plainOptions({ ...columns, ...size, seed });
  const drawn = Points.simulate(formula, options);
  const notices = drawn.notices();
  const own = fromPoints(drawn);
  size.points ??= Number(notices[0]?.points ?? pointCount(own));
  const data = named(own, settings);
  const fresh = named(fromPoints(Points.simulate(formula, freshly(options))), settings);
  const newFigure = () => Figure.ofFormula(toPoints(data), formula, own.xNames, own.tNames, toPoints(fresh));
  return { ...fromPacked(data, notices), fresh, size, newFigure };
}

/** A variable's name has no space or comma in it, so a plain list will do. */
const variables = (text: string | undefined) => columnNames(text)?.flatMap(words);

/** With too little ink there is nothing to learn from. */
export function fromHandwriting({ strokes }: Settings): Source {
  const points = Points.handwriting(...flatStrokes(strokes));
  return points ? fromPacked(fromPoints(points)) : fromSketch({ strokes: [] });
}

/** A click leaves one point, exactly where it was. A moving pen leaves puffs, as a spray can does. */
export function fromSketch({ strokes }: Pick<Settings, "strokes">): Source {
  let count = 0;
  // Multiples of irrational numbers look random, and are the same wherever the drawing is opened.
  const scatter = (center: number) => {
    const value = center + PUFF_RADIUS * (((++count * Math.SQRT2) % 1) - ((count * count * Math.LN2) % 1));
    return Number(Math.min(Math.max(value, 0), 1).toFixed(4));
  };
  const puff = (mark: number[]) => [1, 2, 3].map(() => mark.map(scatter));
  const points = strokes.flatMap((stroke) => stroke.flatMap((mark, i) => (i === 0 ? [mark] : puff(mark))));
  const [x, t] = [0, 1].map((k) => Float64Array.from(points, (point) => point[k] as number)) as [
    Float64Array,
    Float64Array,
  ];
  const data = points.length > 0 ? pack(flatten({ x, t })) : undefined;
  return { data, xNames: ["x"], tNames: ["t"], notices: [], newFigure: () => Figure.sketch(x, t) };
}

export function fromModel(model: Model): Source {
  return {
    xNames: model.xNames,
    tNames: model.tNames,
    notices: [],
    newFigure: () => Figure.ofModel(Model.kept(model)),
  };
}

/** A notice calls a column what the plot does. Each alias is a column's name and that other name. */
async function tableOf(csv: string, { text }: Settings, aliases: string[][]): Promise<Table> {
  checkTableSize(csv.length);
  const { delimiter, decimal, header } = text;
  const layout = plainOptions({
    delimiter: delimiter === "\\t" ? "\t" : delimiter,
    decimal,
    header: header && header === "true",
  } as TableOptions);
  const sheet = { content: csv, layout, missing: columnNames(text.missing) ?? [], aliases: aliases.flat() };
  const { table } = await (csv.length > LONG_TABLE
    ? withWorker((channel) => channel.call("readSheet", sheet))
    : readSheet(sheet, () => {}));
  return new Table(undefined, undefined, table);
}

export async function fromTable(csv: string, settings: Settings): Promise<Source> {
  const { text } = settings;
  const aliases = ["x", "t"].flatMap((role) => {
    const others = columnNames(text[`${role}-names`]);
    return (columnNames(text[role]) ?? []).map((name, k) => [name, others?.[k] ?? name]);
  });
  const table = await tableOf(csv, settings, aliases);
  const numeric = table.columns.filter((column) => column.kind === "number").map((column) => column.name);
  const [givenX, givenT] = ["x", "t"].map((name) => {
    const names = columnNames(text[name]);
    if (names?.every((column) => numeric.includes(column)) !== false) return names;
    throw badAttribute(name, text[name], phrase.numeric_columns(shownNames(numeric)));
  });
  const suggested = [...table.suggestion.x, ...table.suggestion.t];
  const t = givenT ?? suggested.filter((name) => !givenX?.includes(name)).slice(-1);
  const x = givenX ?? suggested.filter((name) => !t.includes(name));
  if (x.length === 0 || t.length === 0) throw failure({ code: "no-columns", columns: shownNames(numeric) });
  // A notice about a column counts only if that is used.
  const used = [...x, ...t].map((name) => aliases.find(([own]) => own === name)?.[1] ?? name);
  const notices = table.notices.filter(
    ({ column }) => column === undefined || used.includes(column as string),
  );
  return fromPacked(named(Table.packed(table, { x, t }), settings), notices);
}

export async function fetchTable(src: string, signal: AbortSignal): Promise<string> {
  const refuse = (reason: Phrase) => failure({ code: "src-failed", src, reason });
  const response = await fetch(src, { signal }).catch(() => {
    throw refuse(location.protocol === "file:" ? phrase.fetch_from_file() : phrase.request_failed());
  });
  if (!response.ok) throw refuse(phrase.server_answered(response.status));
  checkTableSize(Number(response.headers.get("content-length")));
  const file = await response.blob();
  checkTableSize(file.size);
  return readText(file);
}
