// Which figures follow which. A follower trains nothing: it shows its leader's data, run and slices.

import * as phrase from "../../engine/phrase.js";
import { type Attributes, SHARED } from "../settings/attributes.js";
import { badAttribute } from "../settings/settings.js";
import { idOf } from "../settings/values.js";

/** A follower's attributes, with the leader's in place of the shared ones. One set of controls serves them both. */
export function following(own: Attributes, leader: Attributes): Attributes {
  const entries = [
    ...Object.entries(own).filter(([name]) => !SHARED.includes(name)),
    ...Object.entries(leader).filter(([name]) => SHARED.includes(name)),
  ];
  return { controls: "none", "leader-range": leader["x-range"], ...Object.fromEntries(entries) };
}

interface Member<Self> {
  host: HTMLElement;
  leader: Self | undefined;
  invalidate(): void;
}

/** The figures that are on the page. */
export class Figures<T extends Member<T>> {
  #all = new Map<Element | null, T>();

  add(figure: T): void {
    this.#all.set(figure.host, figure);
    this.relink(figure);
  }

  delete(figure: T): void {
    this.#all.delete(figure.host);
    this.relink(figure);
  }

  /** The figure that trains for this one, at the end of however many `follows`. */
  leaderOf(figure: T): T | undefined {
    const chain = [figure];
    for (let last = figure; last.host.hasAttribute("follows"); chain.push(last)) {
      const id = idOf(last.host.getAttribute("follows"));
      const next = this.#all.get((last.host.getRootNode() as Document).getElementById(id));
      if (!next || chain.includes(next)) throw badAttribute("follows", id, phrase.id_of_a_figure());
      last = next;
    }
    return chain.slice(1).at(-1);
  }

  /** Any chain of `follows` may have run through this figure, so they all look again. */
  relink(changed: T): void {
    for (const other of this.#all.values())
      if (other !== changed && other.host.hasAttribute("follows") && !this.#holds(other)) other.invalidate();
  }

  #holds(figure: T): boolean {
    try {
      return this.leaderOf(figure) === figure.leader;
    } catch {
      // It has no leader to find, and has said so unless it still has one.
      return figure.leader === undefined;
    }
  }
}
