// What the lab says about a table. Where the library would tell a programmer to set an option, it offers a button.

import { h } from "../common/dom.js";
import { format } from "../common/format.js";
import type { Notice } from "../index.js";
import { explain } from "../site/language.js";
import { button } from "./parts/controls.js";
import { negativeRows, type Setup, type TableChoices } from "./parts/setup.js";
import { words } from "./words.js";

export interface Changes {
  refit(setup: Setup): void;
  /** Reads the file again, with one more code for "missing". */
  markMissing(code: string): void;
}

/** These say that the answers themselves are in doubt. */
const WARNINGS = ["poor-fit", "drifting-level", "mixed-units"];
const MOST_NOTICES = 20;
/** If at most this share of the targets is negative, those rows may be refunds or slips. */
const FEW_NEGATIVE = 0.05;

/** The lab's own notice, for a target that has a few negative values and so no bound. */
export function negativeTargets(setup: Setup): Notice[] {
  const count = negativeRows(setup);
  const isFew = count > 0 && count <= FEW_NEGATIVE * setup.table.rowCount;
  return isFew ? [{ code: "negative-targets", message: "", column: setup.plan.t, count }] : [];
}

/** To make a column a category is to say that the predictions are for its levels. */
export const isAnswered = ({ code, column }: Notice, { plan }: Setup): boolean =>
  code === "grouped-rows" && plan.uses.get(column as string) === "category";

/** What each button of a notice does. */
function remediesFor(notice: Notice, setup: Setup, { refit, markMissing }: Changes): (() => void)[] {
  const change = (more: Partial<TableChoices>) => () => refit({ ...setup, plan: { ...setup.plan, ...more } });
  const column = notice.column as string;
  const remedies: Record<string, (() => void)[]> = {
    "missing-code": [() => markMissing(`${notice.value}`)],
    "unreadable-cells": [() => markMissing(`${notice.value}`)],
    "grouped-rows": [
      change({ uses: new Map(setup.plan.uses).set(column, "category") }),
      change({ group: column }),
    ],
    "ordered-rows": [change({ forecast: true })],
    // Only rows that were left out have their lines named.
    "wild-targets": notice.lines ? [change({ support: {} })] : [],
    "negative-targets": [change({ support: { lower: 0 } })],
  };
  return remedies[notice.code] ?? [];
}

/** Each different notice, the urgent ones first. */
export function remarksOn(notices: Notice[], setup: Setup, changes: Changes): Node[] {
  const remark = (notice: Notice) => {
    const remedies = remediesFor(notice, setup, changes);
    if (remedies.length === 0)
      return h("p", { class: WARNINGS.includes(notice.code) ? "problem" : "aside" }, explain(notice));
    const templates = words().remedies[notice.code as "missing-code"];
    const [message, ...labels] = templates.map((template) => format(template, notice));
    const buttons = remedies.map((apply, i) => button(labels[i] ?? "", apply));
    return h("div", { class: "row problem" }, h("span", {}, message), ...buttons);
  };
  const urgency = (notice: Notice) =>
    Number(WARNINGS.includes(notice.code) || remediesFor(notice, setup, changes).length > 0);
  const different = new Map(
    notices.toSorted((a, b) => urgency(b) - urgency(a)).map((notice) => [notice.message, notice]),
  );
  return [...different.values()].slice(0, MOST_NOTICES).map(remark);
}
