// The box for a formula. A mirror lies behind it with the same text, gives it its height, and marks it up.

import { h } from "../common/dom.js";
import type { Notice } from "../index.js";

/** Marks the word at a fault, and the lines that were skipped. */
export function markUp(
  mirror: HTMLElement,
  text: string,
  fault: Notice | undefined,
  skipped: number[],
): void {
  const lineOf = (line: string, i: number) => {
    if (fault?.code !== "invalid-formula" || fault.line !== i + 1)
      return [h("span", { class: skipped.includes(i + 1) && "skipped" }, line), " \n"];
    const characters = [...line, " "];
    const start = Number(fault.column) - 1;
    const rest = characters.slice(start).join("");
    const [marked = ""] = /^([\w.]*\w|.)/u.exec(rest) ?? [];
    return [characters.slice(0, start).join(""), h("mark", {}, marked), `${rest.slice(marked.length)}\n`];
  };
  mirror.replaceChildren(...text.split("\n").flatMap(lineOf));
}

/** Gives the box another text. It becomes a new box, since undoing the old text's edits would garble this one. */
export function refill(box: HTMLTextAreaElement, text: string): void {
  const fresh = box.cloneNode(true) as HTMLTextAreaElement;
  const hadFocus = box.matches(":focus");
  box.replaceWith(Object.assign(fresh, { value: text }));
  if (hadFocus) fresh.focus();
}
