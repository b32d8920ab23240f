// The ways in: a dropped file, a chosen one, pasted text, the pen and the example.

import { h } from "../../dom.js";
import { words } from "../language.js";

export interface Inlets {
  open(file: File): void;
  draw(): void;
  penguins(): void;
}

export const button = (label: string, onclick: () => void): HTMLElement =>
  h("button", { type: "button", onclick }, label);

/** A button that asks for a file, with the input that it opens. */
export function fileButton(label: string, open: (file: File) => void): HTMLElement[] {
  const onchange = () => {
    const file = input.files?.[0];
    // Without this, choosing the same file again would do nothing.
    input.value = "";
    if (file) open(file);
  };
  const input: HTMLInputElement = h("input", { type: "file", hidden: true, "aria-label": label, onchange });
  return [button(label, () => input.click()), input];
}

const pasted = (text: string) => new File([text], words().pasted);

export function inlets({ open, draw, penguins }: Inlets): Node[] {
  const text = words();
  const box = h("textarea", {
    rows: "5",
    "aria-label": text.pasteHere,
    placeholder: text.pasteHere,
    spellcheck: "false",
  });
  const typing = h(
    "div",
    { class: "typing", hidden: true },
    box,
    button(text.read, () => open(pasted(box.value))),
  );
  const paste = button(text.paste, () => {
    typing.hidden = !typing.hidden;
    box.focus();
  });
  const buttons = [
    ...fileButton(text.chooseFile, open),
    paste,
    button(text.draw, draw),
    button(text.penguins, penguins),
  ];
  return [h("div", { class: "row" }, h("span", {}, text.dropHere), ...buttons), typing];
}

/** Takes a file that is dropped anywhere on the page, and a table that is pasted outside any text box. */
export function catchDrops(zone: HTMLElement, open: (file: File) => void): void {
  const take = (file: File) => {
    zone.scrollIntoView({ block: "nearest" });
    open(file);
  };
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("inviting");
  });
  for (const type of ["dragleave", "drop"])
    document.addEventListener(type, () => zone.classList.remove("inviting"));
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  document.addEventListener("paste", (event) => {
    if (event.composedPath()[0] instanceof HTMLTextAreaElement) return;
    // A spreadsheet offers its cells as text and as a picture, and the text is the table.
    const [text, file] = [event.clipboardData?.getData("text/plain") ?? "", event.clipboardData?.files[0]];
    if (/[\r\n]/.test(text.trim())) take(pasted(text));
    else if (file) take(file);
  });
}
