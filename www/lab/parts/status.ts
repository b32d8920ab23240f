// What the lab has to say. It stays in the window for as long as any of the lab does.

import { h } from "../../common/dom.js";
import { format } from "../../common/format.js";
import { asNotice } from "../../engine/errors.js";
import { inWords } from "../../engine/phrases.js";
import { explain, locale } from "../../site/language.js";
import { words } from "../words.js";
import { button } from "./controls.js";

/** An error whose message is already in the page's language. */
export const refusal = (message: string): Error => Object.assign(new Error(message), { code: "lab" });

/** Tries again, with the option that settles an ambiguity. */
export type Retry = (option: string, value: string | boolean) => void;

export const isCancellation = (error: unknown): boolean =>
  error instanceof DOMException && error.name === "AbortError";

export class StatusLine {
  readonly element = h("div", { role: "status", class: "message" });

  clear(): void {
    this.element.replaceChildren();
  }

  say(text: string, ...choices: Node[]): void {
    const close = button(words().close, () => this.clear());
    this.element.replaceChildren(h("div", { class: "row problem" }, h("span", {}, text), ...choices, close));
    this.element.scrollIntoView({ block: "nearest" });
  }

  cancelled(again: () => void): void {
    this.say(words().cancelled, button(words().again, again));
  }

  fail(error: unknown, retry?: Retry): void {
    const notice = asNotice(error);
    if (notice.code !== "ambiguous-table" || !retry) {
      this.say(explain(notice));
      return;
    }
    const option = notice.option as string;
    const meanings = inWords(notice, locale().phrases).meanings as string[];
    const choice = (value: string, i: number) =>
      button(format(words().readAs, { meaning: meanings[i] }), () =>
        retry(option, option === "header" ? value === "true" : value),
      );
    const question = format(words().ambiguous, { ...notice, first: meanings[0], second: meanings[1] });
    this.say(question, ...(notice.choices as string[]).map(choice));
  }
}
