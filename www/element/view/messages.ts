// What a figure says in words: an error, what it waits for, slips in its tag, and notices about its fit.

import { h, setText } from "../../common/dom.js";
import { format } from "../../common/format.js";
import type { Notice, Status } from "../../engine/types.js";
import { explain, type Locale } from "../../locales/index.js";
import { figureOf } from "../figures/index.js";
import type { Source } from "../run/source.js";
import type { Settings } from "../settings/settings.js";

export interface Messages {
  error?: Notice;
  /** These are for the author, so no setting hides them. */
  warnings: Notice[];
  ofModel: Notice[];
  /** The address of a table that is on its way. */
  awaited?: string;
}

interface Circumstances {
  settings: Settings;
  status: Status;
  source: Source | undefined;
  locale: Locale;
}

function fill(box: HTMLElement, lines: string[], kind = "notice"): void {
  if (box.textContent !== lines.join(""))
    box.replaceChildren(...lines.map((line) => h("p", { class: kind }, line)));
}

export class MessageBoard {
  #error = h("p", { class: "error", role: "alert" });
  #loading = h("p", { class: "loading", "aria-live": "polite" });
  readonly overPlot = [this.#loading, this.#error];
  readonly warnings = h("div", { class: "warnings", "aria-live": "polite" });
  readonly notices = h("div", { class: "notices", role: "status" });

  show(
    { error, warnings, ofModel, awaited }: Messages,
    { settings, status, source, locale }: Circumstances,
  ): void {
    const { expects = [], whenHealthy } = figureOf(settings);
    const say = (notice: Notice) => explain(notice, locale);
    // An example that is fitted badly is fitted so on purpose, and its picture shows it.
    const hidden = [...expects, ...(source?.size ? ["underfit"] : [])];
    const notices = (error ? [] : [...(source?.notices ?? []), ...ofModel]).filter(
      ({ code }) => code === "diverged" || (settings.text.controls !== "none" && !hidden.includes(code)),
    );
    const healthy = status === "done" && notices.length === 0 && whenHealthy?.(locale);
    setText(this.#error, error ? say(error) : "");
    setText(
      this.#loading,
      awaited === undefined ? "" : format(locale.loading, { src: awaited.slice(0, 80) }),
    );
    fill(this.warnings, warnings.map(say));
    fill(this.notices, healthy ? [healthy] : notices.map(say), healthy ? "healthy" : "notice");
    this.notices.classList.toggle("pressing", notices.length > 0);
    this.notices.classList.toggle("reserved", whenHealthy !== undefined);
  }

  clear(): void {
    for (const box of [...this.overPlot, this.warnings, this.notices]) box.replaceChildren();
  }
}
