// From an .xlsx file to the CSV of each of its sheets, which the one reader then takes.

import { getFormatFromId } from "numfmt";
import { lineOf } from "../../common/csv.js";
import { format } from "../../common/format.js";
import type { Sheet } from "../../training/files.js";
import { refusal } from "../parts/status.js";
import { words } from "../words.js";
import { isoDate, type Writer, writerOf } from "./formats.js";
import { type Attributes, type Parts, partsOf } from "./parts.js";

/** A table's limits. The cells count the empty ones in a row that has any. */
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
  writers: Writer[];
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
  const [listed, links]: [Attributes[], Attributes[]] = [[], []];
  let epoch = Date.UTC(1899, 11, 30);
  await parts("xl/workbook.xml", {
    open: {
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
    writers: await writersOf(parts, pathOf("styles"), epoch),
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

async function writersOf(parts: Parts, path: string, epoch: number): Promise<Writer[]> {
  const [patterns, known] = [new Map<string, string | undefined>(), new Map<string, Writer>()];
  let [ids, ofCells]: [string[], string[]] = [[], []];
  await parts(path, {
    open: {
      numFmt: ({ numFmtId = "", formatCode }) => patterns.has(numFmtId) || patterns.set(numFmtId, formatCode),
      cellXfs: () => (ids = ofCells),
      xf: ({ numFmtId = "0" }) => ids.push(numFmtId),
    },
  });
  const make = (id: string) => writerOf(patterns.get(id) || getFormatFromId(Number(id)) || "General", epoch);
  return ofCells.map((id) => known.get(id) ?? (known.set(id, make(id)).get(id) as Writer));
}

interface Grid {
  /** Each has holes where cells are empty, and so has the list. */
  rows: string[][];
  width: number;
  numbers: number;
  merges: string[];
  /** The first cell with a formula and no value. */
  uncomputed?: string;
}

/** The row and the column, from 0, of a name such as "B3". */
function placeOf(name: string): [number, number] {
  const letters = name.replace(/\d+$/, "");
  const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
  return [Number(name.slice(letters.length)) - 1, column - 1];
}

async function gridOf(parts: Parts, path: string, { strings, writers }: Shared): Promise<Grid> {
  const grid: Grid = { rows: [], width: 0, numbers: 0, merges: [] };
  let [row, column, cell, stored, hasFormula] = [-1, -1, {} as Attributes, "", false];
  const textOf = ({ t = "n", s = "0" }: Attributes) => {
    if (t === "s") return strings[Number(stored)] ?? "";
    if (t === "b") return isTrue(stored) ? "TRUE" : "FALSE";
    if (t !== "n") return t === "d" ? isoDate(stored) : stored;
    grid.numbers++;
    return (writers[Number(s)] ?? String)(Number(stored));
  };
  const store = () => {
    if (hasFormula && !stored && cell.t !== "str") grid.uncomputed ??= cell.r ?? `${row + 1}`;
    if (!stored) return;
    grid.rows[row] ??= [];
    (grid.rows[row] as string[])[column] = textOf(cell);
    grid.width = Math.max(grid.width, column + 1);
  };
  await parts(path, {
    open: {
      row: ({ r }) => ([row, column] = [r ? Number(r) - 1 : row + 1, -1]),
      c(attributes) {
        [cell, stored, hasFormula] = [attributes, "", false];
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
  return grid;
}

function sheetOf({ rows, width, merges, uncomputed }: Grid, name: string): Sheet {
  if (uncomputed) throw refusal(format(words().workbookUncomputed, { name, cell: uncomputed }));
  const tooLarge = () => refusal(format(words().sheetTooLarge, { name, rows: rows.length, columns: width }));
  let cells = Object.keys(rows).length * width;
  if (rows.length > MOST.rows || width > MOST.columns || cells > MOST.cells) throw tooLarge();
  for (const merge of merges) {
    const [[top, column] = [0, 0], [bottom] = [0]] = merge.split(":").map(placeOf);
    const [value, below] = [rows[top]?.[column], rows.slice(top + 1, bottom + 1)];
    cells += below.length;
    if (cells > 2 * MOST.cells) throw tooLarge();
    for (const row of below) if (row && value) row[column] = value;
  }
  const lines = Array.from(rows, (row) =>
    lineOf(row ? Array.from({ length: width }, (_, k) => row[k] ?? "") : []),
  );
  return { file: new Blob([lines.join("")]), layout: { delimiter: ",", decimal: "." }, missing: [] };
}
