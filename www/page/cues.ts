// A cue sets one of the lesson's figures for a slide or for the handout. It is written as a query, such as `draws=300`.

import { type Attributes, attributesOf, setAttributes } from "../element/settings/attributes.js";

/** Each figure's attributes as the lesson wrote them, before the reader changed any. */
export const WRITTEN = new Map<HTMLElement, Attributes>(
  [...document.querySelectorAll<HTMLElement>("main mixture-density")].map((figure) => [
    figure,
    attributesOf(figure),
  ]),
);

export const readCue = (query = ""): Attributes => Object.fromEntries(new URLSearchParams(query));

/** Sets the cue's attributes. Its `press` is one of the figure's own buttons, counted from 1, which needs a picture to act on. */
export async function follow(figure: HTMLElement, { press, ...attributes }: Attributes): Promise<void> {
  setAttributes(figure, attributes);
  if (!press) return;
  const find = (selector: string) => figure.shadowRoot?.querySelector<HTMLElement>(selector);
  const isWaiting = () => !find(".ready canvas:not([width='0']), .error:not(:empty)");
  while (figure.isConnected && isWaiting()) await new Promise(requestAnimationFrame);
  find(`.others > button:nth-child(${press})`)?.click();
}

/** What takes a figure from these attributes back to its `own`. */
export const undoing = (attributes: Attributes, own: Attributes): Attributes =>
  Object.fromEntries(Object.keys(attributes).map((name) => [name, own[name]]));
