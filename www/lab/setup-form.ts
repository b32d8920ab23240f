// What was read from a table, with a choice of what to predict and of what each column is for.

import { h } from "../common/dom.js";
import { format, position } from "../common/format.js";
import type { Kind, Notice, Predictor, Support } from "../index.js";
import { explain } from "../site/language.js";
import { button, checkbox, labelled, menu } from "./parts/controls.js";
import { type Method, numericNames, type Plan, type Setup } from "./parts/setup.js";
import { words } from "./words.js";

export interface Changes {
  refit(setup: Setup): void;
  /** Reads the file again, with one more code for "missing". */
  markMissing(code: string): void;
}

/** A predictor takes gaps and stray words in its stride, and has its own notices for them. */
const NOT_FOR_PREDICTORS = ["missing-values", "stray-text"];
const MOST_NOTICES = 20;

/** `fitted` is what the fit has made of this setup so far. */
export function setupForm(setup: Setup, fitted: Predictor | undefined, changes: Changes): Node[] {
  const [text, { name, table, method }] = [words(), setup];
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
    rows: table.rowCount.toLocaleString("en"),
    columns: table.columns.length,
  });
  const methods = menu("method", Object.entries(text.methods), method, (method) =>
    changes.refit({ ...setup, method: method as Method }),
  );
  const remark = (notice: Notice) => {
    if (notice.code !== "missing-code") return h("p", { class: "aside" }, explain(notice));
    const mark = button(format(text.markMissing, notice), () => changes.markMissing(`${notice.value}`));
    return h("div", { class: "row problem" }, h("span", {}, format(text.missingCode, notice)), mark);
  };
  const different = new Map(way.notices.map((notice) => [notice.message, notice]));
  return [
    h("div", { class: "row" }, h("b", {}, summary), labelled(text.method, methods)),
    h("div", { class: "row choices" }, ...way.controls),
    h(
      "div",
      { class: "scroller", id: "rows", role: "region", tabindex: "0", "aria-label": text.preview },
      h("table", {}, head, body),
    ),
    ...way.remarks,
    ...[...different.values()].slice(0, MOST_NOTICES).map(remark),
    ...(setup.hasCredit ? [h("p", { class: "aside" }, text.penguinCredit)] : []),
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

function forPredictor(setup: Setup, fitted: Predictor | undefined, { refit }: Changes): Way {
  const [text, { table, plan }] = [words(), setup];
  const change = (more: Partial<Plan>) => refit({ ...setup, plan: { ...plan, ...more } });
  const numeric = numericNames(table);
  // Options go by position, since a column may have any name.
  const options = numeric.map((name, k): [string, string] => [`${k}`, name]);
  const targets = menu("target", options, `${numeric.indexOf(plan.t)}`, (k) => {
    const t = numeric[Number(k)] as string;
    change({ t, support: undefined, weight: plan.weight === t ? undefined : plan.weight });
  });
  const weights = menu(
    "weight",
    [["-1", text.noWeight], ...options.filter(([, name]) => name !== plan.t)],
    `${numeric.indexOf(plan.weight as string)}`,
    (k) => change({ weight: numeric[Number(k)] }),
  );
  const useOf = (name: string): Kind | "unused" => {
    if (fitted) return fitted.inputs.find((input) => input.name === name)?.kind ?? "unused";
    return plan.uses.get(name) ?? (numeric.includes(name) ? "number" : "category");
  };
  const assumed = fitted ? assumptions(fitted.support) : [];
  const anyValue = checkbox("any-value", text.anyValue, Boolean(plan.support), (isOn) =>
    change({ support: isOn ? {} : undefined }),
  );
  const assumption =
    assumed.length > 0 && h("span", {}, format(text.assumed, { name: plan.t, what: assumed.join(text.and) }));
  return {
    controls: [
      labelled(text.predict, targets),
      labelled(text.weight, weights),
      checkbox("forecast", text.forecast, Boolean(plan.forecast), (forecast) => change({ forecast })),
    ],
    roleOf: (name) => (name === plan.t ? "t" : useOf(name) === "unused" ? "unused" : "x"),
    chooser(name, k) {
      if (name === plan.t || name === plan.weight) return name === plan.t ? text.roles.t : text.weight;
      const choose = (use: string) => change({ uses: new Map(plan.uses).set(name, use as Kind) });
      return columnMenu(name, k, text.kinds, useOf(name), choose);
    },
    remarks: assumption || plan.support ? [h("div", { class: "row assumed" }, assumption, anyValue)] : [],
    notices: [
      ...table.notices.filter(({ code }) => !NOT_FOR_PREDICTORS.includes(code)),
      ...(fitted?.notices ?? []),
    ],
  };
}

function assumptions({ lower, upper, whole }: Support): string[] {
  const text = words().assumptions;
  const bound = (template: string, value?: number) =>
    value !== undefined && format(template, { value: position(value) });
  return [
    whole && text.whole,
    bound(lower === 0 ? text.positive : text.lower, lower),
    bound(text.upper, upper),
  ].filter((part): part is string => Boolean(part));
}

function forNetwork(setup: Setup, { refit }: Changes): Way {
  const [text, { table, choice }] = [words(), setup];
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
        refit({ ...setup, choice: { x: having("x"), t: having("t") } });
      });
    },
    remarks: [],
    // A gap in a column that is not used drops no row.
    notices: table.notices.filter(
      ({ code, column }) => code !== "missing-values" || roleOf(column as string) !== "unused",
    ),
  };
}
