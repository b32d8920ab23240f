import { failure, invalid, shown } from "../engine/errors.js";
import * as phrase from "../engine/phrase.js";

/** A saved file, which may have been parsed already, as text. */
export function fileText(json: object | string): string {
  if (typeof json === "string") return json;
  if (ArrayBuffer.isView(json) || json instanceof ArrayBuffer || json instanceof Blob) {
    const expected = phrase.text_or_object();
    throw invalid("argument", "json", phrase.raw_bytes(), expected);
  }
  try {
    const text: string | undefined = JSON.stringify(json);
    if (text !== undefined) return text;
  } catch {
    // A cycle or a BigInt: no JSON, as the error below says.
  }
  const reason = phrase.not_json(shown(json));
  throw failure({ code: "invalid-model", reason });
}
