// From an .xlsx file to the cells of each of its sheets, which the one reader then takes.

import { getFormatFromId } from "numfmt";
import { format } from "../../common/format.js";
import type { Sheet } from "../../training/files.js";
import { refusal } from "../parts/status.js";
import { words } from "../words.js";
import { type Cell, type Format, formatOf, isoDate } from "./formats.js";
import { type Parts, partsOf, type XmlAttributes } from "./parts.js";

/** The largest sheet that goes on to the reader. The cells count the empty ones in a row that has any. */
const MOST = { rows: 1_048_576, columns: 1000, cells: 20_000_000 };

export interface Worksheet {
  name: string;
  isHidden: boolean;
  numbers: number;
  /** It throws if this sheet cannot be read as a table, which leaves the others usable. */
  open(): Sheet;
}

/** What the cells of all sheets refer to. */
interface Shared {
  strings: string[];
  /** One for each style. */
  formats: Format[];
  /** Whether the program that wrote the workbook has left its formulas for a spreadsheet to work out. */
  needsCalculating: boolean;
}

export const isZip = async (file: Blob): Promise<boolean> => (await file.slice(0, 4).text()) === "PK\x03\x04";

/** The sheet that is most likely the data. */
export const fullest = (sheets: Worksheet[]): Worksheet =>
  sheets.toSorted((a, b) => Number(a.isHidden) - Number(b.isHidden) || b.numbers - a.numbers)[0] as Worksheet;

/** The sheets that have any cell. */
export async function worksheetsOf(file: Blob): Promise<Worksheet[]> {
  try {
    const sheets = await read(await partsOf(file));
    if (sheets.length === 0) throw refusal(words().workbookEmpty);
    return sheets;
  } catch (error) {
    throw Reflect.get(Object(error), "code") === "lab" ? error : refusal(words().workbookDamaged);
  }
}

const isTrue = (value?: string) => value === "1" || value === "true";

async function read(parts: Parts): Promise<Worksheet[]> {
  const [listed, links]: [XmlAttributes[], XmlAttributes[]] = [[], []];
  let epoch = Date.UTC(1899, 11, 30);
  let needsCalculating = false;
  await parts("xl/workbook.xml", {
    open: {
      calcPr: ({ fullCalcOnLoad }) => (needsCalculating = isTrue(fullCalcOnLoad)),
      workbookPr: ({ date1904 }) => (epoch = isTrue(date1904) ? Date.UTC(1904, 0, 1) : epoch),
      sheet: (sheet) => listed.push(sheet),
    },
  });
  if (listed.length === 0) throw refusal(words().workbookDamaged);
  await parts("xl/_rels/workbook.xml.rels", { open: { Relationship: (link) => links.push(link) } });
  const pathOf = (kind: string, id?: string) => {
    const target =
      links.find(({ Type, Id }) => Type?.endsWith(`/${kind}`) && Id === (id ?? Id))?.Target ?? "";
    return target.startsWith("/") ? target.slice(1) : `xl/${target}`;
  };
  const shared = {
    strings: await stringsOf(parts, pathOf("sharedStrings")),
    formats: await formatsOf(parts, pathOf("styles"), epoch),
    needsCalculating,
  };
  const sheets = [];
  for (const { name = "", id, state = "visible" } of listed) {
    const grid = await gridOf(parts, pathOf("worksheet", id), shared);
    const open = () => sheetOf(grid, name);
    if (grid.width > 0) sheets.push({ name, isHidden: state !== "visible", numbers: grid.numbers, open });
  }
  return sheets;
}

async function stringsOf(parts: Parts, path: string): Promise<string[]> {
  const strings: string[] = [];
  const runs: string[] = [];
  // A text comes in runs of one font. Those in `rPh` only say how to pronounce it.
  const close = {
    t: (run: string) => runs.push(run),
    rPh: () => runs.pop(),
    si: () => strings.push(runs.splice(0).join("")),
  };
  await parts(path, { close });
  return strings;
}

async function formatsOf(parts: Parts, path: string, epoch: number): Promise<Format[]> {
  const [patterns, known] = [new Map<string, string | undefined>(), new Map<string, Format>()];
  let [ids, ofCells]: [string[], string[]] = [[], []];
  await parts(path, {
    open: {
      numFmt: ({ numFmtId = "", formatCode }) => patterns.has(numFmtId) || patterns.set(numFmtId, formatCode),
      cellXfs: () => (ids = ofCells),
      xf: ({ numFmtId = "0" }) => ids.push(numFmtId),
    },
  });
  const make = (id: string) => formatOf(patterns.get(id) || getFormatFromId(Number(id)) || "General", epoch);
  return ofCells.map((id) => known.get(id) ?? (known.set(id, make(id)).get(id) as Format));
}

interface Grid {
  /** Each has holes where cells are empty, and so has the list. */
  rows: Cell[][];
  width: number;
  numbers: number;
  merges: string[];
  /** A cell whose formula has never been worked out. */
  uncomputed?: string;
}

/** The row and the column, from 0, of a name such as "B3". */
function placeOf(name: string): [number, number] {
  const letters = name.replace(/\d+$/, "");
  const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
  return [Number(name.slice(letters.length)) - 1, column - 1];
}

async function gridOf(parts: Parts, path: string, shared: Shared): Promise<Grid> {
  const { strings, formats, needsCalculating } = shared;
  const grid: Grid = { rows: [], width: 0, numbers: 0, merges: [] };
  let row = -1;
  let column = -1;
  let cell = {} as XmlAttributes;
  let stored = "";
  let hasFormula = false;
  /** For each column with formulas, the name of the first, for as long as they have all stored 0. */
  const zeros = new Map<number, string | undefined>();
  const general = formatOf("General", 0);
  const contentOf = ({ t = "n", s = "0" }: XmlAttributes): Cell => {
    if (t === "s") return { text: strings[Number(stored)] ?? "" };
    if (t === "b") return { text: isTrue(stored) ? "TRUE" : "FALSE" };
    if (t !== "n") return { text: t === "d" ? isoDate(stored) : stored };
    grid.numbers++;
    return (formats[Number(s)] ?? general)(Number(stored));
  };
  const store = () => {
    if (hasFormula) {
      const name = cell.r ?? `${row + 1}`;
      if (!stored && cell.t !== "str") grid.uncomputed ??= name;
      if (stored !== "0") zeros.set(column, undefined);
      else if (!zeros.has(column)) zeros.set(column, name);
    }
    if (!stored) return;
    grid.rows[row] ??= [];
    (grid.rows[row] as Cell[])[column] = contentOf(cell);
    grid.width = Math.max(grid.width, column + 1);
  };
  await parts(path, {
    open: {
      row: ({ r }) => ([row, column] = [r ? Number(r) - 1 : row + 1, -1]),
      c(attributes) {
        cell = attributes;
        stored = "";
        hasFormula = false;
        [row, column] = cell.r ? placeOf(cell.r) : [row, column + 1];
      },
      mergeCell: ({ ref = "" }) => grid.merges.push(ref),
    },
    close: {
      f: () => (hasFormula = true),
      v: (text) => (stored = text),
      t: (text) => (stored += text),
      c: store,
    },
  });
  // XlsxWriter stores 0 for each formula.
  if (needsCalculating) grid.uncomputed ??= [...zeros.values()].find(Boolean);
  return grid;
}

function sheetOf({ rows, width, merges, uncomputed }: Grid, name: string): Sheet {
  if (uncomputed) throw refusal(format(words().workbookUncomputed, { name, cell: uncomputed }));
  const tooLarge = () => refusal(format(words().sheetTooLarge, { name, rows: rows.length, columns: width }));
  let cells = Object.keys(rows).length * width;
  if (rows.length > MOST.rows || width > MOST.columns || cells > MOST.cells) throw tooLarge();
  for (const merge of merges) {
    const [[top, column] = [0, 0], [bottom] = [0]] = merge.split(":").map(placeOf);
    const value = rows[top]?.[column];
    const below = rows.slice(top + 1, bottom + 1);
    cells += below.length;
    if (cells > 2 * MOST.cells) throw tooLarge();
    for (const row of below) if (row && value) row[column] = value;
  }
  // These methods skip the holes.
  const placed = rows.flatMap((row, n) => row.flatMap((cell, k) => ({ ...cell, n, k })));
  const content = {
    places: Uint32Array.from(placed.flatMap(({ n, k }) => [n, k])),
    words: placed.map(({ text, unit = "" }) => `${text}\0${unit}`).join("\0"),
    values: Float64Array.from(placed, ({ value = Number.NaN }) => value),
  };
  return { content, layout: {}, missing: [] };
}
