// Builds DOM without parsing any HTML, so that a user's text can only ever be text.

type Child = Node | string | false | undefined;
type Props = Record<string, string | boolean | undefined | ((event: never) => unknown)>;

function fill<T extends Element>(element: T, props: Props, children: Child[]): T {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** An HTML element. A function under `onclick`, say, becomes a listener. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  props: Props = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), props, children);
}

export function math(tag: string, props: Props, ...children: Child[]): Element {
  return fill(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), props, children);
}

export function svg(tag: string, props: Props, ...children: Child[]): Element {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
