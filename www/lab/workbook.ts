// From an .xlsx file to a CSV file for each sheet, which the one reader then takes.

import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { lineOf } from "../common/csv.js";
import { format } from "../common/format.js";
import type { Sheet } from "../training/files.js";
import { refusal } from "./parts/status.js";
import { words } from "./words.js";

/** Its XML is read on the main thread, at about ten megabytes a second. */
const MOST_MEGABYTES = 50;

export interface Worksheet {
  name: string;
  sheet: Sheet;
  numbers: number;
}

export const isZip = async (file: Blob): Promise<boolean> => (await file.slice(0, 4).text()) === "PK\x03\x04";

/** The sheet that is most likely the data. */
export const fullest = (sheets: Worksheet[]): Worksheet =>
  sheets.reduce((best, next) => (next.numbers > best.numbers ? next : best));

/** A serial date is a fraction of a day, which falls a little short of its second. */
function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  const text = new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON() ?? "";
  return text
    .replace(/(T00:00:00)?\.000Z$/, "")
    .replace(/^1899-12-3.T/, "")
    .replace("T", " ");
}

/** The parts that hold cells. Each is unpacked to no more than its stated size, and those sizes are limited. */
function unpacked(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      const isWanted = /\.(xml|rels)$/i.test(name);
      size += isWanted ? originalSize : 0;
      if (size > 1e6 * MOST_MEGABYTES)
        throw refusal(format(words().workbookTooLarge, { limit: MOST_MEGABYTES }));
      return isWanted;
    },
  });
  return zipSync(parts, { level: 0 });
}

/** The sheets that have any cell. */
export async function worksheetsOf(file: Blob): Promise<Worksheet[]> {
  try {
    const sheets = (await readWorkbook(unpacked(new Uint8Array(await file.arrayBuffer())))).filter(
      ({ data }) => data.length > 0,
    );
    if (sheets.length === 0) throw refusal(words().workbookEmpty);
    return sheets.map(({ sheet: name, data }) => ({
      name,
      sheet: {
        file: new Blob([data.map((row) => lineOf(row.map(textOf))).join("")]),
        layout: { delimiter: ",", decimal: "." },
        missing: [],
      },
      numbers: data.flat().filter((cell) => typeof cell === "number").length,
    }));
  } catch (error) {
    throw Reflect.get(Object(error), "code") === "lab" ? error : refusal(words().workbookDamaged);
  }
}
