// The lab's buttons, lists and boxes.

import { h } from "../../common/dom.js";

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

export function menu(
  id: string | undefined,
  options: [value: string, label: string][],
  chosen: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const select: HTMLSelectElement = h(
    "select",
    { id, onchange: () => choose(select.value) },
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
  return select;
}

export function labelled(label: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = label;
  return h("label", {}, h("span", {}, label), control);
}

export function checkbox(
  id: string,
  label: string,
  checked: boolean,
  set: (isOn: boolean) => void,
): HTMLElement {
  const box: HTMLInputElement = h("input", {
    type: "checkbox",
    id,
    checked,
    onchange: () => set(box.checked),
  });
  return h("label", {}, box, label);
}

/** Fills `parent` anew. Whatever had the focus or was scrolled, and has an id, stays so. */
export function rebuild(parent: HTMLElement, children: Node[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const scrolled = [...parent.querySelectorAll(".scroller")].map(({ id, scrollLeft }) => ({
    id,
    scrollLeft,
  }));
  parent.replaceChildren(...children);
  for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo(scrollLeft, 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
