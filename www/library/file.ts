import { failure, invalid, phrase, shown } from "../engine/errors.js";

/** A saved file, which may have been parsed already, as text. */
export function fileText(json: object | string): string {
  if (typeof json === "string") return json;
  if (ArrayBuffer.isView(json) || json instanceof ArrayBuffer || json instanceof Blob) {
    const expected = phrase`text or a parsed object. Read the file as UTF-8 text first`;
    throw invalid("argument", "json", phrase`a Buffer or other raw bytes`, expected);
  }
  try {
    const text: string | undefined = JSON.stringify(json);
    if (text !== undefined) return text;
  } catch {
    // A cycle or a BigInt: no JSON, as the error below says.
  }
  const reason = phrase`${shown(json)} is not JSON`;
  throw failure({ code: "invalid-model", reason }, `This is not a usable model file: ${reason}.`);
}
