// A table with all that the user has said about it. It never changes: each choice makes a new one.

import type { Frame, KeptTable } from "../../engine/columns.js";
import type { PredictorOptions } from "../../engine/wasm.js";
import type { Kind } from "../../index.js";
import type { Sheet } from "../../training/files.js";

export type Method = "predictor" | "network";

/** The columns of one network. */
export interface Choice {
  x: string[];
  t: string[];
}

/** What to ask of `fitTable`. A column with no entry in `uses` is left to it. */
export interface Plan extends Pick<PredictorOptions, "weight" | "group" | "forecast" | "support" | "dates"> {
  t: string;
  uses: Map<string, Kind | "unused">;
}

export interface Setup {
  name: string;
  sheet: Sheet;
  table: KeptTable;
  /** Some of its rows, for the pictures. */
  sample: Frame;
  method: Method;
  plan: Plan;
  choice: Choice;
  hasCredit?: boolean;
}

export const numericNames = ({ columns }: KeptTable): string[] =>
  columns.filter(({ values }) => values).map(({ name }) => name);

/** The other method, with the same target. */
export function withMethod(setup: Setup, method: Method): Setup {
  const { plan, choice } = setup;
  if (method === "predictor") return { ...setup, method, plan: withTarget(plan, choice.t[0] ?? plan.t) };
  if (choice.t.includes(plan.t)) return { ...setup, method };
  const x = [...choice.x, ...choice.t].filter((name) => name !== plan.t);
  return { ...setup, method, choice: { x, t: [plan.t] } };
}

/** What was said of the last target goes with it. */
export function withTarget(plan: Plan, t: string): Plan {
  const unless = (name?: string) => (name === t ? undefined : name);
  return t === plan.t
    ? plan
    : { ...plan, t, support: undefined, weight: unless(plan.weight), group: unless(plan.group) };
}

/** The columns and the options that a setup hands to the fit. */
export function problemOf({ table, plan, sheet }: Setup): [Frame, PredictorOptions] {
  const { uses, ...options } = plan;
  const isTaken = (name: string) => [plan.t, plan.weight, plan.group].includes(name);
  const columns = table.columns.filter(({ name }) => isTaken(name) || uses.get(name) !== "unused");
  const kinds = [...uses].filter(
    (entry): entry is [string, Kind] => entry[1] !== "unused" && !isTaken(entry[0]),
  );
  return [
    { columns, lines: table.lines, notices: table.notices },
    { ...options, kinds: Object.fromEntries(kinds), missing: sheet.missing, seed: 1 },
  ];
}
