// The XML parts of an .xlsx file. Each is unpacked whole, and read tag by tag without building a tree.

import { BlobReader, TextWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { Parser } from "saxen";
import { format } from "../../common/format.js";
import { refusal } from "../parts/status.js";
import { words } from "../words.js";

/** The parts are read on the main thread, at about twenty megabytes a second. */
const MOST_MEGABYTES = 50;

export type XmlAttributes = Record<string, string | undefined>;

/** What to do at the start of each kind of element, and at its end with the text that it ends in. */
export interface Visitor {
  open?: Record<string, (attributes: XmlAttributes) => void>;
  close?: Record<string, (text: string) => void>;
}

/** Visits the part at a path. One that is not there has no elements. */
export type Parts = (path: string, visitor: Visitor) => Promise<void>;

/** A part that is larger than it says, or has a wrong checksum, is an error. */
export async function partsOf(file: Blob): Promise<Parts> {
  const entries = await new ZipReader(new BlobReader(file), {
    useWebWorkers: false,
    checkSignature: true,
  }).getEntries();
  let size = 0;
  return async (path, visitor) => {
    const entry = entries.find(({ filename }) => filename.toLowerCase() === path.toLowerCase());
    if (!entry || entry.directory) return;
    size += entry.uncompressedSize;
    if (size > 1e6 * MOST_MEGABYTES)
      throw refusal(format(words().workbookTooLarge, { limit: MOST_MEGABYTES }));
    visit(await entry.getData(new TextWriter()), visitor);
  };
}

/** Writers differ in their namespace prefixes, and no name here needs one. */
const local = (name: string) => name.slice(name.indexOf(":") + 1);

/** A workbook writes a control character as _x000D_, and saxen would cut a reference such as &#x1F600; to 16 bits. */
function decoded(text: string, decode: (text: string) => string): string {
  if (!/[&_]/.test(text)) return text;
  const astral = (reference: string, code: string) =>
    Number(`0${code}`) > 0xffff ? String.fromCodePoint(Number(`0${code}`)) : reference;
  return decode(text.replace(/&#(x[\da-f]+|\d+);/gi, astral))
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number(`0x${code}`)))
    .replaceAll("\0", "\ufffd");
}

function visit(xml: string, { open = {}, close = {} }: Visitor): void {
  const parser = new Parser();
  let text = "";
  parser.on("openTag", (name, attributes, decode) => {
    text = "";
    open[local(name)]?.(
      Object.fromEntries(
        Object.entries(attributes()).map(([key, value]) => [local(key), decoded(value, decode)]),
      ),
    );
  });
  parser.on("text", (more, decode) => (text += decoded(more, decode)));
  parser.on("cdata", (more) => (text += more));
  parser.on("closeTag", (name) => close[local(name)]?.(text));
  parser.parse(xml);
}
