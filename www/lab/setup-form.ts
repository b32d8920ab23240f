// What was read from a table, with a choice of what to predict and of what each column is for.

import { h } from "../common/dom.js";
import { format, position } from "../common/format.js";
import type { Form } from "../engine/wasm.js";
import type { Kind, Notice, Predictor } from "../index.js";
import { button, checkbox, labelled, menu } from "./parts/controls.js";
import {
  type FitMethod,
  negativeRows,
  numericNames,
  type Setup,
  type TableChoices,
  withMethod,
  withTarget,
} from "./parts/setup.js";
import { limitsOf } from "./predictor/limits.js";
import { type Changes, isAnswered, negativeTargets, remarksOn } from "./remarks.js";
import { words } from "./words.js";

/** A predictor takes gaps and stray words in its stride, and has its own notices for them. */
const NOT_FOR_PREDICTORS = ["missing-values", "stray-text"];

/** `forms` holds the words for one, and for any other number. */
const counted = (forms: string[], count: number) =>
  format(forms[Number(count !== 1)] ?? "", { count: count.toLocaleString("en") });

/** What a fit has made of a setup so far. */
export interface Fitted {
  predictor: Predictor;
  form: Form;
}

export function setupForm(setup: Setup, fitted: Fitted | undefined, changes: Changes): Node[] {
  const text = words();
  const { name, table, method } = setup;
  const way = method === "predictor" ? forPredictor(setup, fitted, changes) : forNetwork(setup, changes);
  const row = (tag: "th" | "td", content: (name: string, k: number) => Node | string) =>
    h(
      "tr",
      {},
      ...table.columns.map(({ name }, k) => h(tag, { class: `role-${way.roleOf(name)}` }, content(name, k))),
    );
  const head = h(
    "thead",
    {},
    row("th", (name) => name),
    row("td", way.chooser),
  );
  const body = h("tbody", {}, ...table.preview.map((cells) => row("td", (_, k) => cells[k] ?? "")));
  const summary = format(text.summary, {
    name,
    rows: counted(text.rows, table.rowCount),
    columns: counted(text.columns, table.columns.length),
  });
  const methods = menu("method", Object.entries(text.methods), method, (method) =>
    changes.refit(withMethod(setup, method as FitMethod)),
  );
  return [
    h("div", { class: "row" }, h("b", {}, summary), labelled(text.method, methods)),
    h("div", { class: "row choices" }, ...way.controls),
    h(
      "div",
      { class: "scroller", id: "rows", role: "region", tabindex: "0", "aria-label": text.preview },
      h("table", {}, head, body),
    ),
    ...way.remarks,
    ...remarksOn(
      way.notices.filter((notice) => !isAnswered(notice, setup)),
      setup,
      changes,
    ),
    ...(setup.example ? [h("p", { class: "aside" }, text.penguinCredit)] : []),
  ];
}

/** The parts of the form that depend on the method. */
interface Way {
  controls: Node[];
  roleOf(name: string): "x" | "t" | "unused";
  chooser(name: string, k: number): Node | string;
  remarks: Node[];
  notices: Notice[];
}

function columnMenu(name: string, k: number, labels: object, value: string, choose: (value: string) => void) {
  const select = menu(`use-${k}`, Object.entries(labels), value, choose);
  select.ariaLabel = format(words().roleOf, { name });
  return select;
}

function forPredictor(setup: Setup, result: Fitted | undefined, { refit }: Changes): Way {
  const text = words();
  const { table, plan } = setup;
  const fitted = result?.predictor;
  const change = (more: Partial<TableChoices>) => refit({ ...setup, plan: { ...plan, ...more } });
  const numeric = numericNames(table);
  // Options go by position, since a column may have any name.
  const options = numeric.map((name, k): [string, string] => [`${k}`, name]);
  const targets = menu(
    "target",
    table.targets.map((name, k) => [`${k}`, name]),
    `${table.targets.indexOf(plan.t)}`,
    (k) => change(withTarget(plan, table.targets[Number(k)] as string)),
  );
  const weights = menu(
    "weight",
    [["-1", text.noWeight], ...options.filter(([, name]) => name !== plan.t && name !== plan.group)],
    `${numeric.indexOf(plan.weight as string)}`,
    (k) => change({ weight: numeric[Number(k)] }),
  );
  const names = table.columns.map(({ name }) => name);
  const others = names.flatMap((name, k): [string, string][] =>
    name === plan.t || name === plan.weight ? [] : [[`${k}`, name]],
  );
  const groups = menu(
    "group",
    [["-1", text.noGroup], ...others],
    `${names.indexOf(plan.group as string)}`,
    (k) => change({ group: names[Number(k)] }),
  );
  const dates =
    plan.dates &&
    menu("dates", Object.entries(text.dateOrders), plan.dates, (order) =>
      change({ dates: order as TableChoices["dates"] }),
    );
  const useOf = (name: string): Kind | "unused" => {
    if (fitted) return fitted.inputs.find((input) => input.name === name)?.kind ?? "unused";
    return plan.uses.get(name) ?? (numeric.includes(name) ? "number" : "category");
  };
  const assumed = result ? assumptions(result) : [];
  const supports = { auto: undefined, positive: { lower: 0 }, any: {} };
  const chosen = !plan.support ? "auto" : plan.support.lower === 0 ? "positive" : "any";
  const values = menu("support", Object.entries(text.supports), chosen, (key) =>
    change({ support: supports[key as keyof typeof supports] }),
  );
  const assumption =
    assumed.length > 0 && h("span", {}, format(text.assumed, { name: plan.t, what: assumed.join(text.and) }));
  const leftOut = chosen === "positive" ? negativeRows(setup) : 0;
  const leaving = leftOut > 0 && h("span", {}, format(text.leftOut, { rows: counted(text.rows, leftOut) }));
  const notices = fitted?.notices ?? table.notices.filter(({ code }) => !NOT_FOR_PREDICTORS.includes(code));
  return {
    controls: [
      labelled(text.predict, targets),
      labelled(text.values, values),
      labelled(text.weight, weights),
      labelled(text.group, groups),
      ...(dates ? [labelled(text.dates, dates)] : []),
      checkbox("forecast", text.forecast, Boolean(plan.forecast), (forecast) => change({ forecast })),
    ],
    roleOf: (name) => (name === plan.t ? "t" : useOf(name) === "unused" ? "unused" : "x"),
    chooser(name, k) {
      if (name === plan.t || name === plan.weight) return name === plan.t ? text.roles.t : text.weight;
      if (name === plan.group) return text.group;
      const choose = (use: string) => change({ uses: new Map(plan.uses).set(name, use as Kind) });
      // Dates only have a unit if they are times of day, or durations.
      const field = result?.form.fields[fitted?.inputs.findIndex((input) => input.name === name) ?? -1];
      const kinds = useOf(name) === "date" && field?.unit ? { ...text.kinds, date: text.time } : text.kinds;
      return columnMenu(name, k, kinds, useOf(name), choose);
    },
    remarks: assumption ? [h("div", { class: "row assumed" }, assumption, leaving)] : [],
    notices: [
      ...notices.filter(({ code, count }) => code !== "missing-targets" || count !== leftOut),
      ...(fitted && !plan.support && fitted.support.lower === undefined ? negativeTargets(setup) : []),
    ],
  };
}

function assumptions({ predictor, form: { step } }: Fitted): string[] {
  const text = words().assumptions;
  const { lower, upper, whole } = predictor.support;
  // Values do lie beyond a limit such as "<14".
  const limits = limitsOf(predictor).map(({ value }) => value);
  const bound = (template: string, value?: number) =>
    value !== undefined && !limits.includes(value) && format(template, { value: position(value) });
  return [
    whole ? text.whole : step > 0 && format(text.steps, { value: step }),
    bound(lower === 0 ? text.positive : text.lower, lower),
    bound(text.upper, upper),
  ].filter((part): part is string => Boolean(part));
}

function forNetwork(setup: Setup, { refit }: Changes): Way {
  const text = words();
  const { table, choice } = setup;
  const numeric = numericNames(table);
  const roleOf = (name: string) => (choice.x.includes(name) ? "x" : choice.t.includes(name) ? "t" : "unused");
  const swap = button(text.swap, () => refit({ ...setup, choice: { x: choice.t, t: choice.x } }));
  swap.id = "swap";
  return {
    controls: [swap],
    roleOf,
    chooser(name, k) {
      if (!numeric.includes(name)) return text.text;
      return columnMenu(name, k, text.roles, roleOf(name), (chosen) => {
        const having = (role: string) =>
          numeric.filter((other) => (other === name ? chosen : roleOf(other)) === role);
        const uses = new Map(setup.plan.uses).set(name, chosen === "unused" ? "unused" : "number");
        refit({ ...setup, plan: { ...setup.plan, uses }, choice: { x: having("x"), t: having("t") } });
      });
    },
    remarks: [],
    // A gap in a column that is not used drops no row.
    notices: table.notices.filter(
      ({ code, column }) => code !== "missing-values" || roleOf(column as string) !== "unused",
    ),
  };
}
