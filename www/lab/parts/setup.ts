// A table with all that the user has said about it. It never changes: each choice makes a new one.

import type { Column, Frame, KeptTable } from "../../engine/columns.js";
import type { PredictorOptions } from "../../engine/wasm.js";
import type { Kind } from "../../index.js";
import type { Sheet } from "../../training/files.js";
import { words } from "../words.js";
import type { Worksheet } from "../workbook/workbook.js";

export type FitMethod = "predictor" | "network";

/** The columns of one network. */
export interface Choice {
  x: string[];
  t: string[];
}

/** What to ask of `fitTable`. A column with no entry in `uses` is left to it. */
export interface TableChoices
  extends Pick<PredictorOptions, "weight" | "group" | "forecast" | "support" | "dates"> {
  t: string;
  uses: Map<string, Kind | "unused">;
}

export interface Setup {
  name: string;
  sheet: Sheet;
  table: KeptTable;
  /** Some of its rows, for the pictures. */
  sample: Frame;
  method: FitMethod;
  plan: TableChoices;
  choice: Choice;
  /** The workbook that it is a sheet of. */
  book?: Book;
  /** The lab's own table has a credit, and a question to start from. */
  example?: { question: [input: string, value: string][] };
}

export interface Book {
  name: string;
  sheets: Worksheet[];
  chosen: Worksheet;
}

/** The first guess at what to do with a table. */
export function firstSetup(
  name: string,
  sheet: Sheet,
  { table, sample }: Pick<Setup, "table" | "sample">,
): Setup {
  const plan = { t: table.target as string, uses: new Map() };
  return { name, sheet, table, sample, method: "predictor", plan, choice: { x: table.x, t: table.t } };
}

/** The rows whose target is below 0. */
export const negativeRows = ({ table, plan }: Setup): number =>
  table.columns.find(({ name }) => name === plan.t)?.values?.filter((t) => t < 0).length ?? 0;

export const numericNames = ({ columns }: KeptTable): string[] =>
  columns.filter(({ values }) => values).map(({ name }) => name);

/** The other method, with the same target and the same columns unused. */
export function withMethod(setup: Setup, method: FitMethod): Setup {
  const { plan, choice } = setup;
  if (method === "predictor") return { ...setup, method, plan: withTarget(plan, choice.t[0] ?? plan.t) };
  const isUsed = (name: string) => name === plan.t || plan.uses.get(name) !== "unused";
  const numeric = numericNames(setup.table);
  const t = choice.t.includes(plan.t) || !numeric.includes(plan.t) ? choice.t.filter(isUsed) : [plan.t];
  const isChosen = (name: string) =>
    [...choice.x, ...choice.t].includes(name) || plan.uses.get(name) === "number";
  const x = numeric.filter((name) => isChosen(name) && isUsed(name) && !t.includes(name));
  return { ...setup, method, choice: { x, t } };
}

/** What was said of the last target goes with it. */
export function withTarget(plan: TableChoices, t: string): TableChoices {
  const unless = (name?: string) => (name === t ? undefined : name);
  return t === plan.t
    ? plan
    : { ...plan, t, support: undefined, weight: unless(plan.weight), group: unless(plan.group) };
}

/** What the user has said of a table, which tells one of its fits from another. */
export function choicesIn({ method, plan, sheet }: Setup): string[] {
  const text = words();
  const choices = [
    ...[...plan.uses].map(([name, use]) => `${name}: ${text.kinds[use]}`),
    plan.support && text.supports[plan.support.lower === 0 ? "positive" : "any"],
    plan.weight && `${text.weight}: ${plan.weight}`,
    plan.group && `${text.group}: ${plan.group}`,
    plan.forecast && text.inOrder,
    plan.dates && text.dateOrders[plan.dates],
  ];
  const missing = sheet.missing.map((code) => `${code}: ${text.unknown}`);
  return [...(method === "predictor" ? choices : []), ...missing].filter((choice): choice is string =>
    Boolean(choice),
  );
}

/** The columns and the options that a setup hands to the fit. */
export function problemOf({ table, plan, sheet }: Setup): [Frame, PredictorOptions] {
  const { uses, ...options } = plan;
  const isTaken = (name: string) => [plan.t, plan.weight, plan.group].includes(name);
  // A target that is never negative leaves out the rows in which it is.
  const kept = (column: Column): Column =>
    column.name === plan.t && plan.support?.lower === 0
      ? { ...column, values: column.values?.map((t) => (t < 0 ? Number.NaN : t)) }
      : column;
  const columns = table.columns.filter(({ name }) => isTaken(name) || uses.get(name) !== "unused").map(kept);
  const kinds = [...uses].filter(
    (entry): entry is [string, Kind] => entry[1] !== "unused" && !isTaken(entry[0]),
  );
  return [
    { columns, lines: table.lines, notices: table.notices, hasDecimalCommas: table.hasDecimalCommas },
    { ...options, kinds: Object.fromEntries(kinds), missing: sheet.missing, seed: 1 },
  ];
}
