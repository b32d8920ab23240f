// What a figure says in words: an error, what it waits for, slips in its tag, and notices about its fit.

import { h, setText } from "../../common/dom.js";
import { format } from "../../common/format.js";
import type { Notice, Status } from "../../engine/types.js";
import type { ResolvedOptions } from "../../engine/wasm.js";
import { explain, type Locale } from "../../locales/index.js";
import { figureOf } from "../figures/index.js";
import type { Source } from "../run/source.js";
import type { Settings } from "../settings/settings.js";
import { COMPONENT_COUNTS } from "./controls.js";

export interface FigureMessages {
  error?: Notice;
  /** These are for the author, so no setting hides them. */
  warnings: Notice[];
  ofModel: Notice[];
  /** The address of a table that is on its way. */
  awaited?: string;
  /** Whether a model that was set stands without the networks that its figure compares it with. */
  isAlone: boolean;
  /** How far the run has got, if the figure is being printed before that has ended. */
  unfinished?: { step: number; totalSteps?: number };
}

interface MessageContext {
  settings: Settings;
  status: Status;
  source: Source | undefined;
  options: ResolvedOptions | undefined;
  locale: Locale;
}

/** The library's words for these name functions and options. A reader is only told of the controls that are there. */
function forReader(
  notice: Notice,
  { controls }: Settings,
  options: ResolvedOptions | undefined,
  { advice }: Locale,
) {
  if (!Object.hasOwn(advice.findings, notice.code)) return undefined;
  const code = notice.code as keyof typeof advice.findings;
  const hasMore = controls === "full";
  const hasBasics = controls === "full" || controls === "basic";
  const soap = hasMore && options?.optimizer !== "soap" && advice.soap;
  const canAddComponents = hasBasics && (options?.components ?? 0) < Math.max(...COMPONENT_COUNTS);
  const remedies = {
    underfit: [canAddComponents && advice.components, hasMore && advice.units, soap],
    "unused-component": [hasMore && advice.rate, hasBasics && advice.seed, soap],
    "tied-targets": [],
  }[code].filter(Boolean);
  const finding = format(advice.findings[code], notice);
  return remedies.length > 0
    ? format(advice.attempt, { finding, remedies: remedies.join(advice.or) })
    : finding;
}

function fill(box: HTMLElement, lines: string[], kind = "notice", after?: (line: string) => Node): void {
  if (box.textContent !== lines.join(""))
    box.replaceChildren(...lines.map((line) => h("p", { class: kind }, line, after?.(line) ?? false)));
}

export class MessageBoard {
  #error = h("p", { class: "error", role: "alert" });
  #loading = h("p", { class: "loading", "aria-live": "polite" });
  /** The notices that the reader has put away, until the next fit. */
  #dismissed = new Set<string>();
  readonly overPlot = [this.#loading, this.#error];
  readonly warnings = h("div", { class: "warnings", "aria-live": "polite" });
  readonly unfinished = h("div", { class: "unfinished" });
  readonly notices = h("div", { class: "notices", part: "notices", role: "status" });

  show(
    { error, warnings, ofModel, awaited, isAlone, unfinished }: FigureMessages,
    { settings, status, source, options, locale }: MessageContext,
  ): void {
    const { expects = [], whenHealthy } = figureOf(settings);
    const say = (notice: Notice) => forReader(notice, settings, options, locale) ?? explain(notice, locale);
    const hidden = [...expects, ...settings.origin.expects];
    const notices = (error ? [] : [...(source?.notices ?? []), ...ofModel]).filter(
      ({ code }) => code === "diverged" || (settings.text.controls !== "none" && !hidden.includes(code)),
    );
    const healthy = status === "done" && notices.length === 0 && whenHealthy?.(locale);
    setText(this.#error, error ? say(error) : "");
    setText(
      this.#loading,
      awaited === undefined ? "" : format(locale.loading, { src: awaited.slice(0, 80) }),
    );
    fill(this.warnings, [...warnings.map(say), ...(isAlone ? [locale.modelIsAlone] : [])]);
    const caution = unfinished?.step ? format(locale.printedEarly, unfinished) : locale.printedUntrained;
    fill(this.unfinished, unfinished ? [caution] : []);
    if (status === "loading") this.#dismissed.clear();
    const lines = notices.map(say).filter((line) => !this.#dismissed.has(line));
    const dismiss = (line: string) => {
      const onclick = () => {
        this.#dismissed.add(line);
        button.parentElement?.remove();
      };
      const button = h("button", { type: "button", class: "dismiss", "aria-label": locale.dismiss, onclick });
      return button;
    };
    if (healthy) fill(this.notices, [healthy], "healthy");
    else fill(this.notices, lines, "notice", dismiss);
    this.notices.classList.toggle(
      "pressing",
      notices.some(({ code }) => code === "diverged"),
    );
    this.notices.classList.toggle("reserved", whenHealthy !== undefined);
  }

  clear(): void {
    for (const box of [...this.overPlot, this.warnings, this.unfinished, this.notices]) box.replaceChildren();
  }
}
