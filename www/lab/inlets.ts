// The ways in: a dropped file, a chosen one, pasted text, the pen and the example.

import { h } from "../common/dom.js";
import { button, fileButton } from "./parts/controls.js";
import { words } from "./words.js";

interface Ways {
  open(file: File): void;
  draw(): void;
  penguins(): void;
}

const pasted = (text: string) => new File([text], words().pasted);

export class Inlets {
  #ways: Ways;
  #buttons = h("div", { class: "row" });
  /** It outlives a change of language, and so does what is typed in it. */
  #box = h("textarea", { rows: "5", spellcheck: "false" });
  #read = button("", () => this.#ways.open(pasted(this.#box.value)));
  #typing = h("div", { class: "typing", hidden: true }, this.#box, this.#read);
  readonly element = h("div", { class: "dropzone" }, this.#buttons, this.#typing);

  constructor(ways: Ways) {
    this.#ways = ways;
    catchDrops(this.element, ways.open);
    this.build();
  }

  build(): void {
    const text = words();
    const { open, draw, penguins } = this.#ways;
    const paste = button(text.paste, () => {
      this.#typing.hidden = !this.#typing.hidden;
      this.#box.focus();
    });
    this.#box.ariaLabel = this.#box.placeholder = text.pasteHere;
    this.#read.textContent = text.read;
    this.#buttons.replaceChildren(
      h("span", {}, text.dropHere),
      ...fileButton(text.chooseFile, open),
      paste,
      ...fileButton(text.loadModel, open),
      button(text.draw, draw),
      button(text.penguins, penguins),
    );
  }
}

/** Takes a file that is dropped anywhere on the page, and a table that is pasted outside any text box. */
function catchDrops(zone: HTMLElement, open: (file: File) => void): void {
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
    if ((event.composedPath()[0] as Element).matches?.("textarea, input")) return;
    // A spreadsheet offers its cells as text and as a picture, and the text is the table.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0];
    if (/[\r\n]/.test(text.trim())) take(pasted(text));
    else if (file) take(file);
  });
}
